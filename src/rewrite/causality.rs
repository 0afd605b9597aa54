//! The clauses about which step fed which, asked of a run or of a whole net alike.

use bitvec::bitvec;
use bitvec::vec::BitVec;

use crate::grammar::{Clause, RuleId};

/// Steps, numbered so that each comes after those that made its edges.
pub trait Causality {
    fn step_count(&self) -> usize;

    fn rule_of(&self, step: usize) -> RuleId;

    /// The steps that made what this one takes or keeps.
    fn feeders(&self, step: usize) -> impl Iterator<Item = usize>;

    fn steps_of(&self, rule: RuleId) -> Vec<usize> {
        (0..self.step_count()).filter(|&step| self.rule_of(step) == rule).collect()
    }
}

/// In order, the steps with which a `feeds` or `reaches` clause is met. None for another clause.
pub fn chain_ends(clause: &Clause, steps: &impl Causality) -> Vec<usize> {
    match *clause {
        Clause::Feeds(ref chain) => {
            chain[1..].iter().fold(steps.steps_of(chain[0]), |front, &rule| {
                let mut next = steps.steps_of(rule);
                next.retain(|&step| steps.feeders(step).any(|it| front.binary_search(&it).is_ok()));
                next
            })
        }
        Clause::Reaches(source, target) => {
            let mut ends = steps.steps_of(target);
            let reached = reached_from(source, ends.last().map_or(0, |last| last + 1), steps);
            ends.retain(|&step| reached[step]);
            ends
        }
        _ => Vec::new(),
    }
}

/// For each of the first `count` steps, whether a chain of links leads to it from a step of `source`.
pub fn reached_from(source: RuleId, count: usize, steps: &impl Causality) -> BitVec {
    let mut reached = bitvec![0; count];
    for step in 0..count {
        let fed = steps.feeders(step).any(|it| steps.rule_of(it) == source || reached[it]);
        reached.set(step, fed);
    }
    reached
}
