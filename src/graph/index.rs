//! Finds the ring of the edges that have a certain term in a certain column.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{EdgeId, Term};

/// A circular list of edges, oldest first.
#[derive(Clone, Copy, Default)]
pub struct Ring {
    pub oldest: EdgeId,
    pub len: u32,
}

/// A column, and a term in it.
pub type Key = (u32, Term);

/// Nodes are numbered as they appear and are mostly used soon after, so a short list for each
/// stays in the cache where one large hash table would not.
#[derive(Clone, Default)]
pub struct Index {
    /// By node: its first block.
    heads: Vec<Block>,
    further: Vec<Block>,
    /// For values, and for the nodes past `heads`.
    hashed: FxHashMap<Key, Ring>,
}

/// Some of a node's rings, each with its column. An empty ring is free for any column.
#[derive(Clone, Copy)]
struct Block {
    slots: [(u32, Ring); 3],
    /// Into [`Index::further`], or past its end.
    next: u32,
}

const EMPTY: Block = Block { slots: [(0, Ring { oldest: 0, len: 0 }); 3], next: u32::MAX };

impl Index {
    pub fn node_count(&self) -> usize {
        self.heads.len()
    }

    /// None of the new nodes may have a ring yet.
    pub fn grow(&mut self, node_count: usize) {
        self.heads.resize(node_count, EMPTY);
    }

    pub fn add_node(&mut self) -> Term {
        self.heads.push(EMPTY);
        Term::node(self.heads.len() as u32 - 1)
    }

    pub fn clear(&mut self) {
        self.heads.clear();
        self.further.clear();
        self.hashed.clear();
    }

    #[inline]
    pub fn get(&self, key @ (column, term): Key) -> Ring {
        let Some(node) = self.listed(term) else {
            return self.hashed.get(&key).copied().unwrap_or_default();
        };
        let mut block = &self.heads[node];
        loop {
            if let Some(slot) = block.slot_of(column) {
                return block.slots[slot].1;
            }
            let Some(next) = self.further.get(block.next as usize) else { return Ring::default() };
            block = next;
        }
    }

    #[inline]
    pub fn update(&mut self, key @ (column, term): Key, change: impl FnOnce(&mut Ring)) {
        if let Some(node) = self.listed(term) {
            return change(self.claim(node, column));
        }
        match self.hashed.entry(key) {
            Entry::Vacant(entry) => change(entry.insert(Ring::default())),
            Entry::Occupied(mut entry) => {
                change(entry.get_mut());
                if entry.get().len == 0 {
                    entry.remove();
                }
            }
        }
    }

    fn listed(&self, term: Term) -> Option<usize> {
        term.as_node().map(|node| node as usize).filter(|&node| node < self.heads.len())
    }

    /// The column's own ring, or else a free or a new one.
    #[inline]
    fn claim(&mut self, node: usize, column: u32) -> &mut Ring {
        // A block is `None` for the node's first, or else its place in `further`.
        let (mut at, mut block, mut free) = (None, &self.heads[node], None);
        let (at, slot) = loop {
            if let Some(slot) = block.slot_of(column) {
                break (at, slot);
            }
            free = free.or_else(|| Some((at, block.slots.iter().position(|it| it.1.len == 0)?)));
            match self.further.get(block.next as usize) {
                Some(next) => (at, block) = (Some(block.next as usize), next),
                None => break free.unwrap_or_else(|| (Some(self.add_block(node)), 0)),
            }
        };
        let block = at.map_or(&mut self.heads[node], |at| &mut self.further[at]);
        block.slots[slot].0 = column;
        &mut block.slots[slot].1
    }

    fn add_block(&mut self, node: usize) -> usize {
        let next = std::mem::replace(&mut self.heads[node].next, self.further.len() as u32);
        self.further.push(Block { next, ..EMPTY });
        self.further.len() - 1
    }
}

impl Block {
    #[inline]
    fn slot_of(&self, column: u32) -> Option<usize> {
        self.slots.iter().position(|(own, ring)| *own == column && ring.len > 0)
    }
}
