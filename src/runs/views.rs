//! Where the actions and predicates of each transition have looked.
//!
//! A view is a guard that asks for no tokens, with an arc to each place that fits a lookup. So all
//! that follows arcs ties the transition to the writers of those places.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::net::{Net, Role, TransitionId};
use super::places::Place;
use crate::budget::{Budget, Within};
use crate::graph::Term;
use crate::rewrite::{Lookup, known};

#[derive(Default)]
pub struct Views {
    lookups: FxHashSet<(TransitionId, Lookup)>,
    /// The same, by [`Lookup::key`].
    by_key: FxHashMap<Term, Vec<(TransitionId, Lookup)>>,
    arcs: FxHashSet<(TransitionId, Place)>,
}

/// What a view asks of a place. Not 0, since counts can be negative until a run is undone.
const ANY_COUNT: i32 = i32::MIN;
const LOOKUP_WORK: usize = 2;
const ARC_WORK: usize = 4;

impl Net<'_> {
    pub(super) fn widen_view(
        &mut self,
        id: TransitionId,
        lookups: Vec<Lookup>,
        budget: &mut Budget,
    ) -> Within<()> {
        budget.spend(LOOKUP_WORK * lookups.len())?;
        for lookup in lookups {
            if !self.views.lookups.insert((id, lookup.clone())) {
                continue;
            }
            self.note_growth(id);
            let places = match &lookup {
                Lookup::Holders(node) => self.places.incidence.holders(&self.places.store, *node),
                Lookup::Fitting(it) => self.places.store.narrowed(it.label, known(it)).collect(),
            };
            budget.spend(ARC_WORK * (1 + places.len()))?;
            places.into_iter().for_each(|place| self.add_to_view(id, &lookup, place));
            self.views.by_key.entry(lookup.key()).or_default().push((id, lookup));
        }
        Ok(())
    }

    /// Adds a new place to the views that would have shown it.
    pub(super) fn show(&mut self, place: Place, budget: &mut Budget) -> Within<()> {
        if self.views.by_key.is_empty() {
            return Ok(());
        }
        let keys = self.places.store.terms(place).iter().chain([&Term::ANY]);
        let lookups = keys.filter_map(|key| self.views.by_key.get(key)).flatten();
        let lookups = lookups.cloned().collect_vec();
        lookups.iter().for_each(|(id, lookup)| self.add_to_view(*id, lookup, place));
        budget.spend(LOOKUP_WORK * lookups.len())
    }

    fn add_to_view(&mut self, id: TransitionId, lookup: &Lookup, place: Place) {
        if !lookup.fits(&self.places.store, place) || !self.views.arcs.insert((id, place)) {
            return;
        }
        let view = self.transition(id).view.unwrap_or_else(|| self.add_guard(id, Role::View, &[]));
        self.transitions[id as usize].view = Some(view);
        self.guards[view as usize].arcs.push((place, ANY_COUNT));
        self.sites[place as usize].guards.push((view, ANY_COUNT));
    }
}
