//! Tells which of many clauses one run meets.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::grammar::{Bounds, Clause, ClauseId, Goal, GoalSet};
use crate::graph::BitSet;
use crate::rewrite::{Causality, Replay, Rulebook, Trace, reached_from};

pub struct Lookout<'a> {
    pub book: &'a Rulebook<'a>,
    pub set: GoalSet,
    pub bounds: Bounds,
    /// By clause: the goal that asks for it alone.
    alone: Vec<Goal>,
    /// By rule: the clauses that need it to fire. Each stands under one rule only.
    by_firing: Vec<Vec<ClauseId>>,
    without_firing: Vec<ClauseId>,
}

impl<'a> Lookout<'a> {
    pub fn new(book: &'a Rulebook<'a>, set: GoalSet, bounds: Bounds) -> Lookout<'a> {
        let (mut by_firing, mut without_firing) =
            (vec![Vec::new(); book.grammar.rules.len()], Vec::new());
        for (id, clause) in set.clauses.iter().enumerate() {
            clause
                .firings()
                .last()
                .map_or(&mut without_firing, |&(rule, _)| &mut by_firing[rule])
                .push(id);
        }
        let alone = set.clauses.iter().map(|it| Goal::of(book.grammar, vec![it.clone()])).collect();
        Lookout { book, set, bounds, alone, by_firing, without_firing }
    }

    pub fn alone(&self, clause: ClauseId) -> &Goal {
        &self.alone[clause]
    }

    /// Whether the derivation settles it, whatever the phases do.
    pub fn is_about_input(&self, clause: ClauseId) -> bool {
        self.set.clauses[clause].nesting(self.book.grammar).is_some()
    }

    /// The goal that asks for all of them.
    pub fn together(&self, clauses: impl IntoIterator<Item = ClauseId>) -> Goal {
        Goal::unnamed(clauses.into_iter().map(|it| self.set.clauses[it].clone()))
    }

    /// Those that the run meets within the bounds, among those that are of use. `None` if the
    /// interpreter does not accept it.
    pub fn replay(&self, trace: &Trace, is_of_use: impl Fn(ClauseId) -> bool) -> Option<BitSet> {
        self.met_in_replay(trace, &self.suspects(trace, is_of_use), &mut { u64::MAX })
    }

    /// As [`Lookout::replay`], for a run that the interpreter itself has just made. `None` also
    /// if the budget ends, since a run with no end may be very dear to watch.
    pub fn glance(
        &self,
        trace: &Trace,
        is_of_use: impl Fn(ClauseId) -> bool,
        budget: &mut Budget,
    ) -> Option<BitSet> {
        let suspects = self.suspects(trace, is_of_use);
        let is_plain =
            |&id: &ClauseId| matches!(self.set.clauses[id], Clause::Fires { times: 1, .. });
        let size = trace.size(self.book);
        if self.bounds.admit(size, trace.steps.len() - size) && suspects.iter().all(is_plain) {
            return Some(suspects.into_iter().collect());
        }
        budget.burn(|fuel| self.met_in_replay(trace, &suspects, fuel))
    }

    /// The steps up to where the last of the clauses is met.
    pub fn cut_after(&self, trace: &Trace, goal: &Goal) -> Option<Trace> {
        let replay = Replay::of(self.book, trace, [goal]).ok()?;
        let steps = replay.size + replay.meets_within(goal, self.bounds)?;
        Some(Trace { start: trace.start, steps: trace.steps[..steps].to_vec() })
    }

    fn suspects(&self, trace: &Trace, is_of_use: impl Fn(ClauseId) -> bool) -> Vec<ClauseId> {
        let fired: BitSet = trace.steps.iter().map(|step| step.rule).collect();
        let may_be_met = |&id: &ClauseId| match &self.set.clauses[id] {
            Clause::Feeds(chain) => fired.contains(chain[0]),
            Clause::Reaches(source, _) => fired.contains(*source),
            _ => true,
        };
        let clauses =
            fired.iter().flat_map(|rule| &self.by_firing[rule]).chain(&self.without_firing);
        clauses.copied().filter(|&id| is_of_use(id)).filter(may_be_met).collect_vec()
    }

    fn met_in_replay(
        &self,
        trace: &Trace,
        suspects: &[ClauseId],
        fuel: &mut u64,
    ) -> Option<BitSet> {
        let replay =
            Replay::with_fuel(self.book, trace, suspects.iter().map(|&id| self.alone(id)), fuel)
                .ok()?;
        // Thousands of nestings share their few outer rules.
        let mut nested = FxHashMap::default();
        let nested_in = |outer| -> BitSet {
            reached_from(outer, replay.size, &replay)
                .iter_ones()
                .map(|it| replay.rule_of(it))
                .collect()
        };
        let is_met = |&id: &ClauseId| match self.set.clauses[id].nesting(self.book.grammar) {
            Some((a, b)) => {
                nested.entry(a).or_insert_with(|| nested_in(a)).contains(b)
                    && self.bounds.admit(replay.size, 0)
            }
            None => replay.meets_within(self.alone(id), self.bounds).is_some(),
        };
        Some(suspects.iter().copied().filter(is_met).collect())
    }
}
