//! The distinct edges that the runs of an input have held.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::chains::{Front, Fronts};
use crate::graph::{EdgeId, Incidence, Label, Store, Term};
use crate::rewrite::Host;

/// An edge together with its fronts. Equal edges are tokens on one place.
pub type Place = EdgeId;

pub struct Places {
    pub store: Store,
    pub incidence: Incidence,
    fronts: Vec<Fronts>,
    /// Each with its hash. It also holds places that the store has lost.
    table: HashTable<(Place, u64)>,
}

impl Places {
    pub fn new(mut store: Store, node_count: usize, room: usize) -> Places {
        (0..node_count).for_each(|_| _ = store.add_node());
        let (fronts, table) = (Vec::with_capacity(room), HashTable::with_capacity(room));
        Places { store, incidence: Incidence::default(), fronts, table }
    }

    pub fn fronts(&self, place: Place) -> &[Front] {
        &self.fronts[place as usize]
    }

    /// The place, and whether it is new.
    pub fn find_or_add(&mut self, label: Label, terms: &[Term], fronts: Fronts) -> (Place, bool) {
        let hash = FxBuildHasher.hash_one((label, terms, &fronts[..]));
        let is_it = |&(place, _): &(Place, u64)| {
            self.store.contains(place)
                && (self.store.label(place), self.store.terms(place)) == (label, terms)
                && self.fronts[place as usize] == fronts
        };
        if let Some(&(place, _)) = self.table.find(hash, is_it) {
            return (place, false);
        }
        let place = self.store.add(label, terms);
        self.fronts.push(fronts);
        self.table.insert_unique(hash, (place, hash), |&(_, hash)| hash);
        (place, true)
    }
}

impl Host for Places {
    /// A place may hold several tokens.
    const INJECTIVE: bool = false;

    #[inline]
    fn candidates(
        &self,
        label: Label,
        known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = EdgeId> {
        self.store.narrowed(label, known)
    }

    #[inline]
    fn terms(&self, edge: EdgeId) -> impl AsRef<[Term]> {
        self.store.terms(edge)
    }
}
