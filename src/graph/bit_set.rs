//! A set of small numbers. The interpreter changes some at every step, for which a `BitVec` is too
//! slow.

const BITS: usize = u64::BITS as usize;

/// Two are equal only if they have also grown to the same length.
#[derive(Clone, Default, PartialEq)]
pub struct BitSet(Vec<u64>);

impl BitSet {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub fn insert(&mut self, number: usize) {
        while self.0.len() <= number / BITS {
            self.0.push(0);
        }
        self.0[number / BITS] |= 1 << (number % BITS);
    }

    /// The number must have been inserted at some time.
    #[inline]
    pub fn remove(&mut self, number: usize) {
        self.0[number / BITS] &= !(1 << (number % BITS));
    }

    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.0.get(number / BITS).is_some_and(|word| word & 1 << (number % BITS) != 0)
    }

    /// The least member that is `first` or more.
    #[inline]
    pub fn first_from(&self, first: usize) -> Option<usize> {
        let mut at = first / BITS;
        let mut word = self.0.get(at)? & u64::MAX << (first % BITS);
        while word == 0 {
            at += 1;
            word = *self.0.get(at)?;
        }
        Some(at * BITS + word.trailing_zeros() as usize)
    }

    pub fn unite(&mut self, other: &BitSet) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(own, theirs)| *own |= theirs);
    }

    pub fn intersect(&mut self, other: &BitSet) {
        self.0.truncate(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(own, theirs)| *own &= theirs);
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.iter_from(0)
    }

    #[inline]
    pub fn iter_from(&self, mut next: usize) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.first_from(next).inspect(|found| next = found + 1))
    }
}

impl FromIterator<usize> for BitSet {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> BitSet {
        let mut set = BitSet::default();
        numbers.into_iter().for_each(|number| set.insert(number));
        set
    }
}
