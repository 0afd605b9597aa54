//! Finds the heaviest set of strands between two rows that neither cross nor share a cell.

use super::grid::CellId;

#[derive(Default)]
pub struct Bonds {
    /// Each strand's cell, its position in the other row, and the best set that it can extend.
    offers: Vec<(CellId, usize, Set)>,
    /// A Fenwick tree of the best set by its last position.
    best: Vec<Set>,
}

/// A total weight, and the set's last strand in [`Bonds::offers`].
#[derive(Clone, Copy, Default)]
struct Set {
    weight: i64,
    last: Option<usize>,
}

impl Bonds {
    /// Starts over, with so many positions in the other row.
    pub fn reset(&mut self, positions: usize) {
        self.offers.clear();
        self.best.clear();
        self.best.resize(positions, Set::default());
    }

    /// Takes the cells in order, each with the position and weight of its strands.
    pub fn offer(&mut self, cell: CellId, strands: impl Iterator<Item = (usize, i64)> + Clone) {
        let first = self.offers.len();
        for (position, _) in strands.clone() {
            self.offers.push((cell, position, self.best_before(position)));
        }
        for (offer, (mut index, weight)) in (first..).zip(strands) {
            let set = Set { weight: self.offers[offer].2.weight + weight, last: Some(offer) };
            while index < self.best.len() {
                self.best[index] = self.better(self.best[index], set);
                index |= index + 1;
            }
        }
    }

    fn best_before(&self, mut end: usize) -> Set {
        let mut best = Set::default();
        while end > 0 {
            best = self.better(best, self.best[end - 1]);
            end &= end - 1;
        }
        best
    }

    /// Among equals, the one nearer to the start of the rows.
    fn better(&self, a: Set, b: Set) -> Set {
        let key = |set: &Set| (-set.weight, set.last.map(|last| (self.offers[last].1, last)));
        std::cmp::min_by_key(a, b, key)
    }

    /// Each chosen strand as its cell and position.
    pub fn heaviest(&self) -> impl Iterator<Item = (CellId, usize)> {
        let last = self.best_before(self.best.len()).last;
        std::iter::successors(last, |&offer| self.offers[offer].2.last)
            .map(|offer| (self.offers[offer].0, self.offers[offer].1))
    }
}
