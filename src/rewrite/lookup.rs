//! A question about the edges outside a rule's patterns.

use crate::graph::{Edge, EdgeId, Incidence, Store, Term};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Lookup {
    /// The edges that hold a node.
    Holders(Term),
    /// Those that fit an edge in which [`Term::ANY`] is open.
    Fitting(Edge),
}

impl Lookup {
    /// A term of each edge that fits, or [`Term::ANY`].
    pub fn key(&self) -> Term {
        match self {
            Lookup::Holders(node) => *node,
            Lookup::Fitting(edge) => known(edge).next().map_or(Term::ANY, |(_, term)| term),
        }
    }

    pub fn fits(&self, store: &Store, id: EdgeId) -> bool {
        let terms = store.terms(id);
        match self {
            Lookup::Holders(node) => terms.contains(node),
            Lookup::Fitting(edge) => {
                edge.label == store.label(id) && known(edge).all(|(at, it)| terms[at] == it)
            }
        }
    }

    pub fn edges(&self, store: &Store, incidence: &mut Incidence) -> Vec<EdgeId> {
        let mut edges = match self {
            Lookup::Fitting(edge) if self.key().as_node().is_none() => {
                store.narrowed(edge.label, known(edge)).collect()
            }
            // A store need not have an index on that position.
            _ => incidence.holders(store, self.key()),
        };
        edges.retain(|&edge| self.fits(store, edge));
        edges
    }
}

pub fn known(edge: &Edge) -> impl Iterator<Item = (usize, Term)> {
    edge.terms.iter().copied().enumerate().filter(|&(_, term)| term != Term::ANY)
}
