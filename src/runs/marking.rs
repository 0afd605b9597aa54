//! The present marking as a graph to match in.

use std::cell::RefCell;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::net::Net;
use super::places::Place;
use crate::graph::{Edge, EdgeId, Label, Term};
use crate::rewrite::Host;
use crate::rewrite::{Lookup, known};

/// Each token is an edge. The first on a place has the place's number.
pub struct Marking<'a> {
    net: &'a Net<'a>,
    /// The further tokens that have been seen. Their numbers follow those of the places.
    twins: RefCell<IndexSet<(Place, usize), FxBuildHasher>>,
    lookups: RefCell<Vec<Lookup>>,
}

impl<'a> Marking<'a> {
    pub fn new(net: &'a Net<'a>) -> Marking<'a> {
        Marking { net, twins: RefCell::default(), lookups: RefCell::default() }
    }

    /// A token of its own for each of the places.
    pub fn tokens(&self, places: &[Place]) -> impl Iterator<Item = EdgeId> {
        places.iter().enumerate().map(|(at, &place)| {
            self.token(place, places[..at].iter().filter(|&&it| it == place).count())
        })
    }

    /// All that the answers so far depend on.
    pub fn into_lookups(self) -> Vec<Lookup> {
        self.lookups.into_inner()
    }

    fn token(&self, place: Place, nth: usize) -> EdgeId {
        if nth == 0 {
            return place;
        }
        let (twin, _) = self.twins.borrow_mut().insert_full((place, nth));
        self.net.places.store.next_id() + twin as EdgeId
    }
}

impl Host for Marking<'_> {
    fn candidates(
        &self,
        label: Label,
        given: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = EdgeId> {
        let mut wanted =
            Edge { label, terms: std::iter::repeat_n(Term::ANY, label.arity()).collect() };
        given.for_each(|(at, term)| wanted.terms[at] = term);
        let store = &self.net.places.store;
        let places = store.narrowed(label, known(&wanted));
        let is_uncertain = |place| {
            self.net.site(place).is_uncertain
                && known(&wanted).all(|(at, it)| store.terms(place)[at] == it)
        };
        if self.net.book.may_change(label, self.net.level)
            || store.narrowed(label, known(&wanted)).any(is_uncertain)
        {
            self.lookups.borrow_mut().push(Lookup::Fitting(wanted));
        }
        places.flat_map(move |place| {
            (0..self.net.site(place).tokens as usize).map(move |nth| self.token(place, nth))
        })
    }

    fn terms(&self, edge: EdgeId) -> impl AsRef<[Term]> {
        let store = &self.net.places.store;
        let twin = edge.checked_sub(store.next_id());
        store.terms(twin.map_or(edge, |twin| self.twins.borrow()[twin as usize].0))
    }
}
