//! What can be said about a grammar without searching.

mod abstraction;
mod closing;
mod constants;
mod dependencies;
mod facts;
mod saturation;
mod sorts;

pub use closing::Closing;
pub use constants::Constants;
pub use dependencies::{fed_by, links_from};
pub use facts::{Cost, Estimate, Facts, step_cost};
pub use sorts::Sorts;

use crate::rewrite::Rulebook;

/// The analyses that hold for all start graphs and every effort.
pub struct Analysis<'b> {
    pub book: &'b Rulebook<'b>,
    pub closing: Closing,
    pub constants: Constants,
    pub sorts: Sorts,
}

impl<'b> Analysis<'b> {
    pub fn new(book: &'b Rulebook<'b>) -> Analysis<'b> {
        let constants = Constants::of(book.grammar);
        Analysis { book, closing: Closing::new(book), sorts: Sorts::new(book), constants }
    }
}
