//! Drops the tests that no goal needs, and gives each goal its best.

use std::cmp::Reverse;

use indexmap::IndexSet;
use itertools::Itertools;

use super::{Pack, Packed};
use crate::search::Forced;

/// A goal's tests, as indices into [`Pack::tests`].
#[derive(Clone)]
pub struct Choice {
    /// The best first. No two have isomorphic inputs.
    pub tests: Vec<usize>,
    /// By the best.
    pub forced: Forced,
}

/// How well a test serves a goal. Greater is better.
type Merit = (Reverse<(usize, usize)>, bool);

/// The tests that remain for one goal.
#[derive(Clone, Copy, Default)]
struct Supply {
    tests: usize,
    best: Option<Merit>,
    /// How many have that merit.
    at_best: usize,
}

impl Pack<'_> {
    /// By goal that was asked for. The first `kept` tests stay whether or not they are needed.
    pub fn select(&self, kept: usize) -> Vec<Option<Choice>> {
        let mut supplies = vec![Supply::default(); self.subject.asked.len()];
        let mut needed_by = vec![0; self.tests.len()];
        for (goal, merit, _) in self.tests.iter().flat_map(|test| self.serving(test)) {
            let supply = &mut supplies[goal];
            if Some(merit) > supply.best {
                (supply.best, supply.at_best) = (Some(merit), 0);
            }
            supply.at_best += usize::from(Some(merit) == supply.best);
        }
        // An input that stands twice counts once toward the number that a goal wants.
        let mut inputs = rustc_hash::FxHashSet::default();
        let counts = self
            .tests
            .iter()
            .map(|test| self.settings.tests_per_goal == 1 || inputs.insert(test.fingerprint))
            .collect_vec();
        for (index, test) in self.tests.iter().enumerate() {
            for (goal, ..) in self.serving(test) {
                supplies[goal].tests += usize::from(counts[index]);
                needed_by[index] += 1;
            }
        }
        let mut is_dropped = vec![false; self.tests.len()];
        for index in (kept..self.tests.len())
            .sorted_by_key(|&it| (needed_by[it], Reverse(self.tests[it].size), Reverse(it)))
        {
            let can_spare = |(goal, merit, _): (usize, Merit, _)| {
                let Supply { tests, best, at_best } = supplies[goal];
                (!counts[index] || tests > self.settings.tests_per_goal)
                    && (Some(merit) < best || at_best > 1)
            };
            is_dropped[index] = self.serving(&self.tests[index]).all(can_spare);
            for (goal, merit, _) in self.serving(&self.tests[index]).filter(|_| is_dropped[index]) {
                let supply = &mut supplies[goal];
                supply.tests -= usize::from(counts[index]);
                supply.at_best -= usize::from(Some(merit) == supply.best);
            }
        }
        self.choose(&supplies, (0..self.tests.len()).filter(|&it| !is_dropped[it]), kept)
    }

    fn choose(
        &self,
        supplies: &[Supply],
        tests: impl Iterator<Item = usize>,
        kept: usize,
    ) -> Vec<Option<Choice>> {
        let tests = tests.sorted_by_key(|&it| (self.tests[it].size, it)).collect_vec();
        let mut ties = vec![None; supplies.len()];
        for &test in &tests {
            for (goal, merit, forced) in self.serving(&self.tests[test]) {
                if Some(merit) == supplies[goal].best {
                    let ties = ties[goal].get_or_insert_with(Vec::new);
                    if ties.first().is_none_or(|&(first, _): &(usize, _)| {
                        self.tests[first].size == self.tests[test].size
                    }) {
                        ties.push((test, forced));
                    }
                }
            }
        }
        // Tests are named in the order of their first goals. An extended suite then chooses alike.
        let mut named: IndexSet<usize> = (0..kept).collect();
        let choice = |ties: Option<Vec<(usize, Forced)>>| {
            let (test, forced) = ties?
                .into_iter()
                .min_by_key(|(test, _)| named.get_index_of(test).unwrap_or(usize::MAX))?;
            named.insert(test);
            Some(Choice { tests: vec![test], forced })
        };
        let mut choices = ties.into_iter().map(choice).collect_vec();
        for &test in tests.iter().filter(|_| self.settings.tests_per_goal > 1) {
            let is_alike =
                |&other: &usize| self.tests[other].fingerprint == self.tests[test].fingerprint;
            for (goal, ..) in self.serving(&self.tests[test]) {
                if let Some(Choice { tests, .. }) = &mut choices[goal]
                    && tests.len() < self.settings.tests_per_goal
                    && !tests.iter().any(is_alike)
                {
                    tests.push(test);
                }
            }
        }
        choices
    }

    fn serving(&self, test: &Packed) -> impl Iterator<Item = (usize, Merit, Forced)> {
        let set = &self.subject.lookout.set;
        let asked = set.met_by(&test.standing.met).filter(|&goal| goal < self.subject.asked.len());
        asked.filter_map(move |goal| {
            let is_counterexample = self.is_counterexample(goal);
            let size = if self.settings.smallest || is_counterexample { test.size } else { 0 };
            let forced = test.standing.forces(set.clauses_of(goal));
            let is_forced = forced == Forced::Yes;
            (is_forced || is_counterexample || !self.settings.only_forced).then_some((
                goal,
                (Reverse((size, test.surcharge)), is_forced),
                forced,
            ))
        })
    }
}
