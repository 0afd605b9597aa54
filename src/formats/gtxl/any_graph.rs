//! Inputs for a GTXL system that names no start graph: any graph over its labels.

use itertools::Itertools;

use crate::formats::lower::{Nodes, RuleNodes};
use crate::grammar::draft::{Atom, Draft, Name, Rule};
use crate::graph::Namer;

/// Rules that add a node, or an edge between any nodes.
pub fn generating_rules(
    place: &Name,
    system: &[Rule],
    draft: &Draft,
    nodes: &mut Nodes,
) -> Vec<Rule> {
    let rules = || system.iter().chain(draft.rules());
    let mut namer = Namer::avoiding(rules().map(|rule| &rule.name.text));
    let mut add = |name: &str, make, own: RuleNodes| {
        let rule = Rule { make, ..Rule::empty(place.renamed(namer.like(name))) };
        nodes.add_rule(&rule, own);
        rule
    };
    let bare_created = vec![place.renamed("node")];
    let mut all =
        vec![add("new_node", Vec::new(), RuleNodes { bare_created, ..RuleNodes::default() })];
    for Atom { label, terms } in rules().flat_map(Rule::atoms).unique_by(|atom| &atom.label) {
        let ends = (1..=terms.len()).map(|it| place.renamed(format!("n{it}"))).collect_vec();
        let edge = Atom { label: label.clone(), terms: ends.iter().cloned().map_into().collect() };
        let own = RuleNodes { bare_matched: ends, ..RuleNodes::default() };
        all.push(add(&format!("new_{}", label.text), vec![edge], own));
    }
    all
}
