//! What patterns are matched in.

use crate::grammar::{Condition, Expr};
use crate::graph::{EdgeId, Label, Store, Term};

/// Edges to match in: a graph, the places of a net, a plan, or abstract facts.
pub trait Host {
    /// Whether each atom needs an edge of its own.
    const INJECTIVE: bool = true;

    /// A superset of the edges of `label` that have the given terms in the given positions.
    fn candidates(
        &self,
        label: Label,
        known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = EdgeId>;

    fn terms(&self, edge: EdgeId) -> impl AsRef<[Term]>;

    fn holds(&self, condition: &Condition, binding: &[Term]) -> bool {
        condition.holds(binding)
    }

    /// Whether a term that the rule computes has a value.
    fn defines(&self, term: &Expr, binding: &[Term]) -> bool {
        term.evaluate(binding).is_some()
    }
}

impl Host for Store {
    #[inline]
    fn candidates(
        &self,
        label: Label,
        known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = EdgeId> {
        self.narrowed(label, known)
    }

    #[inline]
    fn terms(&self, edge: EdgeId) -> impl AsRef<[Term]> {
        Store::terms(self, edge)
    }
}

/// The edges of a store up to one of them.
pub struct UpTo<'a> {
    pub store: &'a Store,
    pub newest: EdgeId,
}

impl Host for UpTo<'_> {
    fn candidates(
        &self,
        label: Label,
        known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = EdgeId> {
        self.store.narrowed(label, known).take_while(|&edge| edge <= self.newest)
    }

    fn terms(&self, edge: EdgeId) -> impl AsRef<[Term]> {
        self.store.terms(edge)
    }
}
