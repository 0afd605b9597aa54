// Goals about two rules, as a matrix for each criterion.

const MATRICES = {
  pairs: "The rule of the row and that of the column fire in one run.",
  feeds: "The rule of the row makes an edge that the rule of the column uses.",
  conflicts: "The rule of the row disables a match of the rule of the column.",
  nesting: "The rule of the column is nested in that of the row.",
};
const matrixKinds = Object.keys(MATRICES).filter(kind => goalsByKind.has(kind));

function matrixOf(kind) {
  const cells = new Map();
  const [rows, columns] = [new Set(), new Set()];
  for (const goal of goalsByKind.get(kind)) {
    for (const [a, b] of kind === "pairs"
      ? [goal.rules, [...goal.rules].reverse()]
      : [goal.rules]) {
      cells.set(a * rules.length + b, goal);
      rows.add(a);
      columns.add(b);
    }
  }
  return {
    rows: rules.filter(rule => rows.has(rule.id)),
    columns: rules.filter(rule => columns.has(rule.id)),
    goalAt: (row, column) => cells.get(row.id * rules.length + column.id),
  };
}

function matrixView() {
  const [tabs, holder, panels] = [
    el("nav.tabs", { "aria-label": "Criterion" }),
    el("div"),
    new Map(),
  ];
  let panel = null;
  fill(
    tabs,
    matrixKinds.map(kind => el("a", { href: `#matrix/${kind}` }, kind)),
  );
  function open(wanted) {
    const kind = matrixKinds.includes(wanted) ? wanted : matrixKinds[0];
    if (!panels.has(kind)) panels.set(kind, matrixPanel(kind));
    markCurrent(tabs, `#matrix/${kind}`);
    panel = panels.get(kind);
    fill(holder, panel.element);
    panel.layOut();
  }
  addEventListener("resize", () => panel.layOut());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => panel.layOut());
  return { element: el("section.card.matrix", {}, tabs, holder), open };
}
