//! The rules, and pairs of rules, that are common among failing tests and rare among passing ones.

use bitvec::prelude::*;
use indexmap::IndexMap;
use itertools::Itertools;

use super::judging::{Trial, Verdict};

pub struct Suspect<'a> {
    /// One or two.
    pub rules: Vec<&'a str>,
    /// The numbers of tests that use them.
    pub failing: usize,
    pub passing: usize,
    /// Ochiai's measure, which is 1 if they are in every failing test and in no other.
    pub score: f64,
}

/// The best first. A pair is listed only if it does better than each of its rules.
pub fn suspects<'a>(trials: &[Trial<'a>]) -> Vec<Suspect<'a>> {
    let decided = trials.iter().filter(|it| !matches!(it.verdict, Verdict::Inconclusive(_)));
    let (failed, passed): (Vec<_>, Vec<_>) = decided.partition(|it| it.failure().is_some());
    if passed.is_empty() {
        return Vec::new();
    }
    // For each rule, the tests that use it, with the failing ones first.
    let mut users: IndexMap<&str, BitVec> = IndexMap::new();
    for (nth, trial) in failed.iter().chain(&passed).enumerate() {
        for rule in trial.case.translating.iter().chain(&trial.case.generating) {
            let none = || bitvec![0; failed.len() + passed.len()];
            users.entry(rule).or_insert_with(none).set(nth, true);
        }
    }
    users.retain(|_, tests| tests[..failed.len()].any());
    let suspect = |rules, tests: &BitSlice| {
        let (failing, all) = (tests[..failed.len()].count_ones(), tests.count_ones());
        let score = failing as f64 / ((failed.len() * all.max(1)) as f64).sqrt();
        Suspect { rules, failing, passing: all - failing, score }
    };
    let mut found = users.iter().map(|(rule, tests)| suspect(vec![*rule], tests)).collect_vec();
    for [(a, (first, with_first)), (b, (second, with_second))] in
        users.iter().enumerate().array_combinations()
    {
        let pair = suspect(vec![*first, *second], &(with_first.clone() & with_second));
        if pair.score > found[a].score.max(found[b].score) {
            found.push(pair);
        }
    }
    found.sort_by(|a, b| b.score.total_cmp(&a.score));
    found
}
