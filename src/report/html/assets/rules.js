// Each rule, drawn and as it is written.

function standing(rule) {
  const count = members(rule.tests).length;
  const own = {
    fires: el("span.quiet", {}, counted(count, "test")),
    missed: badge("missed", "no test"),
    infeasible: badge("infeasible"),
    unmeasured: el("span.quiet", {}, "not measured"),
    unneeded: el("span.quiet", {}, "no test"),
  }[rule.standing];
  return own ?? badge(rule.standing);
}

const purpose = rule => rule.purpose && el("span.quiet", {}, ` ${rule.purpose}`);

function listing(text, firstLine) {
  const lines = text
    .split("\n")
    .map((line, nth) => el("span", { "data-line": firstLine && firstLine + nth }, `${line}\n`));
  return el("pre.listing", { tabindex: 0 }, lines);
}

const levelName = ({ level }) => (level ? `phase ${levels[level]}` : "generate");

function ruleDetail(rule) {
  const [own, firing] = [
    holesFirst.filter(goal => goal.rules.includes(rule.id)),
    members(rule.tests),
  ];
  const source = () => listing(rule.source, rule.line);
  const key = [
    ["take", "- take"],
    ["keep", "keep"],
    ["make", "+ make"],
    ["unless", "unless"],
  ].map(([clause, text]) => el(`span.${clause}`, {}, text));
  return [
    el(
      "div.title",
      {},
      el("h2.name", {}, rule.spelled),
      el("span.quiet", {}, levelName(rule)),
      purpose(rule),
      standing(rule),
    ),
    el(
      "section.card",
      {},
      el("h3.name", {}, `${rule.file}:${rule.line}`),
      rule.printed ? [listing(rule.printed), disclosure("As its file has it", source)] : source(),
      picture(rule.drawing, `The rule ${rule.spelled}, as a graph`),
      el(
        "p.key",
        {},
        key,
        el("span.quiet", {}, "A dot is a variable, and a number its position in the edge."),
      ),
    ),
    firing.length > 0 &&
      card(`${rule.standing === "failed" ? "Fails" : "Fires"} in ${counted(firing.length, "test")}`, testLinks(firing, 24)),
    own.length > 0 && card(`Named by ${counted(own.length, "goal")}`, goalTable(own, 20)),
  ];
}

// Not those that a reader has added for a foreign format.
const written = rules.filter(rule => rule.purpose !== "implied");

const rulesView = () =>
  browser({
    view: "rules",
    items: written,
    first: written.find(rule => rule.level > 0),
    text: rule => `${rule.spelled} ${levelName(rule)} ${rule.purpose ?? ""} ${rule.standing}`,
    heading: levelName,
    entry: rule => [el("span.name", {}, rule.spelled, purpose(rule)), standing(rule)],
    detail: ruleDetail,
  });
