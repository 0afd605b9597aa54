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
    /// By node: its first slot.
    heads: Vec<u32>,
    slots: Vec<Slot>,
    /// For values, and for the nodes past `heads`.
    hashed: FxHashMap<Key, Ring>,
}

#[derive(Clone, Copy)]
struct Slot {
    column: u32,
    ring: Ring,
    next: u32,
}

const NO_SLOT: u32 = u32::MAX;

impl Index {
    pub fn node_count(&self) -> usize {
        self.heads.len()
    }

    /// None of the new nodes may have a ring yet.
    pub fn grow(&mut self, node_count: usize) {
        self.heads.resize(node_count, NO_SLOT);
    }

    pub fn add_node(&mut self) -> Term {
        self.heads.push(NO_SLOT);
        Term::node(self.heads.len() as u32 - 1)
    }

    pub fn clear(&mut self) {
        self.heads.clear();
        self.slots.clear();
        self.hashed.clear();
    }

    #[inline]
    pub fn get(&self, key @ (column, term): Key) -> Ring {
        let Some(node) = self.listed(term) else {
            return self.hashed.get(&key).copied().unwrap_or_default();
        };
        let slot = self.slots_of(node).find(|(_, slot)| slot.column == column);
        slot.map(|(_, slot)| slot.ring).unwrap_or_default()
    }

    #[inline]
    pub fn update(&mut self, key @ (column, term): Key, change: impl FnOnce(&mut Ring)) {
        if let Some(node) = self.listed(term) {
            let slot = self.claim_slot(node, column);
            return change(&mut self.slots[slot].ring);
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

    fn slots_of(&self, node: usize) -> impl Iterator<Item = (usize, &Slot)> {
        let mut next = self.heads[node];
        std::iter::from_fn(move || {
            let (at, slot) = (next as usize, self.slots.get(next as usize)?);
            next = slot.next;
            Some((at, slot))
        })
    }

    /// The column's own slot, or else an empty or a new one.
    #[inline]
    fn claim_slot(&mut self, node: usize, column: u32) -> usize {
        let mut empty = None;
        for (at, slot) in self.slots_of(node) {
            if slot.column == column {
                return at;
            } else if slot.ring.len == 0 {
                empty = Some(at);
            }
        }
        if let Some(at) = empty {
            self.slots[at].column = column;
            return at;
        }
        let next = std::mem::replace(&mut self.heads[node], self.slots.len() as u32);
        self.slots.push(Slot { column, ring: Ring::default(), next });
        self.slots.len() - 1
    }
}
