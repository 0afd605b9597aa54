//! A plan as something to match in. Only what is sure matches.

use super::state::{PlaceId, Plan, Stage};
use crate::grammar::{Condition, Expr};
use crate::graph::{Label, Term};
use crate::rewrite::Host;

/// The places that may be marked at some time of a stage.
pub struct View<'a, 'p> {
    pub plan: &'a Plan<'p>,
    pub stage: Stage,
}

impl View<'_, '_> {
    pub fn shows(&self, place: PlaceId) -> bool {
        let taker = self.plan.place(place).taker;
        self.plan.place_stage(place) <= self.stage
            && taker.is_none_or(|taker| self.plan.steps[taker].stage >= self.stage)
    }
}

impl Host for View<'_, '_> {
    fn candidates(
        &self,
        label: Label,
        mut known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = PlaceId> {
        let (plan, key) = (self.plan, known.next());
        plan.charge(2 + plan.places_by_label[label].len() / 2);
        plan.places_by_label[label].iter().copied().filter(move |&place| {
            key.is_none_or(|(at, term)| plan.classes.resolve(plan.place(place).terms[at]) == term)
                && self.shows(place)
        })
    }

    fn terms(&self, place: PlaceId) -> impl AsRef<[Term]> {
        self.plan.terms_of(place)
    }

    fn holds(&self, condition: &Condition, binding: &[Term]) -> bool {
        condition.surely_holds(binding)
    }

    fn defines(&self, term: &Expr, binding: &[Term]) -> bool {
        term.variables().any(|&var| binding[var].is_unknown()) || term.evaluate(binding).is_some()
    }
}
