// The whole report at a glance.

const coverable = goals.filter(goal => !isCheck(goal));
const coverableByKind = [...goalsByKind].filter(([kind]) => kind !== "checks");

function tally(goals) {
  const count = tone => goals.filter(goal => STATUSES[goal.status].tone === tone).length;
  const [covered, holes] = [count("good") + count("fair"), count("hole")];
  return { covered, holes, infeasible: count("void"), sought: covered + holes };
}

// Rounded down, so that only a report with no hole says 100.
const percent = ({ covered, sought }) =>
  sought ? `${Math.floor((1000 * covered) / sought) / 10}%` : "–";

function bar(goals) {
  const part = ([status, { length }]) =>
    el(`span.${STATUSES[status].tone}`, {
      style: `flex: ${length}`,
      title: `${number(length)} ${status}`,
    });
  return el("div.bar", { "aria-hidden": true }, [...byStatus(goals)].reverse().map(part));
}

function headline() {
  const all = tally(coverable);
  const figure = (value, label, tone = "plain") =>
    el(`p.total.${tone}`, {}, el("b", {}, value), label);
  return el(
    "div.headline",
    {},
    figure(percent(all), `covered: ${number(all.covered)} of ${counted(all.sought, "goal")}`),
    figure(number(all.holes), all.holes === 1 ? "hole" : "holes", all.holes ? "hole" : "plain"),
    figure(number(all.infeasible), "infeasible, not counted"),
    figure(number(tests.length), tests.length === 1 ? "test" : "tests"),
  );
}

function kindTable() {
  const row = ([kind, goals]) => {
    const own = tally(goals);
    const cells = [percent(own), ...[own.covered, own.holes, own.infeasible].map(number)];
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, kind),
      el("td", {}, bar(goals)),
      cells.map(it => el("td", {}, it)),
    );
  };
  const head = ["Criterion", "", "Share", "Covered", "Holes", "Infeasible"].map(it =>
    el("th", {}, it),
  );
  return el(
    "table.kinds",
    {},
    el("thead", {}, el("tr", {}, head)),
    el("tbody", {}, coverableByKind.map(row)),
  );
}

function checks() {
  const own = goalsByKind.get("checks");
  const count = ([status, { length }]) => badge(status, `${number(length)} ${status}`);
  return (
    own &&
    el("p.links", {}, el("span.quiet", {}, "Must not happen:"), [...byStatus(own)].map(count))
  );
}

function oddTests(isOdd, what) {
  const odd = tests.filter(isOdd);
  return odd.length > 0 && notice(`${counted(odd.length, "test")} ${what}: `, testLinks(odd, 6));
}

function summary() {
  return el(
    "section.card.summary",
    { "aria-label": "Summary" },
    headline(),
    coverableByKind.length > 1 ? kindTable() : bar(coverable),
    checks(),
    oddTests(test => test.ambiguous, "can end in different outputs"),
    oddTests(test => !test.ends, "came to no end"),
  );
}
