//! Makes a derivation that meets the goal cheap, which is small unless some rules have costs.

use std::sync::Arc;

use super::derivation::Derivation;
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
        let hit = self.prune(hit, budget);
        self.max_cost = usize::MAX;
        hit
    }

    /// Lets only derivations run that save so much on this one, and returns the most steps of such.
    fn aim_below(&mut self, known: &Derivation, saving: usize) -> usize {
        self.max_cost = known.cost.saturating_sub(saving);
        self.max_cost.min(self.bounds.generate.unwrap_or(usize::MAX).max(known.size()))
    }

    /// Cuts and hoists wherever the goal is still met, until nothing is gained or the time is up.
    fn prune(&mut self, mut best: Hit, budget: &mut Budget) -> Hit {
        let mut site = 0;
        while site < best.0.size() {
            let (parent, most) = (Arc::clone(&best.0), self.aim_below(&best.0, 1));
            let mut attempts =
                Change::cuts(&parent, site).map(|cut| self.attempt(&parent, cut, most, budget));
            match attempts.find_map(Result::transpose) {
                Some(Ok(smaller)) => best = smaller,
                Some(Err(_)) => break,
                None => site += 1,
            }
        }
        best
    }

    /// Wanders among hits that are no dearer, to get round what no single cut can remove.
    fn reshape(&mut self, mut best: Hit, budget: &mut Budget) -> Hit {
        const TRIES_PER_STEP: usize = 8;
        let mut failures = 0;
        while failures < TRIES_PER_STEP * best.0.size() {
            let parent = Specimen { derivation: Arc::clone(&best.0), focus: Focus::new() };
            let most = self.aim_below(&best.0, 0);
            let change = self.shop.any_change(&parent, &parent, most - best.0.size());
            let Ok(hit) = self.attempt(&parent.derivation, change, most, budget) else { break };
            best = hit.unwrap_or(best);
            failures = if best.0.cost < self.max_cost { 0 } else { failures + 1 };
        }
        best
    }

    /// A cheaper test than this one. The near misses that are cheaper lead the way.
    pub fn improve(&mut self, test: &Trace, budget: &mut Budget) -> Option<Trace> {
        let mut best = (Arc::new(self.shop.derivation_of(test)), test.clone());
        let cost = best.0.cost;
        self.retarget();
        while best.0.cost > 0 {
            let most = self.aim_below(&best.0, 1);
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
        (best.0.cost < cost).then_some(best.1)
    }
}
