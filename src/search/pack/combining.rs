//! Makes test after test from the donors, each serving as many of the remaining goals as it can.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;

use super::Pack;
use crate::grammar::ClauseId;

/// Tests are made side by side only if each has this many times its worth to choose from.
const ROOM_FOR_EACH: usize = 30;
const MAX_BATCH: usize = 8;
/// A small design depends much on luck, so it is made again for as long as this many tests suffice.
const TESTS_FOR_RETRIES: usize = 150;

impl Pack<'_> {
    /// For those of the goals whose clauses all have donors.
    pub fn combine(&mut self, goals: &[usize]) {
        let (set, by_force) = (&self.subject.lookout.set, self.settings.only_forced);
        let has_donors =
            |&goal: &usize| set.clauses_of(goal).all(|it| self.donors.serves(it, by_force));
        let goals = goals.iter().copied().filter(has_donors).collect_vec();
        self.wishes.work_on(goals.iter().copied());
        let (first, before) = (self.tests.len(), self.wishes.clone());
        let served = self.greedily();
        let mut best = (served, self.tests.split_off(first), self.wishes.clone());
        let is_design = self.settings.tests_per_goal == 1
            && goals.iter().any(|&it| set.clauses_of(it).len() > 1);
        for _ in 1..if is_design && best.1.len() > 2 {
            TESTS_FOR_RETRIES / best.1.len().max(10)
        } else {
            0
        } {
            self.wishes = before.clone();
            let (served, tests) = (self.greedily(), self.tests.split_off(first));
            if served >= best.0 && tests.len() < best.1.len() {
                best = (served, tests, self.wishes.clone());
            }
        }
        self.tests.extend(best.1);
        self.wishes = best.2;
    }

    /// Returns how many goals were served.
    fn greedily(&mut self) -> usize {
        let (mut seeds, mut batch, mut served) = (self.donors.clauses().collect_vec(), 1, 0);
        loop {
            seeds.retain(|&clause| self.wishes.demand(clause) > 0);
            if seeds.is_empty() || !self.has_time() {
                return served;
            }
            // What is large or rare finds no place in another's test, so it goes first.
            seeds.sort_by_key(|&it| {
                Reverse((self.donors.get(it).size(), self.wishes.demand(it), it))
            });
            let climb = |(nth, &clause): (usize, &ClauseId)| {
                self.climb(self.donors.get(clause), &[clause], nth)
            };
            let tests: Vec<_> =
                seeds[..batch.min(seeds.len())].par_iter().enumerate().map(climb).collect();
            let worths =
                tests.into_iter().map(|test| test.map_or(0, |it| self.offer(it))).collect_vec();
            let mut fruitless = worths.iter().map(|&worth| worth == 0);
            seeds.retain(|_| fruitless.next() != Some(true));
            let worth: usize = worths.iter().sum();
            let demand: usize = seeds.iter().map(|&it| self.wishes.demand(it)).sum();
            batch = (demand / (worth / worths.len() + 1) / ROOM_FOR_EACH).clamp(1, MAX_BATCH);
            served += worth;
            self.searches += 1;
        }
    }
}
