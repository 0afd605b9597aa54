//! Picks few of the enabled transitions, such that every complete run can begin with one of them
//! once its independent steps are reordered.

use super::net::{Guard, Net, Transition, TransitionId};
use super::places::Place;
use crate::budget::{Budget, Within};
use crate::graph::BitSet;

#[derive(Default)]
pub struct Stubborn {
    /// The transitions at which the order of all changes must be kept.
    pub watched: BitSet,
    /// By transition: the last attempt that added it.
    added: Vec<u64>,
    attempt: u64,
    pending: Vec<TransitionId>,
    /// That of the enabled ones. No higher rank can fire before one of them has.
    rank: usize,
    work: usize,
}

impl Stubborn {
    /// Narrows down the enabled transitions of the first rank that has any.
    pub fn narrow(
        &mut self,
        net: &Net,
        choices: &mut Vec<TransitionId>,
        budget: &mut Budget,
    ) -> Within<()> {
        if choices.len() < 2 {
            return Ok(());
        }
        self.added.resize(net.transitions.len(), 0);
        self.rank = net.transition(choices[0]).rank;
        let mut best: Option<Vec<TransitionId>> = None;
        // The newest go first, so that a choice is followed up before the next is made.
        for &seed in choices.iter().rev() {
            let limit = best.as_ref().map_or(choices.len(), Vec::len);
            if limit == 1 {
                break;
            }
            best = self.closure(net, seed, limit).or(best);
            budget.spend(std::mem::take(&mut self.work))?;
        }
        if let Some(best) = best {
            *choices = best;
        }
        Ok(())
    }

    /// The enabled members of a stubborn set around the seed, if they are fewer than `limit`.
    fn closure(
        &mut self,
        net: &Net,
        seed: TransitionId,
        limit: usize,
    ) -> Option<Vec<TransitionId>> {
        self.attempt += 1;
        self.pending.clear();
        self.add(net, [seed]);
        let mut enabled = Vec::new();
        while let Some(id) = self.pending.pop() {
            self.work += 3;
            if !net.transition(id).is_enabled() {
                self.add_enablers(net, id);
            } else if enabled.len() + 1 < limit {
                enabled.push(id);
                self.add_dependents(net, id)?;
            } else {
                return None;
            }
        }
        Some(enabled)
    }

    fn add(&mut self, net: &Net, transitions: impl IntoIterator<Item = TransitionId>) {
        for id in transitions {
            self.work += 1;
            if std::mem::replace(&mut self.added[id as usize], self.attempt) != self.attempt
                && net.transition(id).rank <= self.rank
            {
                self.pending.push(id);
            }
        }
    }

    /// Adds transitions of which one must fire before this one can.
    fn add_enablers(&mut self, net: &Net, id: TransitionId) {
        if self.keep_lacking(net, net.guard(net.transition(id).need), None) {
            return;
        }
        let takers = |guard: &'_ Guard| {
            guard.arcs.iter().map(|it| self.news(&net.site(it.0).takers)).sum::<usize>()
        };
        let full = net.inhibitors_of(id).filter(|guard| guard.lacking == 0);
        let blocker = full.min_by_key(|&guard| takers(guard)).expect("something disables it");
        self.work += net.transition(id).inhibitors.len();
        self.add(net, blocker.arcs.iter().flat_map(|it| &net.site(it.0).takers).copied());
    }

    /// Adds the makers of a place that the guard lacks, even after `step`. False if there is none.
    fn keep_lacking(&mut self, net: &Net, guard: &Guard, step: Option<&Transition>) -> bool {
        let is_made = |place: Place| step.is_some_and(|it| it.makes().any(|made| made == place));
        let makers = net.lacking(guard).filter(|&it| !is_made(it)).map(|it| &net.site(it).makers);
        let fewest = makers.min_by_key(|makers| self.news(makers));
        fewest.map(|makers| self.add(net, makers.iter().copied())).is_some()
    }

    fn news(&self, transitions: &[TransitionId]) -> usize {
        transitions.iter().filter(|&&id| self.added[id as usize] != self.attempt).count()
    }

    /// Adds those that do not commute with an enabled transition. `None` if they all may not.
    fn add_dependents(&mut self, net: &Net, id: TransitionId) -> Option<()> {
        let step = net.transition(id);
        self.add(net, net.foes(net.guard(step.need)));
        net.inhibitors_of(id).for_each(|guard| _ = self.keep_lacking(net, guard, None));
        for (at, place) in step.writes().enumerate() {
            for guard in net.guards_on(place) {
                self.work += 1;
                let other = net.transition(guard.transition);
                let is_harmed = (at < step.taken) == guard.nac.is_none();
                if is_harmed {
                    self.add(net, [guard.transition]);
                }
                let would_outrank = !is_harmed && other.rank < self.rank;
                let is_watched = self.watched.contains(guard.transition as usize);
                if !(would_outrank || is_watched)
                    || self.keep_lacking(net, net.guard(other.need), Some(step))
                {
                    continue;
                }
                if would_outrank {
                    return None;
                }
                let guards = net.inhibitors_of(guard.transition).chain([net.guard(other.need)]);
                let sites = guards.flat_map(|it| &it.arcs).map(|it| net.site(it.0));
                self.add(net, sites.flat_map(|it| it.takers.iter().chain(&it.makers)).copied());
            }
        }
        Some(())
    }
}
