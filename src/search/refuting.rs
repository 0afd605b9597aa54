//! Attempts at proving goals infeasible by induction.

use itertools::Itertools;
use rayon::prelude::*;

use super::inquiry::Finding;
use super::state::Search;
use crate::grammar::Clause;
use crate::refute::{Prover, Samples};

/// Each has its own lemmas, and its share of the goals. So threads change no result.
const PROVERS: usize = 2;
const MAX_SAMPLES: usize = 1000;

/// For one start graph.
#[derive(Default)]
pub struct Induction {
    provers: [Prover; PROVERS],
    samples: Samples,
    runs_seen: usize,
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
    pub fn by_induction(&mut self, start: usize, goals: &[usize], work: u64) {
        let budget = self.budget(work);
        let Induction { provers, samples, runs_seen } = &mut self.inductions[start];
        let Some(facts) = self.estimates[start].bounding_facts() else { return };
        let goals =
            goals.iter().copied().filter(|&it| self.inquiries[it].best.is_none()).collect_vec();
        if goals.is_empty() {
            return;
        }
        let new = self.runs[std::mem::replace(runs_seen, self.runs.len())..].iter();
        let room = MAX_SAMPLES.saturating_sub(samples.count());
        new.filter(|it| it.trace.start == start)
            .take(room)
            .for_each(|it| samples.add(self.basics.book, &it.trace));
        let share = |(lane, prover): (usize, &mut Prover)| {
            let own = goals.iter().filter(|&&goal| goal / 8 % PROVERS == lane);
            let attempt = |&goal: &usize| {
                let mut budget = budget.clone();
                budget.spend(1).ok()?;
                let mut attempt =
                    prover.attempt((self.analysis, start), (facts, samples), &mut budget);
                Some((
                    goal,
                    attempt
                        .obstacle(
                            &self.subject.prepared.twins().weakened(self.inquiries[goal].goal),
                        )
                        .ok()??,
                ))
            };
            own.filter_map(attempt).collect_vec()
        };
        let proved: Vec<_> = provers.par_iter_mut().enumerate().flat_map_iter(share).collect();
        for (goal, reason) in proved {
            self.record(goal, start, Finding::Infeasible(reason));
        }
    }
}
