//! Finer sorts, which also tell what a node stems from.
//!
//! A generated node stems from a start node. One that a phase makes stems from the sort of the
//! construct that it translates, so the label after a truth value differs from that after a number.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::sorts::SORT_LIMIT;
use crate::grammar::{Atom, Rule, Var};
use crate::graph::Term;

/// Each finer sort, by its number above [`SORT_LIMIT`].
#[derive(Default)]
pub struct Lineages(IndexSet<Lineage, FxBuildHasher>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Lineage {
    sort: Term,
    stem: Term,
    is_generated: bool,
}

impl Lineages {
    /// For a fresh node of a rule, whose match has these sorts.
    pub fn refine(&mut self, sort: Term, (rule, node): (&Rule, Var), binding: &[Term]) -> Term {
        let is_generated = rule.level == 0;
        let births = || rule.make.iter().filter(|it| it.variables().any(|var| var == node));
        let shared = |atom: &&Atom| {
            atom.variables()
                .filter(|&var| births().any(|it| it.variables().any(|own| own == var)))
                .count()
        };
        // Of two that share as much, the later is more likely the data, and the first its token.
        let nearest = rule.left.atoms.iter().max_by_key(shared).into_iter();
        let mut matched = nearest.chain(&rule.left.atoms).flat_map(Atom::variables);
        let parent = matched.find_map(|var| binding[var].as_node());
        let Some(parent) = parent.filter(|_| sort.as_node().is_some()) else { return sort };
        let stem = match parent.checked_sub(SORT_LIMIT).map(|number| self.0[number as usize]) {
            Some(parent) if parent.is_generated == is_generated => parent.stem,
            _ => Term::node(parent),
        };
        let (number, _) = self.0.insert_full(Lineage { sort, stem, is_generated });
        Term::node(SORT_LIMIT + number as u32)
    }
}
