//! Notices lookups that no single column serves well, and has the store index them jointly.
//!
//! `I(_, "label", 0, _)` is such a one where many edges hold `"label"` and many others hold `0`.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::Host;
use crate::graph::{EdgeId, Label, Positions, Store, Term};

/// A list up to this length is not worth noting.
const SHORT: usize = 16;
/// The new index costs a pass over the store. Lookups must first waste that much, and this more.
const PATIENCE: usize = 20_000;

/// It pays for the tables of a predicate, too.
const FUEL_PER_NOTE: u64 = 4;

/// A label, with a position and its term unless all edges of the label were looked at.
pub type Lookup = (Label, Option<(usize, Term)>);

#[derive(Clone)]
pub struct Meter {
    /// Those of predicates, until someone takes them.
    pub lookups: RefCell<Vec<Lookup>>,
    /// How many more edges lookups may yield.
    pub fuel: Cell<u64>,
    /// The summed lengths of the long lists that lookups got.
    waste: RefCell<FxHashMap<(Label, Positions), usize>>,
}

impl Default for Meter {
    fn default() -> Meter {
        Meter { lookups: RefCell::default(), fuel: Cell::new(u64::MAX), waste: RefCell::default() }
    }
}

impl Meter {
    pub fn reset(&mut self) {
        self.waste.get_mut().clear();
    }

    pub fn on<'a>(&'a self, store: &'a Store) -> impl Host {
        Metered { meter: self, store }
    }

    #[inline]
    pub fn improve(&mut self, store: &mut Store) {
        let waste = self.waste.get_mut();
        if !waste.is_empty() {
            let bearable = PATIENCE + store.next_id() as usize;
            for ((label, positions), _) in waste.extract_if(|_, waste| *waste > bearable) {
                store.index_jointly(label, positions);
            }
        }
    }

    #[cold]
    fn note(&self, label: Label, positions: Positions, length: usize) {
        *self.waste.borrow_mut().entry((label, positions)).or_default() += length;
    }
}

struct Metered<'a> {
    meter: &'a Meter,
    store: &'a Store,
}

impl Host for Metered<'_> {
    fn candidates(
        &self,
        label: Label,
        known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = EdgeId> {
        let mut positions = Positions::default();
        let edges = self.store.narrowed(label, known.inspect(|&(at, _)| positions.insert(at)));
        if edges.len() > SHORT && positions.are_several() {
            self.meter.note(label, positions, edges.len());
        }
        let fuel = &self.meter.fuel;
        edges.take_while(|_| fuel.replace(fuel.get().saturating_sub(1)) > 0)
    }

    #[inline]
    fn terms(&self, edge: EdgeId) -> impl AsRef<[Term]> {
        self.store.terms(edge)
    }

    fn note_lookup(&self, label: Label, key: Option<(usize, Term)>) {
        self.meter.fuel.update(|fuel| fuel.saturating_sub(FUEL_PER_NOTE));
        self.meter.lookups.borrow_mut().push((label, key));
    }
}
