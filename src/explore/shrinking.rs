//! Makes a derivation that meets the goal small.

use std::sync::Arc;

use super::explorer::{Exploration, Hit};
use super::library::{Focus, Specimen};
use super::mutation::Mutation;
use crate::budget::Budget;

impl Exploration<'_> {
    pub(super) fn shrink(&mut self, hit: Hit, budget: &mut Budget) -> Hit {
        let hit = self.prune(hit, budget);
        let hit = self.reshape(hit, budget);
        self.prune(hit, budget)
    }

    /// Cuts and hoists wherever the goal is still met, until nothing is gained or the time is up.
    fn prune(&mut self, mut best: Hit, budget: &mut Budget) -> Hit {
        const HOISTS: usize = 6;
        let mut site = 0;
        while site < best.0.size() {
            let parent = Arc::clone(&best.0);
            let alike = parent.below(site, parent.label(site)).into_iter().take(HOISTS);
            let mut next = site + 1;
            for mutation in [Mutation::Cut; 3].into_iter().chain(alike.map(Mutation::Hoist)) {
                match self.attempt(&parent, site, mutation, (0, parent.size() - 1), budget) {
                    Ok(None) => {}
                    Ok(Some(smaller)) => {
                        (best, next) = (smaller, site);
                        break;
                    }
                    Err(_) => return best,
                }
            }
            site = next;
        }
        best
    }

    /// Wanders among hits that are no larger, to get round what no single cut can remove.
    fn reshape(&mut self, mut best: Hit, budget: &mut Budget) -> Hit {
        const TRIES_PER_STEP: usize = 8;
        let mut failures = 0;
        while failures < TRIES_PER_STEP * best.0.size() {
            let parent = Specimen { derivation: Arc::clone(&best.0), focus: Focus::new() };
            let (site, size) = (self.site_in(&parent, 0), best.0.size());
            let mutation = self.mutation(&parent.derivation, site, (&parent, 0));
            let Ok(hit) = self.attempt(&parent.derivation, site, mutation, (0, size), budget)
            else {
                break;
            };
            best = hit.unwrap_or(best);
            failures = if best.0.size() < size { 0 } else { failures + 1 };
        }
        best
    }
}
