//! The gluing condition of a rule that deletes nodes, as conditions and NACs.

use super::keep_apart;
use crate::grammar::draft::{Atom, Name, Pattern, Rule};

/// The identification condition: each deleted node differs from all others.
pub fn forbid_identification(rule: &mut Rule, deleted: &[Name], nodes: &[Name]) {
    for node in deleted {
        let others = nodes.iter().filter(|other| *other != node);
        others.for_each(|other| keep_apart(&mut rule.conditions, node, other));
    }
}

/// Adds no NAC that the rule has already, as it does when it was lowered, written and read again.
pub fn forbid_further(rule: &mut Rule, edge: Atom) {
    let nac = Pattern { is_implied: true, ..Pattern::of([edge]) };
    if !rule.nacs.iter().any(|it| it.conditions.is_empty() && it.atoms == nac.atoms) {
        rule.nacs.push(nac);
    }
}
