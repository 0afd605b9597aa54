//! Process-wide tables that let labels and values travel as small numbers.
//!
//! The numbers depend on what the process read before, so no result may depend on their order.

use std::hash::Hash;
use std::sync::{LazyLock, PoisonError, RwLock};

use indexmap::{Equivalent, IndexSet};
use rustc_hash::FxBuildHasher;

pub struct Interner<T: 'static>(LazyLock<RwLock<IndexSet<&'static T, FxBuildHasher>>>);

impl<T: Hash + Eq> Interner<T> {
    pub const fn new() -> Self {
        Interner(LazyLock::new(RwLock::default))
    }

    pub fn number(&self, value: T) -> u32 {
        let mut table = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let known = table.get_index_of(&Probe(&value));
        known.unwrap_or_else(|| table.insert_full(Box::leak(Box::new(value))).0) as u32
    }

    pub fn get(&self, number: u32) -> &'static T {
        self.0.read().unwrap_or_else(PoisonError::into_inner)[number as usize]
    }
}

/// Looks up a value that does not live for ever.
#[derive(Hash)]
struct Probe<'a, T>(&'a T);

impl<T: Eq> Equivalent<&'static T> for Probe<'_, T> {
    fn equivalent(&self, key: &&'static T) -> bool {
        self.0 == *key
    }
}
