//! Lowers what foreign formats say about nodes to the core, which knows only edges.

mod columns;
mod deletion;
mod distinct;
mod markers;
mod neighbourhood;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use crate::grammar::draft::{Atom, Draft, Name, Rule};
use crate::grammar::{Condition, Expr};
use crate::graph::Namer;

pub use columns::Column;
pub use deletion::{forbid_further, forbid_identification};
pub use distinct::{are_apart, equal, keep_apart, not_all, unlike};
pub use neighbourhood::{Part, forbid_shared_nodes};

/// What the readers could not put into the draft. It is lowered once all labels are known.
#[derive(Default)]
pub struct Nodes {
    rules: FxHashMap<String, RuleNodes>,
    /// The nodes on no edge, each with the name of its start graph.
    bare_in_starts: Vec<(Option<String>, Name)>,
}

/// A node is bare if it lies on no edge of its graph.
#[derive(Default)]
pub struct RuleNodes {
    pub deleted: Vec<Name>,
    /// Of the left-hand side, deleted or not.
    pub bare_matched: Vec<Name>,
    pub bare_created: Vec<Name>,
    /// For each NAC, those that it does not share with the left-hand side.
    pub bare_in_nacs: Vec<Vec<Name>>,
    pub parts: Vec<Part>,
}

impl Nodes {
    pub fn add_rule(&mut self, rule: &Rule, nodes: RuleNodes) {
        // A second rule of one name is an error that resolving reports.
        self.rules.entry(rule.name.text.clone()).or_insert(nodes);
    }

    pub fn add_bare_start_node(&mut self, start: Option<String>, node: Name) {
        self.bare_in_starts.push((start, node));
    }

    pub fn lower(mut self, draft: &mut Draft) {
        let columns = columns::node_columns(draft);
        let needed = self.rules.values().map(markers::needed).max().unwrap_or(0);
        let markers = markers::Markers::new(needed, draft);
        markers.mark_starts(&mut draft.starts, self.bare_in_starts);
        let translating = draft.phases.iter_mut().flat_map(|phase| &mut phase.rules);
        for rule in draft.generating.iter_mut().chain(translating) {
            let nodes = self.rules.remove(&rule.name.text).unwrap_or_default();
            markers.mark_rule(rule, &nodes);
            add_gluing_condition(rule, &nodes, &columns);
            draft.cases.extend(neighbourhood::forbid_strays(rule, &nodes.parts, &columns));
        }
        draft.node_markers = markers.labels;
    }
}

fn add_gluing_condition(rule: &mut Rule, nodes: &RuleNodes, columns: &[Column]) {
    if nodes.deleted.is_empty() {
        return;
    }
    name_blanks(rule, |rule| &mut rule.take);
    name_blanks(rule, |rule| &mut rule.keep);
    let matched = matched_variables(rule).unique().cloned().collect_vec();
    forbid_identification(rule, &nodes.deleted, &matched);
    // A hub has no further edges in any case.
    let is_hub = |node: &Name| nodes.parts.iter().flat_map(Part::hubs).contains(node);
    for (node, column) in iproduct!(nodes.deleted.iter().filter(|it| !is_hub(it)), columns) {
        forbid_further(rule, column.holding(node));
    }
}

pub fn variables<'a>(atoms: impl IntoIterator<Item = &'a Atom>) -> impl Iterator<Item = &'a Name> {
    atoms.into_iter().flat_map(|atom| &atom.terms).flat_map(Expr::variables)
}

fn matched_variables(rule: &Rule) -> impl Iterator<Item = &Name> {
    variables(rule.take.iter().chain(&rule.keep))
}

/// Whether an `in` condition makes the variable a value.
fn is_listed(name: &Name, conditions: &[Condition<Name>]) -> bool {
    conditions.iter().flat_map(Condition::memberships).any(|(listed, _)| listed.text == name.text)
}

/// Names each `_` in one clause of the rule, so that more can be said about it.
pub fn name_blanks(rule: &mut Rule, clause: fn(&mut Rule) -> &mut Vec<Atom>) {
    let used = variables(rule.atoms()).chain(rule.all_conditions().flat_map(|it| it.variables()));
    let mut namer = Namer::avoiding(used.map(|name| &name.text));
    for term in clause(rule).iter_mut().flat_map(|atom| &mut atom.terms) {
        if let Expr::Var(name) = term
            && name.text == "_"
        {
            name.text = namer.fresh();
        }
    }
}
