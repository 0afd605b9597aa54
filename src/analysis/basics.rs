//! The little that is known of a grammar as it is written, with its actions and predicates.

use super::{Closing, Constants};
use crate::rewrite::Rulebook;

pub struct Basics<'b> {
    pub book: &'b Rulebook<'b>,
    pub closing: Closing,
    pub constants: Constants,
    /// Whether some generating rule takes no nonterminal.
    pub has_free_rules: bool,
}

impl<'b> Basics<'b> {
    pub fn new(book: &'b Rulebook<'b>) -> Basics<'b> {
        Basics {
            book,
            closing: Closing::new(book),
            constants: Constants::of(book.grammar),
            has_free_rules: book.free_rules().next().is_some(),
        }
    }
}
