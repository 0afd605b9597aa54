//! Lowers what foreign formats say about nodes to the core, which knows only edges.

mod deletion;
mod markers;

use rustc_hash::FxHashMap;

use crate::grammar::draft::{Atom, Draft, Name, Rule};
use crate::grammar::{Condition, Expr};
use crate::graph::Namer;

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
        let columns = deletion::node_columns(draft);
        let needed = self.rules.values().map(markers::needed).max().unwrap_or(0);
        let markers = markers::Markers::new(needed, draft);
        markers.mark_starts(&mut draft.starts, self.bare_in_starts);
        let translating = draft.phases.iter_mut().flat_map(|phase| &mut phase.rules);
        for rule in draft.generating.iter_mut().chain(translating) {
            let nodes = self.rules.remove(&rule.name.text).unwrap_or_default();
            markers.mark_rule(rule, &nodes);
            deletion::add_conditions(rule, &nodes.deleted, &columns);
        }
        draft.node_markers = markers.labels;
    }
}

fn variables<'a>(atoms: impl IntoIterator<Item = &'a Atom>) -> impl Iterator<Item = &'a Name> {
    atoms.into_iter().flat_map(|atom| &atom.terms).flat_map(Expr::variables)
}

fn matched_variables(rule: &Rule) -> impl Iterator<Item = &Name> {
    variables(rule.take.iter().chain(&rule.keep))
}

fn contains(names: &[Name], name: &Name) -> bool {
    names.iter().any(|it| it.text == name.text)
}

/// Whether an `in` condition makes the variable a value.
fn is_listed(name: &Name, conditions: &[Condition<Name>]) -> bool {
    conditions.iter().flat_map(Condition::memberships).any(|(listed, _)| listed.text == name.text)
}

/// Names each `_` in one clause of the rule, so that more can be said about it.
fn name_blanks(rule: &mut Rule, clause: fn(&mut Rule) -> &mut Vec<Atom>) {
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
