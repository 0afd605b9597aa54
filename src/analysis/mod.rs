//! What can be said about a grammar without searching.

mod abstraction;
mod basics;
mod closing;
mod constants;
mod cursors;
mod dependencies;
mod escorts;
mod facts;
mod floor;
mod frozen;
mod gates;
mod keys;
mod lineages;
mod loose;
mod nesting;
mod ranges;
mod relaxed;
mod saturation;
mod sharing;
mod sorts;
mod tokens;
mod traffic;

pub use basics::Basics;
pub use closing::Closing;
pub use constants::Constants;
pub use cursors::Cursors;
pub use dependencies::{fed_by, links_from, may_reach};
pub use escorts::Escorts;
pub use facts::{Cost, Estimate, Facts, step_cost};
pub use floor::Floor;
pub use frozen::Frozen;
pub use gates::Gates;
pub use keys::Keys;
pub use nesting::Nesting;
pub use ranges::Ranges;
pub use relaxed::{Twins, merges_of, relaxed};
pub use sorts::Sorts;
pub use tokens::{is_always_there, token_with};

use std::sync::{OnceLock, RwLock};

use rustc_hash::FxHashMap;

use crate::graph::Label;
use crate::rewrite::Rulebook;
use sharing::Sharing;

/// The analyses that hold for all start graphs and every effort. The grammar must be [`relaxed`].
pub struct Analysis<'b> {
    pub book: &'b Rulebook<'b>,
    pub closing: Closing,
    pub constants: Constants,
    pub sorts: Sorts,
    pub cursors: Cursors,
    pub gates: Gates,
    pub escorts: Escorts,
    pub keys: Keys,
    pub ranges: Ranges,

    sharing: OnceLock<Sharing>,
    exclusions: RwLock<FxHashMap<[Label; 2], bool>>,
}

impl<'b> Analysis<'b> {
    pub fn new(book: &'b Rulebook<'b>) -> Analysis<'b> {
        let ranges = Ranges::new(book.grammar);
        let constants = Constants::of(book.grammar);
        Analysis {
            book,
            closing: Closing::new(book),
            sorts: Sorts::new(book, &ranges),
            ranges,
            constants,
            cursors: Cursors::new(book),
            gates: Gates::new(book),
            escorts: Escorts::new(book),
            keys: Keys::new(book),

            sharing: OnceLock::new(),
            exclusions: RwLock::default(),
        }
    }

    /// True only if no graph holds an edge of each label, or two edges if the labels are one.
    pub fn excludes(&self, a: Label, b: Label) -> bool {
        let known = self.exclusions.read().expect("no thread has panicked").get(&[a, b]).copied();
        known.unwrap_or_else(|| {
            let excludes = token_with(self.book, &[a, b]).is_some();
            self.exclusions.write().expect("no thread has panicked").insert([a, b], excludes);
            excludes
        })
    }

    /// Most searches never ask for it.
    pub fn sharing(&self) -> &Sharing {
        self.sharing.get_or_init(|| Sharing::new(self.book.grammar))
    }
}
