//! Sees `blocked` and `disables` in the net. They depend on markings, not on the steps alone.

use itertools::Itertools;
use smallvec::SmallVec;

use super::events::Event;
use super::factors::Tokens;
use super::net::{Net, Role, TransitionId};
use super::querying::Query;
use crate::budget::{Budget, Within};

/// An event that some marking might show at a transition.
pub struct Stake {
    pub transition: TransitionId,
    pub event: Event,
    /// Whether it is a conflict that every stubborn search comes upon, if any run does.
    pub is_plain: bool,
}

impl Net<'_> {
    pub(super) fn fire_watched(
        &mut self,
        id: TransitionId,
        sweep: Tokens,
        happened: &mut Vec<Event>,
        budget: &mut Budget,
    ) -> Within<()> {
        let step = self.transition(id);
        let guards = step.next_writes(&sweep).flat_map(|place| self.guards_on(place));
        let mut touched: SmallVec<_, 16> = guards.map(|guard| guard.transition).collect();
        touched.sort_unstable();
        touched.dedup();
        let mut at_risk = SmallVec::<_, 4>::new();
        if self.events.culprits.contains(step.rule) {
            for &victim in touched.iter().filter(|&&it| self.transition(it).is_enabled()) {
                let Some(event) = self.disabling(id, victim) else { continue };
                let edges = &self.transition(victim).edges;
                let is_swept =
                    sweep.iter().any(|(place, count)| *count < 0 && edges.contains(place));
                match self.takes_from_another_match(id, victim) {
                    Some(false) if !is_swept => at_risk.push((victim, event)),
                    Some(_) => happened.push(event),
                    None => {}
                }
            }
        }
        let known = self.transitions.len() as TransitionId;
        self.advance(id, sweep, budget)?;
        touched.extend(known..self.transitions.len() as TransitionId);
        at_risk.retain(|(victim, _)| !self.transition(*victim).is_enabled());
        happened.extend(at_risk.iter().map(|&(_, event)| event));
        happened.extend(touched.iter().filter_map(|&it| self.blocking(it)));
        Ok(())
    }

    fn disabling(&self, culprit: TransitionId, victim: TransitionId) -> Option<Event> {
        let rules = (self.transition(culprit).rule, self.transition(victim).rule);
        self.events.disables.get(&rules).copied()
    }

    /// Whether the step takes a token of one of the victim's matches. `None` if the victim has no
    /// match but the step's own.
    fn takes_from_another_match(&self, id: TransitionId, victim: TransitionId) -> Option<bool> {
        let (step, other) = (self.transition(id), self.transition(victim));
        let is_alike = id == victim
            || step.rule == other.rule
                && self.binding_of(id) == self.binding_of(victim)
                && step.edges.iter().sorted().eq(other.edges.iter().sorted());
        if !is_alike {
            return Some(step.takes().iter().any(|place| other.edges.contains(place)));
        }
        // Another match has a spare token in place of one of the step's.
        let arcs = self.guard(step.need).arcs.iter();
        let spare = arcs.filter(|&&(place, used)| self.site(place).tokens > used);
        spare
            .map(|&(place, used)| {
                step.taken > usize::from(used == 1 && step.takes().contains(&place))
            })
            .max()
    }

    /// The `blocked` clause that the transition meets in this marking.
    pub fn blocking(&self, id: TransitionId) -> Option<Event> {
        let transition = self.transition(id);
        let clauses = &self.events.blocked[transition.rule];
        if clauses.is_empty() || self.guard(transition.need).lacking > 0 {
            return None;
        }
        let only = match transition.query.as_deref() {
            Some(Query::Held(blockers)) => Role::Nac(*blockers.iter().exactly_one().ok()? as u32),
            Some(Query::Scout(_) | Query::Failed) => return None,
            None => {
                let full = self.inhibitors_of(id).filter(|guard| guard.lacking == 0);
                full.map(|guard| guard.role).all_equal_value().ok()?
            }
        };
        clauses.iter().find(|&&(nac, _)| Role::Nac(nac as u32) == only).map(|&(_, event)| event)
    }

    /// Unless `has_twins`, no place that the transition uses ever holds two tokens.
    pub fn stakes(&self, id: TransitionId, has_twins: bool) -> impl Iterator<Item = Stake> {
        let transition = self.transition(id);
        let occurs = move |nac: usize| {
            transition.query.is_some()
                || self.inhibitors_of(id).any(|it| it.role == Role::Nac(nac as u32))
        };
        let blocked = self.events.blocked[transition.rule].iter().filter(move |it| occurs(it.0));
        let blocked =
            blocked.map(move |&(_, event)| Stake { transition: id, event, is_plain: false });
        let is_ordered = self.book.grammar.levels[self.level].ordered;
        let view = self.view_of(id).filter(|_| transition.query.is_some());
        let guards = self.inhibitors_of(id).chain([self.guard(transition.need)]).chain(view);
        blocked.chain(guards.flat_map(move |guard| {
            let turns_on_one_token = guard.role == Role::Need || matches!(guard.arcs[..], [(_, 1)]);
            self.foes(guard).filter(move |&foe| foe != id || has_twins).filter_map(move |foe| {
                let may_be_alike = has_twins && self.transition(foe).rule == transition.rule;
                let are_local = transition.is_local() && self.transition(foe).is_local();
                let is_plain = turns_on_one_token && are_local && !is_ordered && !may_be_alike;
                Some(Stake { transition: id, event: self.disabling(foe, id)?, is_plain })
            })
        }))
    }

    /// False only if no place that these transitions use ever holds two tokens. They must include
    /// the makers of those places.
    pub fn may_have_twins(&self, transitions: &[TransitionId]) -> bool {
        transitions.iter().map(|&id| self.transition(id)).any(|transition| {
            let mut used = transition.edges.iter().chain(transition.emptied());
            transition.taken == 0 && !transition.made.is_empty()
                || used.any(|&place| self.site(place).supply > 1)
        })
    }
}
