//! Numbers the names in a file, of which there may be millions.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

#[derive(Default)]
pub struct NameSet {
    /// All names, one after the other.
    text: String,
    ends: Vec<usize>,
    slots: HashTable<Slot>,
}

/// It holds the hash, so that the table can grow without a look at any name.
struct Slot {
    hash: u32,
    number: u32,
}

impl NameSet {
    #[inline]
    pub fn number(&mut self, name: &str) -> u32 {
        let (hash, number) = (hash(name), self.ends.len() as u32);
        let is_own = |slot: &Slot| slot.hash == hash && self.get(slot.number as usize) == name;
        if let Some(known) = self.slots.find(tagged(hash), is_own) {
            return known.number;
        }
        self.slots.insert_unique(tagged(hash), Slot { hash, number }, |slot| tagged(slot.hash));
        self.text.push_str(name);
        self.ends.push(self.text.len());
        number
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len()).map(|number| self.get(number))
    }

    #[inline]
    fn get(&self, number: usize) -> &str {
        &self.text[number.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[number]]
    }
}

/// Programs number their names. Those that differ only in the last byte get neighbouring slots,
/// so that ten of them share their misses of the cache.
#[inline]
fn hash(name: &str) -> u32 {
    let (&last, stem) = name.as_bytes().split_last().unwrap_or((&0, &[]));
    (FxBuildHasher.hash_one(stem) as u32).wrapping_add(last.into())
}

/// The table takes the slot from the lowest bits, and a tag from the highest.
#[inline]
fn tagged(hash: u32) -> u64 {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    u64::from(hash.wrapping_mul(GOLDEN_RATIO)) << 32 | u64::from(hash)
}
