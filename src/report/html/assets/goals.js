// The verdicts, holes first.

function goalLink({ id, kind, rules, text }) {
  return el(
    "a.name.plain",
    { href: kind === "rules" ? `#rules/${rules[0]}` : `#goals/${id}` },
    text,
  );
}

function goalTable(goals, first, { status = goal => goal.status, detail = evidence } = {}) {
  if (!goals.length) return el("p.absent", {}, "No goals.");
  const row = goal =>
    el(
      "tr",
      {},
      el("td", {}, badge(status(goal))),
      el("td", {}, goalLink(goal)),
      detail && el("td", {}, detail(goal)),
    );
  const head = ["Verdict", "Goal", detail && "Tests, or why there is none"].filter(Boolean);
  const body = el("tbody");
  return [
    el(
      "table.goals",
      {},
      el(
        "thead",
        {},
        el(
          "tr",
          {},
          head.map(it => el("th", {}, it)),
        ),
      ),
      body,
    ),
    paged(body, goals, row, first),
  ];
}

function evidence(goal) {
  const [must, may] = [goal.must, goal.may].map(members);
  if (!must.length && !may.length) return goal.note || STATUSES[goal.status].meaning;
  if (isCheck(goal)) return testLinks(testsOf(goal), 4);
  return [
    must.length > 0 && el("div", {}, testLinks(must, 4)),
    may.length > 0 &&
      el("div", {}, must.length > 0 && el("span.quiet", {}, "allowed by "), testLinks(may, 4)),
  ];
}

function goalCard(goal) {
  const links = [...new Set(goal.rules)].map(id => ruleLink(rules[id]));
  return card(
    "Selected goal",
    goalTable([goal], 1),
    el("p.links", {}, el("span.quiet", {}, "Its rules:"), links),
  );
}

function goalsView() {
  const [list, count] = [el("div"), el("output.quiet")];
  const search = searchBox("Filter by rule or reason", refresh);
  const kind = el(
    "select",
    { "aria-label": "Criterion", onchange: refresh },
    el("option", { value: "" }, "All criteria"),
    [...goalsByKind.keys()].map(it => el("option", {}, it)),
  );
  const boxes = [];
  const choices = [...byStatus(goals)].map(([status, { length }]) => {
    boxes.push(el("input", { type: "checkbox", value: status, onchange: refresh }));
    return el(
      "label.choice",
      {},
      boxes.at(-1),
      badge(status),
      el("b", {}, number(length)),
      el("span.quiet", {}, STATUSES[status].meaning),
    );
  });

  function refresh() {
    const matches = matcher(search.value);
    const statuses = boxes.filter(box => box.checked).map(box => box.value);
    const kept = holesFirst.filter(
      goal =>
        (!statuses.length || statuses.includes(goal.status)) &&
        (!kind.value || kindOf(goal) === kind.value) &&
        matches(`${goal.text} ${goal.note}`),
    );
    count.textContent = `${number(kept.length)} of ${counted(goals.length, "goal")}`;
    fill(list, goalTable(kept, 100));
  }

  // A goal that a link names stands above the rest.
  const singled = el("div");
  function open(id) {
    const goal = goals[Number(id)];
    fill(singled, goal && goalCard(goal));
    if (goal) scrollTo(0, 0);
  }

  refresh();
  const verdicts = card(
    "Verdicts",
    el("div.choices", { role: "group", "aria-label": "Show only these verdicts" }, choices),
    el("div.toolbar", {}, search, goalsByKind.size > 1 && kind, count),
    list,
  );
  return { element: el("div.stack", {}, singled, summary(), verdicts), open };
}
