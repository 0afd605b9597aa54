// Each test: its graphs, its steps, and the goals that it serves.

const leftOut = ({ first, total }, noun) =>
  total > first.length &&
  el("p.absent", {}, `The page lists the first ${first.length} of ${counted(total, noun)}.`);

function graphCard(title, { drawing, edges }) {
  if (!edges.total) return card(title, el("p.absent", {}, "The graph is empty."));
  const text = () => [listing(edges.first.join("\n")), leftOut(edges, "edge")];
  return card(
    title,
    picture(drawing, `${title}, as a graph`),
    disclosure(counted(edges.total, "edge"), text, !drawing.svg),
  );
}

function stepsCard(title, steps, isOpen) {
  const clause = (step, word) =>
    step[word] &&
    el("div.clause", {}, el(`span.${word}`, {}, word), el("span.name", {}, step[word].join(", ")));
  const row = step =>
    el(
      "li",
      {},
      ruleLink(rulesByName.get(step.rule)),
      el(
        "div",
        {},
        ["take", "keep", "given", "make", "remove", "add"].map(word => clause(step, word)),
      ),
    );
  const content = () => {
    const list = el("ol.steps");
    return [list, paged(list, steps.first, row, 30), leftOut(steps, "step")];
  };
  return el(
    "section.card",
    {},
    disclosure(el("h3", {}, `${title}: ${counted(steps.total, "step")}`), content, isOpen),
  );
}

function testDetail(test) {
  // The details of the tests come last in the file.
  if (document.readyState === "loading") return el("p.absent", {}, "Loading…");
  const { start, input, output, no_end, others, derivation, run } = readBlock(`test-${test.id}`);
  const served = goals.filter(goal => holds(goal.must, test.id) || holds(goal.may, test.id));
  const status = goal =>
    isCheck(goal) ? "failed" : holds(goal.must, test.id) ? "forced" : "allowed";
  const otherTitle = nth => (others.length > 1 ? `Possible output ${nth + 1}` : "Another output");
  return [
    el(
      "div.title",
      {},
      el("h2.name", {}, test.name),
      start != null && el("span.quiet", {}, `from the start graph ${start}`),
    ),
    served.filter(isCheck).map(goal => notice(goalLink(goal), " must not happen, but does here.")),
    test.ambiguous &&
      notice(
        "This input can end in different outputs, depending on the order of the steps. ",
        "That is a bug in the rules, or a freedom of the compiler.",
      ),
    !output && notice(`There is no output, since ${no_end ?? "the run did not end"}.`),
    el(
      "div.graphs",
      {},
      graphCard("Input", input),
      output && graphCard("Output", output),
      others.map((it, nth) => graphCard(otherTitle(nth), it)),
    ),
    derivation.total > 0 && stepsCard("Derivation", derivation, false),
    stepsCard("Run", run, true),
    card(
      `Serves ${counted(served.length, "goal")}`,
      goalTable(served, 20, { status, detail: null }),
    ),
  ];
}

const oddity = test => (test.ambiguous ? "several outputs" : test.ends ? "" : "no end");

const testsView = () =>
  browser({
    view: "tests",
    items: tests,
    text: test => `${test.name} ${oddity(test)}`,
    entry: test => [
      el("span.name", {}, test.name),
      oddity(test)
        ? el("span.badge.warn", {}, oddity(test))
        : el("span.quiet", {}, counted(test.edges, "edge")),
    ],
    detail: testDetail,
  });
