//! Compares graphs whatever their nodes are called.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Edge, Graph, Term};

impl Graph {
    /// Equal for isomorphic graphs, and for few others. It holds within one process only.
    pub fn fingerprint(&self) -> u64 {
        let mut colours = vec![0; self.nodes.len()];
        self.refine(&mut colours);
        self.edges.iter().map(|edge| edge_colour(edge, &colours)).fold(0, u64::wrapping_add)
    }

    /// Colours each node by the edges that hold it, until that parts no more nodes.
    fn refine(&self, colours: &mut Vec<u64>) {
        let count = |colours: &[u64]| colours.iter().collect::<FxHashSet<_>>().len();
        loop {
            let mut finer = colours.iter().map(mixed).collect::<Vec<_>>();
            for edge in &self.edges {
                let own = edge_colour(edge, colours);
                for (position, node) in edge.terms.iter().enumerate() {
                    let Some(node) = node.as_node().map(|it| it as usize) else { continue };
                    finer[node] = finer[node].wrapping_add(mixed((own, position)));
                }
            }
            if count(&std::mem::replace(colours, finer)) == count(colours) {
                return;
            }
        }
    }
}

fn edge_colour(edge: &Edge, colours: &[u64]) -> u64 {
    let colour = |term: &Term| term.as_node().map_or(Err(*term), |node| Ok(colours[node as usize]));
    edge.terms.iter().fold(mixed(edge.label), |hash, term| mixed((hash, colour(term))))
}

/// Colours are summed, so the hash must not be linear.
fn mixed(value: impl std::hash::Hash) -> u64 {
    let hash = FxBuildHasher.hash_one(value);
    FxBuildHasher.hash_one(hash ^ hash >> 29 ^ 1)
}
