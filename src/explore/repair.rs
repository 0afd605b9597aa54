//! Goes back where a derivation has left a nonterminal that no rule can take.

use itertools::Itertools;

use super::builder::Builder;
use super::derivation::Derivation;
use super::mutation::Mutation;
use crate::graph::{Edge, EdgeId};

impl Builder<'_, '_> {
    /// Copies a derivation that left an edge which no rule can take, with a change that may help:
    /// another step where the edge came from, or one further up that makes what its rules read.
    pub fn repair(&mut self, failed: &Derivation, edge: EdgeId, Edge { label, terms }: Edge) {
        let book = self.basics.book;
        let above =
            failed.makers[edge as usize].into_iter().flat_map(|it| failed.upward(it)).collect_vec();
        // A step that only passes the edge on is not to blame for it.
        let origin = above.iter().position(|&step| failed.label(step) != Some(label)).unwrap_or(0);
        let Some(&culprit) = above.get(origin) else {
            return self.vary(failed, 0, Mutation::Insert);
        };
        let read = book.taking(label, 0..1).flat_map(|taker| book.read_labels(taker.rule));
        let suppliers: Vec<_> = read.flat_map(|label| book.making(label, 0..1)).collect();
        let (site, mutation) = match (self.random.u8(..4), self.random.choice(suppliers)) {
            (0, _) => (culprit, Mutation::Cut),
            (1 | 2, Some(supplier)) => {
                let rule = &book[supplier.rule].rule;
                let anchor =
                    book.anchor_atom(supplier.rule).map(|atom| rule.left.atoms[atom].label);
                let sites = above.iter().copied().filter(|&step| failed.label(step) == anchor);
                match self.random.choice(sites.collect::<Vec<_>>()).filter(|_| anchor.is_some()) {
                    Some(site) => {
                        self.wanted = terms;
                        (site, Mutation::WrapIn(supplier.rule))
                    }
                    None => (culprit, Mutation::Insert),
                }
            }
            _ => (culprit, Mutation::Rematch),
        };
        self.vary(failed, site, mutation);
    }
}
