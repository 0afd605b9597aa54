//! Sets of positions of an edge, by which it can be looked up jointly.

use super::Term;

/// Positions from 64 on are left out, which only makes a lookup less narrow.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Positions(u64);

impl Positions {
    pub fn insert(&mut self, position: usize) {
        self.0 |= bit(position);
    }

    pub fn are_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }
}

/// Some positions, and a hash of the terms in them that does not depend on their order.
#[derive(Default)]
pub(super) struct Digest {
    pub positions: Positions,
    hash: u64,
}

impl Digest {
    pub fn of(positions: Positions, terms: &[Term]) -> Digest {
        let mut digest = Digest::default();
        let chosen = terms.iter().enumerate().filter(|&(at, _)| positions.0 & bit(at) != 0);
        chosen.for_each(|(at, &term)| digest.add(at, term));
        digest
    }

    pub fn add(&mut self, position: usize, term: Term) {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        if bit(position) != 0 {
            self.positions.insert(position);
            let mixed = (u64::from(term.bits()) << 8 | position as u64).wrapping_mul(GOLDEN_RATIO);
            self.hash ^= (mixed ^ mixed >> 32).wrapping_mul(GOLDEN_RATIO);
        }
    }

    /// Stands for the terms in an index. Others may get the same.
    pub fn term(&self) -> Term {
        Term::unknown((self.hash >> 34) as u32)
    }
}

fn bit(position: usize) -> u64 {
    1u64.unbounded_shl(position as u32)
}
