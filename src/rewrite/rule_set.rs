//! A set of rules. The interpreter changes one at every step, for which a `BitVec` is too slow.

use crate::grammar::RuleId;

const BITS: usize = u64::BITS as usize;

#[derive(Clone, Default)]
pub struct RuleSet(Vec<u64>);

impl RuleSet {
    /// Empties it, and makes room for so many rules.
    pub fn reset(&mut self, rules: usize) {
        self.0.clear();
        self.0.resize(rules.div_ceil(BITS), 0);
    }

    pub fn insert(&mut self, rule: RuleId) {
        self.0[rule / BITS] |= 1 << (rule % BITS);
    }

    pub fn remove(&mut self, rule: RuleId) {
        self.0[rule / BITS] &= !(1 << (rule % BITS));
    }

    pub fn contains(&self, rule: RuleId) -> bool {
        self.0[rule / BITS] & 1 << (rule % BITS) != 0
    }

    /// The least member that is `first` or more.
    pub fn first_from(&self, first: RuleId) -> Option<RuleId> {
        let mut at = first / BITS;
        let mut word = self.0.get(at)? & u64::MAX << (first % BITS);
        while word == 0 {
            at += 1;
            word = *self.0.get(at)?;
        }
        Some(at * BITS + word.trailing_zeros() as usize)
    }
}
