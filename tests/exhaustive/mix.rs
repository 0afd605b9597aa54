//! Counts the kinds of cases, so that a property cannot pass on trivial ones alone.

use std::collections::BTreeMap;

/// Shares of fewer cases are left to chance, as when one seed is tried again.
const TELLING_TOTAL: usize = 100;

#[derive(Default)]
pub struct Mix {
    total: usize,
    counts: BTreeMap<String, usize>,
}

impl Mix {
    /// Counts one case, which may be of several kinds.
    pub fn add(&mut self, kinds: impl IntoIterator<Item = impl Into<String>>) {
        self.total += 1;
        for kind in kinds {
            *self.counts.entry(kind.into()).or_default() += 1;
        }
    }

    #[track_caller]
    pub fn require(&self, kind: &str, least_percent: usize) {
        let count = self.counts.get(kind).copied().unwrap_or(0);
        println!("{kind}: {count} of {}", self.total);
        assert!(
            self.total < TELLING_TOTAL || 100 * count >= least_percent * self.total,
            "`{kind}` is under {least_percent}% of {}: {:#?}",
            self.total,
            self.counts
        );
    }

    /// For a kind that is too rare to be given a share.
    #[track_caller]
    pub fn require_cases(&self, kind: &str, least: usize) {
        let count = self.counts.get(kind).copied().unwrap_or(0);
        println!("{kind}: {count}");
        assert!(
            self.total < TELLING_TOTAL * least || count >= least,
            "`{kind}` has under {least} cases: {:#?}",
            self.counts
        );
    }
}
