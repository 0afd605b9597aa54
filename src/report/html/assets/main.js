// Shows the view that the address names, as in `#tests/3`. Only that one is in the document.

const VIEWS = [
  { name: "goals", label: "Goals", count: goals.length, build: goalsView },
  matrixKinds.length > 0 && { name: "matrix", label: "Matrix", build: matrixView },
  { name: "rules", label: "Rules", count: rules.length, build: rulesView },
  { name: "tests", label: "Tests", count: tests.length, build: testsView },
].filter(Boolean);

const [menu, stage] = ["views", "view"].map(id => document.getElementById(id));

function route() {
  const [name, part] = location.hash.slice(1).split("/");
  const view = VIEWS.find(it => it.name === name) ?? VIEWS[0];
  const { element, open } = (view.built ??= view.build());
  if (!element.isConnected) {
    fill(stage, element);
    scrollTo(0, 0);
  }
  markCurrent(menu, `#${view.name}`);
  open(part);
}

const fileNames = files.map(file => file.split(/[\\/]/).pop());
const subject =
  fileNames.slice(0, 3).join(", ") + (files.length > 3 ? ` and ${files.length - 3} more` : "");
document.title = `${subject} · ruleprobe`;
fill(document.getElementById("subject"), subject);
fill(
  menu,
  VIEWS.map(({ name, label, count }) =>
    el("a", { href: `#${name}` }, label, count != null && el("span.quiet", {}, number(count))),
  ),
);
addEventListener("hashchange", () => {
  route();
  // The link that led here may have gone with its view.
  if (document.activeElement === document.body) stage.focus({ preventScroll: true });
});
addEventListener("DOMContentLoaded", route);
route();
