//! Sets of labels of which every graph holds at most one edge, or at least one.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::grammar::{Atom, Rule};
use crate::graph::Label;
use crate::rewrite::Rulebook;

/// Labels of which no graph holds more than one edge in all, such as the `At`, `Eval` and `Done` of
/// an emitter.
pub type Token = IndexSet<Label, FxBuildHasher>;

/// For the search for one token.
const MAX_TRIES: usize = 300;

/// A token that has these labels, if one is found.
pub fn token_with(book: &Rulebook, labels: &[Label]) -> Option<Token> {
    let mut token = labels.iter().copied().collect();
    close(book, &mut token, &mut { MAX_TRIES }).then_some(token)
}

/// Whether every graph holds an edge of this label during a phase: each rule that takes one, or a
/// nonterminal that stands in for one, makes another.
pub fn is_always_there(book: &Rulebook, label: Label, phase: usize) -> bool {
    let stand_ins = book.grammar.nonterminals.iter().map(|it| it.label);
    let mut labels: IndexSet<Label, FxBuildHasher> = stand_ins.chain([label]).collect();
    while let Some(lost) = labels.iter().position(|&own| {
        let mut takers = book.taking(own, 0..if own == label { phase + 1 } else { 1 });
        takers.any(|it| {
            let rule = &book[it.rule].rule;
            !within(&rule.make, &labels).any(|made| rule.level == 0 || made.label == label)
        })
    }) {
        labels.swap_remove_index(lost);
    }
    let mut starts = book.grammar.starts.iter();
    labels.contains(&label)
        && starts.all(|it| it.graph.edges.iter().any(|edge| labels.contains(&edge.label)))
}

pub fn within<'a>(atoms: &'a [Atom], token: &Token) -> impl Iterator<Item = &'a Atom> {
    atoms.iter().filter(|atom| token.contains(&atom.label))
}

/// Adds labels until no rule makes more of the token than it takes.
fn close(book: &Rulebook, token: &mut Token, tries: &mut usize) -> bool {
    let starts = book.grammar.starts.iter();
    let at_start =
        starts.map(|it| it.graph.edges.iter().filter(|it| token.contains(&it.label)).count());
    let makers = token.iter().flat_map(|&label| book.making(label, 0..usize::MAX));
    let surplus =
        |rule: &&Rule| within(&rule.make, token).count() > within(rule.take(), token).count();
    if at_start.max() > Some(1) || *tries == 0 {
        return false;
    }
    *tries -= 1;
    let unbalanced = makers.map(|it| &book[it.rule].rule).filter(surplus);
    let Some(rule) = unbalanced.min_by_key(|rule| rule.taken) else { return true };
    // An edge from an earlier level is more likely the data that the token walks over.
    let older = |label: &Label| book.making(*label, 0..rule.level).len();
    rule.take().iter().map(|atom| atom.label).sorted_by_key(older).any(|label| {
        let size = token.len();
        let closes = token.insert(label) && close(book, token, tries);
        token.truncate(if closes { usize::MAX } else { size });
        closes
    })
}
