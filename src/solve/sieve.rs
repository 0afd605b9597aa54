//! Passes over sets of places that no test marks together.
//!
//! In a complete prefix these are nearly all sets: their causes are in conflict, or are more than
//! the bounds allow.

use std::cell::{Cell, RefCell};

use itertools::Itertools;

use crate::budget::{Budget, Within};
use crate::grammar::{Bounds, RuleId};
use crate::graph::{Label, Term};
use crate::rewrite::{Host, Step};
use crate::unfold::{History, Net, PlaceId};

#[derive(Default)]
pub struct Sieve {
    bounds: Bounds,
    history: RefCell<History>,
    /// Work that no budget has been charged for yet.
    work: Cell<usize>,
}

impl Sieve {
    pub fn within(bounds: Bounds) -> Sieve {
        Sieve { bounds, ..Sieve::default() }
    }

    /// The matches of a rule that a test may hold.
    pub fn matches(&self, net: &Net, rule: RuleId, budget: &mut Budget) -> Within<Vec<Step>> {
        let mut steps = Vec::new();
        net.matches(net.places(), rule, None, budget, |frame, budget| {
            if self.admits(net, &frame.edges) {
                steps.push(Step::at(net.book, rule, frame));
            }
            budget.spend(10 + self.work.take())
        })?;
        Ok(steps)
    }

    /// The occurrences of a NAC that a test may hold together with the match.
    pub fn occurrences(
        &self,
        net: &Net,
        step: &Step,
        nac: usize,
        budget: &mut Budget,
    ) -> Within<Vec<Vec<PlaceId>>> {
        let beside = Beside { sieve: self, net, matched: &step.edges };
        let mut found = net.occurrences(&beside, step, nac, budget)?;
        // A NAC's like atoms find each set in every order.
        found.iter_mut().for_each(|places| places.sort_unstable());
        let found = found.into_iter().unique().filter(|places| beside.admits(places)).collect();
        budget.spend(self.work.take())?;
        Ok(found)
    }

    /// Whether a test may hold the places together with the match.
    pub fn admits_beside(
        &self,
        net: &Net,
        step: &Step,
        places: &[PlaceId],
        budget: &mut Budget,
    ) -> Within<bool> {
        let admits = Beside { sieve: self, net, matched: &step.edges }.admits(places);
        budget.spend(1 + self.work.take()).map(|()| admits)
    }

    fn admits(&self, net: &Net, places: &[PlaceId]) -> bool {
        let mut history = self.history.borrow_mut();
        let is_consistent = history.is_consistent(net, places, None);
        let causes = history.events();
        self.work.update(|work| work + causes.len());
        let generating = causes.iter().filter(|&&event| net.level(event) == 0).count();
        is_consistent && self.bounds.admit(generating, causes.len() - generating)
    }
}

/// The places that may be marked together with those of a match.
struct Beside<'a> {
    sieve: &'a Sieve,
    net: &'a Net<'a>,
    matched: &'a [PlaceId],
}

impl Beside<'_> {
    fn admits(&self, places: &[PlaceId]) -> bool {
        self.sieve.admits(self.net, &[self.matched, places].concat())
    }
}

impl Host for Beside<'_> {
    fn candidates(
        &self,
        label: Label,
        known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = PlaceId> {
        self.net.places().narrowed(label, known).filter(|&place| self.admits(&[place]))
    }

    fn terms(&self, place: PlaceId) -> impl AsRef<[Term]> {
        self.net.places().terms(place)
    }
}
