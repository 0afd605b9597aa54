//! Makes test after test from the donors, each serving as many of the remaining goals as it can.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;

use super::drafts::Draft;
use super::{Finds, Pack};
use crate::grammar::ClauseId;

/// Tests are made side by side only if each has this many times its worth to choose from.
const ROOM_FOR_EACH: usize = 100;
const MAX_BATCH: usize = 8;
const GOALS_FOR_LARGER_TESTS: usize = 1000;
const DONORS_IN_A_TEST: usize = 8;
const ROOM_TO_JOIN: usize = 4;
const WORK_TO_ASSEMBLE: u64 = 300_000;
/// A small design depends much on luck, so it is made again for as long as this many tests suffice.
const TESTS_FOR_RETRIES: usize = 150;

impl Pack<'_> {
    /// For those of the goals whose clauses all have donors.
    pub fn combine(&mut self, goals: &[usize]) {
        let (set, by_force) = (&self.subject.lookout.set, self.settings.only_forced);
        let goals = goals.iter().copied().filter(|&it| self.has_donors(it, by_force)).collect_vec();
        self.test_size = self.settings.test_size.unwrap_or_else(|| self.size_for(&goals));
        // A dear rule would spoil a test for the goals that can do without it, so those go first.
        let is_dear = |goal| set.clauses_of(goal).any(|it| self.donors.get(it).surcharge() > 0);
        let is_single = |goal| self.wishes.are_urgent && set.clauses_of(goal).len() == 1;
        let waves = goals.into_iter().into_group_map_by(|&goal| (is_dear(goal), is_single(goal)));
        for (_, goals) in waves.into_iter().sorted() {
            self.nestings_apart(&goals, Pack::combine_alike);
        }
    }

    /// As [`Pack::find_donors`] and then [`Pack::combine`], while the search has more to do. Forcing
    /// is left to the end, but for joint goals that small tests can hold: those are a design.
    pub fn harvest(&mut self, goals: &[usize], finds: &Finds) {
        let set = &self.subject.lookout.set;
        let has_joint_goals = goals.iter().any(|&it| set.clauses_of(it).len() > 1);
        let is_much = goals.len() > GOALS_FOR_LARGER_TESTS;
        self.wishes.are_urgent = (is_much || !has_joint_goals) && !self.settings.only_forced;
        self.find_donors(goals, finds);
        let ready = goals.iter().copied().filter(|&it| self.has_donors(it, false)).collect_vec();
        self.roomy_size = self.size_for(&ready);
        self.wishes.are_urgent &= self.roomy_size > super::TEST_SIZE || !has_joint_goals;
        self.combine(goals);
        self.wishes.are_urgent = false;
    }

    /// Thousands of goals whose donors are large would otherwise need a test each.
    fn size_for(&self, goals: &[usize]) -> usize {
        let goals = goals.iter().copied().filter(|&it| self.wishes.wants_test(it)).collect_vec();
        let clauses = goals.iter().flat_map(|&it| self.subject.lookout.set.clauses_of(it));
        let sizes = clauses.map(|it| self.donors.get(it).size()).sorted_unstable().collect_vec();
        let usual = sizes.get(sizes.len() / 2).filter(|_| goals.len() > GOALS_FOR_LARGER_TESTS);
        self.roomy_size.max(usual.map_or(0, |size| DONORS_IN_A_TEST * size))
    }

    /// They are many, and cheap as long as no phase runs.
    pub(super) fn nestings_apart(
        &mut self,
        goals: &[usize],
        mut work: impl FnMut(&mut Self, &[usize]),
    ) {
        let lookout = &self.subject.lookout;
        let is_nesting =
            |goal: &usize| lookout.set.clauses_of(*goal).all(|it| lookout.is_about_input(it));
        let (nestings, others): (Vec<_>, Vec<_>) = goals.iter().copied().partition(is_nesting);
        for (goals, is_only_nesting) in [(nestings, true), (others, false)] {
            self.is_only_nesting = is_only_nesting;
            if !goals.is_empty() {
                work(self, &goals);
            }
        }
    }

    fn combine_alike(&mut self, goals: &[usize]) {
        let set = &self.subject.lookout.set;
        self.wishes.work_on(goals.iter().copied());
        let (first, before) = (self.tests.len(), self.wishes.clone());
        let served = self.greedily();
        let mut best = (served, self.tests.split_off(first), self.wishes.clone());
        let is_design = self.settings.tests_per_goal == 1
            && goals.iter().any(|&it| set.clauses_of(it).len() > 1);
        let count = best.1.len();
        let is_small = !self.wishes.are_urgent;
        let tries =
            if is_design && is_small && count > 2 { TESTS_FOR_RETRIES / count.max(10) } else { 1 };
        for _ in 1..tries {
            self.wishes = before.clone();
            let (served, tests) = (self.greedily(), self.tests.split_off(first));
            if served >= best.0 && tests.len() < best.1.len() {
                best = (served, tests, self.wishes.clone());
            }
        }
        self.tests.extend(best.1);
        self.wishes = best.2;
    }

    /// Tries for each of these goals to put its donors together, however large that gets.
    pub fn assemble(&mut self, goals: &[usize]) {
        let set = &self.subject.lookout.set;
        let mut waiting = goals.iter().copied();
        while self.has_time() {
            let is_due =
                |&goal: &usize| self.wishes.has_no_test(goal) && self.has_donors(goal, false);
            let batch = waiting.by_ref().filter(is_due).take(MAX_BATCH).collect_vec();
            if batch.is_empty() {
                return;
            }
            let test = |&goal: &usize| {
                let clauses = set.clauses_of(goal).collect_vec();
                self.climb(&self.assembled(&clauses, goal)?, &clauses, goal)
            };
            let tests: Vec<_> = batch.par_iter().with_max_len(1).filter_map(test).collect();
            tests.into_iter().for_each(|test| _ = self.offer(test));
            self.searches += 1;
        }
    }

    fn has_donors(&self, goal: usize, by_force: bool) -> bool {
        self.subject.lookout.set.clauses_of(goal).all(|it| self.donors.serves(it, by_force))
    }

    fn assembled(&self, clauses: &[ClauseId], seed: usize) -> Option<Draft> {
        let donors = || clauses.iter().map(|&it| self.donors.get(it));
        let max_size = donors().map(Draft::size).sum::<usize>() + ROOM_TO_JOIN;
        let max_size = max_size.min(self.settings.bounds.generate.unwrap_or(usize::MAX));
        let mut draft = donors().max_by_key(|it| it.size())?.clone();
        let (start, mut budget) = (draft.trace.start, self.resources.with_work(WORK_TO_ASSEMBLE));
        let mut drafter = self.drafter(start, seed as u64);
        drafter.favour(clauses.iter().copied());
        let count = |draft: &Draft| clauses.iter().filter(|&&it| draft.meets(&[it])).count();
        while let Some(lacking) = clauses.iter().find(|&&it| !draft.meets(&[it])) {
            let change = drafter.shop.transplant(
                &draft.derivation,
                None,
                self.donors.specimens(start).get(lacking)?,
            );
            let next = drafter
                .draft(
                    (&draft.derivation, change),
                    max_size,
                    |it| clauses.contains(&it),
                    &mut budget,
                )
                .ok()?;
            draft = next.filter(|it| count(it) > count(&draft)).unwrap_or(draft);
        }
        Some(draft)
    }

    /// Returns how many goals were served.
    fn greedily(&mut self) -> usize {
        let (mut seeds, mut batch, mut served) = (self.donors.clauses().collect_vec(), 1, 0);
        let least_batch = if self.wishes.are_urgent { MAX_BATCH / 2 } else { 1 };
        loop {
            seeds.retain(|&clause| self.wishes.demand(clause) > 0);
            if seeds.is_empty() || !self.has_time() {
                return served;
            }
            // What is dear, large or rare finds no place in another's test, so it goes first.
            seeds.sort_by_key(|&it| {
                let donor = self.donors.get(it);
                (
                    donor.surcharge() == 0,
                    donor.surcharge(),
                    Reverse((donor.size(), self.wishes.demand(it), it)),
                )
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
            batch =
                (demand / (worth / worths.len() + 1) / ROOM_FOR_EACH).clamp(least_batch, MAX_BATCH);
            served += worth;
            self.searches += 1;
        }
    }
}
