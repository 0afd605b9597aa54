//! What patterns are matched in.

use super::{Flow, Frame};
use crate::grammar::{Condition, Expr};
use crate::graph::{Edge, EdgeId, Label, Store, Term};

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

    /// The terms for which a predicate holds, among those that fit the call.
    fn each_answer(
        &self,
        _call: Edge,
        _: &mut Frame,
        _found: &mut dyn FnMut(&[Term], &mut Frame) -> Flow,
    ) -> Flow {
        unreachable!("a matcher asks its host through `Deriving`")
    }

    /// A predicate has looked at the edges of a label, or at those with a term in a position.
    fn note_lookup(&self, _: Label, _key: Option<(usize, Term)>) {}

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
