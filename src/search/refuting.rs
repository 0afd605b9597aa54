//! Attempts at proving goals infeasible by induction.

use itertools::Itertools;
use rayon::prelude::*;

use super::inquiry::Finding;
use super::rounds::{BRIEF_ROUNDS, effort_of};
use super::state::Search;
use crate::explore::Workshop;
use crate::grammar::{Clause, Rule};
use crate::refute::{Prover, Samples};

/// Each has its own lemmas, and its share of the goals. So threads change no result.
const PROVERS: usize = 2;
const DRAWS_PER_ROUND: u64 = 60;
const SIZE_OF_DRAWS: usize = 30;
const MAX_SAMPLES: usize = 1000;

/// For one start graph.
#[derive(Default)]
pub struct Induction {
    provers: [Prover; PROVERS],
    samples: Samples,
    runs_seen: usize,
    draws: u64,
}

impl Search<'_> {
    /// It goes clause by clause. Plans word better why a rule cannot fire, so they get the first turn there.
    pub fn suits_induction(&self, goal: usize, round: u32) -> bool {
        match self.inquiries[goal].goal.clauses[..] {
            [Clause::Fires { .. }] => round > 0,
            [_] => true,
            _ => round > 0 && self.subject.parts[goal].is_empty(),
        }
    }
    pub fn by_induction(&mut self, round: u32, start: usize, goals: &[usize]) {
        let budget = self.budget(effort_of(round) * if round < BRIEF_ROUNDS { 1 } else { 3 });
        let Induction { provers, samples, runs_seen, draws } = &mut self.inductions[start];
        let Some(facts) = self.estimates[start].bounding_facts() else { return };
        let goals =
            goals.iter().copied().filter(|&it| self.inquiries[it].best.is_none()).collect_vec();
        // The prover does not go back over a `relabel`.
        if goals.is_empty() || self.basics.book.grammar.rules.iter().any(Rule::relabels) {
            return;
        }
        let new = self.runs[std::mem::replace(runs_seen, self.runs.len())..].iter();
        let room = MAX_SAMPLES.saturating_sub(samples.count());
        new.filter(|it| it.trace.start == start)
            .take(room)
            .for_each(|it| samples.add(self.basics.book, &it.trace));
        // Tests are small and shun dear rules, so they miss much that is common.
        while *draws < u64::from(round) * DRAWS_PER_ROUND && samples.count() < MAX_SAMPLES {
            *draws += 1;
            let mut shop = Workshop::new(self.basics, start, *draws);
            let Ok(run) = shop.random_run(SIZE_OF_DRAWS, &mut budget.clone()) else { continue };
            run.iter().for_each(|trace| samples.add(self.basics.book, trace));
        }
        let share = |(lane, prover): (usize, &mut Prover)| {
            let own = goals.iter().filter(|&&goal| goal / 8 % PROVERS == lane);
            let attempt = |&goal: &usize| {
                let mut budget = budget.clone();
                budget.spend(1).ok()?;
                let mut attempt =
                    prover.attempt((self.analysis, start), (facts, samples), round, &mut budget);
                let (twins, clauses) =
                    (self.subject.prepared.twins(), &self.inquiries[goal].goal.clauses);
                let clauses = clauses.iter().map(|it| twins.without_far_conflict(it)).collect_vec();
                Some((goal, attempt.obstacle(&clauses).ok()??))
            };
            own.filter_map(attempt).collect_vec()
        };
        let proved: Vec<_> = provers.par_iter_mut().enumerate().flat_map_iter(share).collect();
        for (goal, reason) in proved {
            self.record(goal, start, Finding::Infeasible(reason));
        }
    }
}
