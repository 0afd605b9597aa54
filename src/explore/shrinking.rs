//! Makes a derivation that meets the goal small.

use std::sync::Arc;

use super::elites::Elites;
use super::explorer::{Exploration, Hit};
use super::library::{Focus, Specimen};
use super::mutation::Change;
use crate::budget::Budget;
use crate::rewrite::Trace;

const NEAR_MISSES_TO_BEGIN: usize = 16;

impl Exploration<'_> {
    pub(super) fn shrink(&mut self, hit: Hit, budget: &mut Budget) -> Hit {
        let hit = self.prune(hit, budget);
        let hit = self.reshape(hit, budget);
        self.prune(hit, budget)
    }

    /// Cuts and hoists wherever the goal is still met, until nothing is gained or the time is up.
    fn prune(&mut self, mut best: Hit, budget: &mut Budget) -> Hit {
        let mut site = 0;
        while site < best.0.size() {
            let parent = Arc::clone(&best.0);
            let mut attempts = Change::cuts(&parent, site)
                .map(|cut| self.attempt(&parent, cut, parent.size() - 1, budget));
            match attempts.find_map(Result::transpose) {
                Some(Ok(smaller)) => best = smaller,
                Some(Err(_)) => break,
                None => site += 1,
            }
        }
        best
    }

    /// Wanders among hits that are no larger, to get round what no single cut can remove.
    fn reshape(&mut self, mut best: Hit, budget: &mut Budget) -> Hit {
        const TRIES_PER_STEP: usize = 8;
        let mut failures = 0;
        while failures < TRIES_PER_STEP * best.0.size() {
            let parent = Specimen { derivation: Arc::clone(&best.0), focus: Focus::new() };
            let (change, size) = (self.shop.any_change(&parent, &parent, 0), best.0.size());
            let Ok(hit) = self.attempt(&parent.derivation, change, size, budget) else { break };
            best = hit.unwrap_or(best);
            failures = if best.0.size() < size { 0 } else { failures + 1 };
        }
        best
    }

    /// A smaller test than this one. The near misses that are smaller lead the way.
    pub fn improve(&mut self, test: &Trace, budget: &mut Budget) -> Option<Trace> {
        let mut best = (Arc::new(self.shop.derivation_of(test)), test.clone());
        let size = best.0.size();
        self.retarget();
        while let Some(most) = best.0.size().checked_sub(1) {
            *self.elites = Elites::default();
            self.tried.clear();
            let attempt = |nth| {
                if nth >= NEAR_MISSES_TO_BEGIN {
                    return self.vary_once(most, budget);
                }
                let change = self.shop.trimming(&best.0);
                self.attempt(&best.0, change, most, budget)
            };
            let Some(Ok(smaller)) = (0..).map(attempt).find_map(Result::transpose) else { break };
            best = smaller;
        }
        (best.0.size() < size).then_some(best.1)
    }
}
