//! Rules that fire once and let others fire, such as the one that accepts a checked program.
//!
//! A plan that holds them from the first knows early what their NACs forbid.

use bitvec::bitvec;
use bitvec::vec::BitVec;

use crate::grammar::{Atom, Rule, RuleId};
use crate::graph::ByLabel;
use crate::rewrite::Rulebook;

pub struct Gates {
    /// Each with the rules that can fire though it never does.
    gates: Vec<(RuleId, BitVec)>,
}

const MAX_GATES: usize = 64;

impl Gates {
    pub fn new(book: &Rulebook) -> Gates {
        let mut at_start = ByLabel::<usize>::default();
        let start_edges = book.grammar.starts.iter().flat_map(|start| &start.graph.edges);
        start_edges.for_each(|edge| at_start[edge.label] += 1);
        let is_single = |atom: &Atom| {
            at_start[atom.label] + book.making(atom.label, 0..usize::MAX).len() == 1
                && (at_start[atom.label] == 1 || atom.terms.is_empty())
        };
        let is_gate = |rule: &Rule| rule.variables.is_empty() || rule.take().iter().any(is_single);
        let gates = book.grammar.rules_under_test().filter(|&id| is_gate(&book[id].rule));
        let with_reach = gates.take(MAX_GATES).map(|gate| (gate, reachable(book, &at_start, gate)));
        Gates { gates: with_reach.collect() }
    }

    /// The gates without which the rule has no match.
    pub fn before(&self, rule: RuleId) -> impl Iterator<Item = RuleId> {
        self.gates.iter().filter(move |(_, reached)| !reached[rule]).map(|&(gate, _)| gate)
    }
}

/// The rules that find all of their labels, if `without` never fires.
fn reachable(book: &Rulebook, at_start: &ByLabel<usize>, without: RuleId) -> BitVec {
    let rules = &book.grammar.rules;
    let mut made = ByLabel::<bool>::default();
    let mut reached = bitvec![0; rules.len()];
    let mut pending: Vec<RuleId> = (0..rules.len()).collect();
    while let Some(id) = pending.pop() {
        let is_there = |atom: &Atom| made[atom.label] || at_start[atom.label] > 0;
        if rules[id].left.atoms.iter().all(is_there) && !reached.replace(id, true) && id != without
        {
            for atom in &rules[id].make {
                if !std::mem::replace(&mut made[atom.label], true) {
                    pending
                        .extend(book.matching(atom.label, 0..usize::MAX).iter().map(|it| it.rule));
                }
            }
        }
    }
    reached
}
