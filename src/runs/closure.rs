//! Grows a stubborn set: no steps outside it can enable a member, or fail to commute with one.

use itertools::Itertools;
use smallvec::SmallVec;

use super::net::{Guard, Net, Role, Transition, TransitionId};
use super::places::Place;
use crate::graph::BitSet;

#[derive(Default)]
pub struct Room {
    /// By transition: the last attempt that added it.
    added: Vec<u64>,
    attempt: u64,
    /// Members that are not enabled, and not yet followed up.
    pending: Vec<TransitionId>,
    /// Whether a member may enable a transition that outranks the choices.
    meets_ranks: bool,
}

/// One try at a stubborn set.
pub struct Closure<'a> {
    pub net: &'a Net<'a>,
    pub room: &'a mut Room,
    pub watched: &'a BitSet,
    pub dead: &'a BitSet,
    /// That of the choices. No higher rank can fire before one of them has.
    pub rank: usize,
    /// The enabled members, which are to be fewer than `limit`.
    pub enabled: Vec<TransitionId>,
    pub limit: usize,
    /// A set that holds one of these is hardly smaller than the one that it began.
    pub tried: &'a [TransitionId],
    pub work: usize,
}

/// `None` once the set is of no use.
pub type Useful = Option<()>;

impl Closure<'_> {
    pub fn around(&mut self, seed: TransitionId) -> Useful {
        self.room.added.resize(self.net.transitions.len(), 0);
        self.room.meets_ranks = false;
        self.close(seed, Self::add_dependents, Self::add_enablers).or_else(|| {
            // A step and all that it sets off still commute with whatever shares no place with them.
            self.room.meets_ranks.then_some(())?;
            self.close(seed, Self::add_neighbours, Self::add_neighbours)
        })
    }

    fn close(
        &mut self,
        seed: TransitionId,
        if_enabled: impl Fn(&mut Self, TransitionId) -> Useful,
        otherwise: impl Fn(&mut Self, TransitionId) -> Useful,
    ) -> Useful {
        self.room.attempt += 1;
        self.room.pending.clear();
        self.enabled.clear();
        self.add([seed])?;
        let mut followed = 0;
        loop {
            self.work += 3;
            // The enabled ones leave no choice, and what they add can guide that of the others.
            if let Some(&id) = self.enabled.get(followed) {
                followed += 1;
                if_enabled(self, id)?;
            } else if let Some(id) = self.room.pending.pop() {
                otherwise(self, id)?;
            } else {
                return Some(());
            }
        }
    }

    fn is_new(&self, id: TransitionId) -> bool {
        self.room.added[id as usize] != self.room.attempt
            && !self.dead.contains(id as usize)
            && self.net.transition(id).rank <= self.rank
    }

    /// A query of a later rank joins no set. If a clause may turn on it, it must still be asked
    /// in every marking that it can tell apart, or its view stays incomplete.
    fn is_watched(&self, id: TransitionId) -> bool {
        let (net, transition) = (self.net, self.net.transition(id));
        self.watched.contains(id as usize)
            || transition.query.is_some()
                && transition.rank > self.rank
                && net.events.watched_levels.contains(net.level)
    }

    fn add(&mut self, transitions: impl IntoIterator<Item = TransitionId>) -> Useful {
        for id in transitions {
            self.work += 1;
            if !self.is_new(id) {
                continue;
            }
            self.room.added[id as usize] = self.room.attempt;
            if !self.net.transition(id).is_enabled() {
                self.room.pending.push(id);
            } else if self.enabled.len() + 1 < self.limit && !self.tried.contains(&id) {
                self.enabled.push(id);
            } else {
                return None;
            }
        }
        Some(())
    }

    /// What adding them is likely to cost.
    fn weight(&self, transitions: impl Iterator<Item = TransitionId>) -> usize {
        let weight = |id| if self.net.transition(id).is_enabled() { 4 } else { 1 };
        transitions.filter(|&id| self.is_new(id)).map(weight).sum()
    }

    /// Adds the lightest of some sets. `None` if there is none.
    fn add_one_of<I>(&mut self, sets: impl Iterator<Item = I>) -> Option<Useful>
    where
        I: Iterator<Item = TransitionId> + Clone,
    {
        let mut count = 0;
        let lightest = sets.inspect(|_| count += 1).min_by_key(|set| self.weight(set.clone()))?;
        self.work += count;
        Some(self.add(lightest))
    }

    /// Adds transitions of which one must fire before this one can.
    fn add_enablers(&mut self, id: TransitionId) -> Useful {
        let net = self.net;
        let makers = net.lacking(net.guard(net.transition(id).need)).map(|it| &net.site(it).makers);
        self.add_one_of(makers.map(|it| it.iter().copied()))
            .or_else(|| self.keep_full(net.inhibitors_of(id)))
            // Then only its predicates stop it.
            .unwrap_or_else(|| self.add_view_writers(id))
    }

    /// Adds the makers of a place that the guard lacks, even after the step.
    fn keep_lacking(&mut self, guard: &Guard, step: Option<&Transition>) -> Option<Useful> {
        let net = self.net;
        let is_made = |place: Place| step.is_some_and(|it| it.makes().any(|made| made == place));
        let places = net.lacking(guard).filter(|&place| !is_made(place));
        self.add_one_of(places.map(|place| net.site(place).makers.iter().copied()))
    }

    /// Adds the takers of one of the guards that are full.
    fn keep_full<'g>(&mut self, guards: impl Iterator<Item = &'g Guard>) -> Option<Useful> {
        let net = self.net;
        let takers = |guard: &'g Guard| guard.arcs.iter().flat_map(|it| &net.site(it.0).takers);
        self.add_one_of(guards.filter(|it| it.lacking == 0).map(|it| takers(it).copied()))
    }

    /// Adds those that do not commute with an enabled transition.
    fn add_dependents(&mut self, id: TransitionId) -> Useful {
        let (net, step) = (self.net, self.net.transition(id));
        self.add(net.foes(net.guard(step.need)))?;
        self.add_view_writers(id)?;
        let removed = step.taken + step.emptied().len();
        for (at, place) in step.writes().enumerate() {
            for guard in net.guards_on(place) {
                self.work += 1;
                let other = guard.transition;
                if self.dead.contains(other as usize) {
                    continue;
                }
                let (is_harmed, is_helped) = match guard.role {
                    Role::Need => (at < removed, at >= removed),
                    Role::Nac(_) => (at >= removed, at < removed),
                    Role::View => (true, net.transition(other).query.is_some()),
                };
                if is_harmed {
                    self.add([other])?;
                }
                let would_outrank = is_helped && net.transition(other).rank < self.rank;
                if would_outrank || self.is_watched(other) {
                    match self.hide(step, other) {
                        Some(useful) => useful?,
                        None if would_outrank => {
                            self.room.meets_ranks = true;
                            return None;
                        }
                        None => self.add_writers(other)?,
                    }
                }
            }
        }
        net.inhibitors_of(id).try_for_each(|it| self.keep_lacking(it, None).expect("it is enabled"))
    }

    /// Keeps the step from making a difference to the other transition, if there is a way.
    fn hide(&mut self, step: &Transition, other: TransitionId) -> Option<Useful> {
        let (net, need) = (self.net, self.net.guard(self.net.transition(other).need));
        self.keep_lacking(need, Some(step)).or_else(|| {
            let is_written = |guard: &Guard| {
                guard.arcs.iter().any(|&(place, _)| step.writes().any(|it| it == place))
            };
            // For `blocked`, it also matters which NACs block.
            let tells_nacs_apart = !net.events.blocked[net.transition(other).rule].is_empty();
            let written = net.inhibitors_of(other).chain([need]).filter(|it| is_written(it));
            let written: SmallVec<_, 2> = written.map(|guard| guard.role).dedup().collect();
            let hides = |guard: &&Guard| {
                !is_written(guard) && (!tells_nacs_apart || written[..] == [guard.role])
            };
            self.work += 2 * net.transition(other).inhibitors.len();
            self.keep_full(net.inhibitors_of(other).filter(hides))
        })
    }

    fn add_neighbours(&mut self, id: TransitionId) -> Useful {
        let net = self.net;
        for guard in net.transition(id).writes().flat_map(|place| net.guards_on(place)) {
            self.add([guard.transition])?;
            if self.is_watched(guard.transition) {
                self.add_writers(guard.transition)?;
            }
        }
        self.add_writers(id)
    }

    fn add_writers(&mut self, id: TransitionId) -> Useful {
        let net = self.net;
        let guards = net.inhibitors_of(id).chain([net.guard(net.transition(id).need)]);
        let sites = guards.flat_map(|guard| &guard.arcs).map(|&(place, _)| net.site(place));
        self.add(sites.flat_map(|site| site.takers.iter().chain(&site.makers)).copied())?;
        self.add_view_writers(id)
    }

    fn add_view_writers(&mut self, id: TransitionId) -> Useful {
        let net = self.net;
        net.view_of(id).map_or(Some(()), |view| self.add(net.foes(view)))
    }
}
