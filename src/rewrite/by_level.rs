//! A list that is sorted by level.

use std::ops::Range;

pub struct ByLevel<T> {
    items: Vec<T>,
    /// Where each level begins, up to the last one that has an item.
    starts: Vec<usize>,
}

impl<T> Default for ByLevel<T> {
    fn default() -> Self {
        ByLevel { items: Vec::new(), starts: Vec::new() }
    }
}

impl<T> ByLevel<T> {
    pub fn push(&mut self, level: usize, item: T) {
        self.starts.resize(level + 1, self.items.len());
        self.items.push(item);
    }

    #[inline]
    pub fn within(&self, levels: Range<usize>) -> &[T] {
        let start = |level: usize| self.starts.get(level).copied().unwrap_or(self.items.len());
        self.items.get(start(levels.start)..start(levels.end)).unwrap_or_default()
    }
}
