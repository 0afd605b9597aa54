//! The edges on each node of a store, whatever their labels and positions.

use super::{EdgeId, Store, Term};

/// It catches up only when it is asked, so a store that is never asked about pays nothing.
#[derive(Clone, Default)]
pub struct Incidence {
    /// By node: its first entry.
    heads: Vec<u32>,
    /// Each with the next one of its node.
    entries: Vec<(EdgeId, u32)>,
    known_edges: EdgeId,
}

const END: u32 = u32::MAX;

impl Incidence {
    pub fn clear(&mut self) {
        self.heads.clear();
        self.entries.clear();
        self.known_edges = 0;
    }

    /// Those that are present. One that holds the node twice stands twice.
    pub fn holders(&mut self, store: &Store, node: Term) -> Vec<EdgeId> {
        self.catch_up(store);
        let Some(node) = node.as_node() else { return Vec::new() };
        // The entries of edges that have gone are unlinked on the way.
        let (mut holders, mut at) =
            (Vec::new(), std::mem::replace(&mut self.heads[node as usize], END));
        while let Some((edge, next)) = self.entries.get_mut(at as usize) {
            let own = std::mem::replace(&mut at, *next);
            if store.contains(*edge) {
                holders.push(*edge);
                *next = std::mem::replace(&mut self.heads[node as usize], own);
            }
        }
        holders
    }

    fn catch_up(&mut self, store: &Store) {
        self.heads.resize(store.node_count(), END);
        let new = std::mem::replace(&mut self.known_edges, store.next_id())..store.next_id();
        for edge in new.filter(|&edge| store.contains(edge)) {
            for node in store.terms(edge).iter().filter_map(|term| term.as_node()) {
                let next =
                    std::mem::replace(&mut self.heads[node as usize], self.entries.len() as u32);
                self.entries.push((edge, next));
            }
        }
    }
}
