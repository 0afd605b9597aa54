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

/// Some of a node's rings, each with its column. An empty ring is free for any column, but no
/// column stands twice among a node's blocks.
#[derive(Clone, Copy)]
struct Block {
    columns: [u32; SLOTS],
    rings: [Ring; SLOTS],
    /// Into [`Index::further`], or past its end.
    next: u32,
}

const SLOTS: usize = 3;
/// No label has so many positions, and joint columns are never those of nodes.
const NO_COLUMN: u32 = u32::MAX;
const EMPTY: Block = Block {
    columns: [NO_COLUMN; SLOTS],
    rings: [Ring { oldest: 0, len: 0 }; SLOTS],
    next: u32::MAX,
};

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
                return block.rings[slot];
            }
            let Some(next) = self.further.get(block.next as usize) else { return Ring::default() };
            block = next;
        }
    }

    #[inline(always)]
    pub fn update(&mut self, key @ (column, term): Key, change: impl FnOnce(&mut Ring)) {
        match self.listed(term) {
            Some(node) => change(self.claim(node, column)),
            None => self.update_hashed(key, change),
        }
    }

    #[inline(never)]
    fn update_hashed(&mut self, key: Key, change: impl FnOnce(&mut Ring)) {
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

    #[inline]
    fn listed(&self, term: Term) -> Option<usize> {
        term.as_node().map(|node| node as usize).filter(|&node| node < self.heads.len())
    }

    /// The column's own ring, or else a free or a new one.
    #[inline(always)]
    fn claim(&mut self, node: usize, column: u32) -> &mut Ring {
        let head = &self.heads[node];
        let free = || head.free_slot().filter(|_| head.next == EMPTY.next);
        match head.slot_of(column).or_else(free) {
            Some(slot) => self.heads[node].claim(slot, column),
            None => self.claim_in_any_block(node, column),
        }
    }

    #[inline(never)]
    fn claim_in_any_block(&mut self, node: usize, column: u32) -> &mut Ring {
        // A block is `None` for the node's first, or else its place in `further`.
        let (mut at, mut block, mut free) = (None, &self.heads[node], None);
        let (at, slot) = loop {
            if let Some(slot) = block.slot_of(column) {
                break (at, slot);
            }
            free = free.or_else(|| Some((at, block.free_slot()?)));
            match self.further.get(block.next as usize) {
                Some(next) => (at, block) = (Some(block.next as usize), next),
                None => break free.unwrap_or_else(|| (Some(self.add_block(node)), 0)),
            }
        };
        at.map_or(&mut self.heads[node], |at| &mut self.further[at]).claim(slot, column)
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
        first_where(self.columns.map(|own| own == column))
    }

    #[inline]
    fn free_slot(&self) -> Option<usize> {
        first_where(self.rings.map(|ring| ring.len == 0))
    }

    #[inline]
    fn claim(&mut self, slot: usize, column: u32) -> &mut Ring {
        self.columns[slot] = column;
        &mut self.rings[slot]
    }
}

/// With no branch for each slot, as those cannot be predicted.
#[inline]
fn first_where(holds: [bool; SLOTS]) -> Option<usize> {
    let bits = (0..SLOTS).fold(0, |bits, slot| bits | u32::from(holds[slot]) << slot);
    Some(bits.trailing_zeros() as usize).filter(|&slot| slot < SLOTS)
}
