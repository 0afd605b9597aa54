// The report's data, and the words for it.

const { files, levels, goals, rules, tests } = readBlock("overview");
for (const items of [goals, rules, tests]) items.forEach((item, id) => (item.id = id));

// Failures and holes come first, here and in every list of goals.
const STATUSES = {
  failed: { mark: "!", tone: "hole", meaning: "It must not happen, but a test shows it." },
  missed: { mark: "✕", tone: "hole", meaning: "No input meets it." },
  unknown: { mark: "?", tone: "hole", meaning: "The search ran out of time or memory." },
  "none-in-bounds": { mark: "≤", tone: "hole", meaning: "Proved: no test within the bounds." },
  open: { mark: "○", tone: "warn", meaning: "It must not happen: no test, and no proof." },
  holds: { mark: "∎", tone: "void", meaning: "It must not happen, and is proved not to." },
  infeasible: { mark: "–", tone: "void", meaning: "Proved: no input of any size meets it." },
  allowed: { mark: "◐", tone: "fair", meaning: "Covered, but a run in another order may miss it." },
  forced: { mark: "✓", tone: "good", meaning: "Covered by every complete run of a test." },
};

// The goals of dead rules and of `eliminates`. They are no part of the coverage.
const isCheck = goal => ["failed", "open", "holds"].includes(goal.status);

const KINDS = ["rules", "pairs", "triples", "feeds", "conflicts", "nacs", "nesting", "other"];
const kindOf = goal => goal.kind ?? (isCheck(goal) ? "checks" : "other");

// The entries of a map in the order of `keys`.
const inOrder = (keys, map) => new Map(keys.filter(it => map.has(it)).map(it => [it, map.get(it)]));
const byStatus = goals =>
  inOrder(
    Object.keys(STATUSES),
    groupBy(goals, goal => goal.status),
  );
const holesFirst = [...byStatus(goals).values()].flat();
const goalsByKind = inOrder(
  [...KINDS, "checks"],
  groupBy(goals, kindOf),
);
const rulesByName = new Map(rules.map(rule => [rule.name, rule]));

// A set of tests is a list of ids, or a string of bits: see test_set.rs.
function holds(set, id) {
  return Array.isArray(set)
    ? set.includes(id)
    : Boolean((parseInt(set[id >> 2], 16) >> (id & 3)) & 1);
}

function members(set) {
  return Array.isArray(set) ? set.map(id => tests[id]) : tests.filter(test => holds(set, test.id));
}

const testsOf = goal => [...members(goal.must), ...members(goal.may)];
