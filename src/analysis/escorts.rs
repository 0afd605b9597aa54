//! Counters that travel with a token, in an edge of their own.
//!
//! If every rule that takes or makes `Depth` also takes the token `At`, then the steps that hand
//! `At` on also say which `Depth` each of them sees.

use itertools::Itertools;

use super::tokens::{Token, token_with, within};
use crate::graph::{ByLabel, Label};
use crate::rewrite::Rulebook;

pub struct Escorts(ByLabel<Option<Token>>);

impl Escorts {
    pub fn new(book: &Rulebook) -> Escorts {
        let mut escorts = Escorts(ByLabel::default());
        let mut leading = ByLabel::<bool>::default();
        let renewed = book.grammar.rules.iter().flat_map(|rule| {
            let taken = rule.take().iter().rev().map(|atom| atom.label);
            taken
                .filter(|&label| rule.taken > 1 && rule.make.iter().any(|made| made.label == label))
        });
        for label in renewed.unique() {
            let uses = book
                .taking(label, 0..usize::MAX)
                .chain(book.making(label, 0..usize::MAX).iter().copied());
            let rules = uses.map(|it| &book[it.rule].rule).collect_vec();
            if leading[label] || token_with(book, &[label]).is_none() {
                continue;
            }
            let candidates =
                rules[0].take().iter().filter_map(|atom| token_with(book, &[atom.label]));
            let leader = candidates.into_iter().find(|token| {
                token.iter().all(|&it| it != label && escorts.0[it].is_none())
                    && rules.iter().all(|rule| within(rule.take(), token).next().is_some())
            });
            leader.iter().flatten().for_each(|&it| leading[it] = true);
            escorts.0[label] = leader;
        }
        escorts
    }

    /// The token that the label's one edge travels with.
    pub fn leader_of(&self, label: Label) -> Option<&Token> {
        self.0[label].as_ref()
    }
}
