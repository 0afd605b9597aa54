//! Few tests for many goals, each forced where a way is found.
//!
//! Each clause gets a *donor*: a small input that meets it. A test begins as one donor and takes in
//! parts of others, for as long as more goals gain by that. The solver then confirms it.

mod climb;
mod combining;
mod donors;
mod drafts;
mod selection;
mod standing;
mod wishes;

use std::cmp::Reverse;
use std::hash::BuildHasher;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::attempt::complete_whole;
use super::subject::Subject;
use super::{Forced, Run, Settings};
use crate::budget::Budget;
use crate::explore::Workshop;
use crate::grammar::ClauseId;
use climb::Climb;
use donors::Donors;
pub use donors::{Finds, WORK_TO_FORCE};
use drafts::{Draft, Drafter};
pub use selection::Choice;
use standing::Standing;
use wishes::Wishes;

pub struct Pack<'a> {
    subject: &'a Subject<'a>,
    settings: Settings,
    /// It holds no work, only the time that there is.
    resources: Budget,
    /// The same for judging a finished test, which has a little longer.
    grace: Budget,
    wishes: Wishes<'a>,
    donors: Donors,
    pub tests: Vec<Packed>,
    /// The fingerprints of their inputs, where a goal wants several.
    used_up: FxHashSet<u64>,
    /// Whether hoping that all is forced has ever proved wrong.
    is_careful: bool,
    /// Whether the goals that are worked on now need no phase to run.
    is_only_nesting: bool,
    /// What a test for them may grow to.
    test_size: usize,
    /// The most that a harvest has found fitting. It holds for the few goals that are left, too.
    roomy_size: usize,
    /// Tells the searches apart, for their seeds.
    searches: u64,
}

pub struct Packed {
    pub run: Run,
    pub standing: Standing,
    pub size: usize,
    surcharge: usize,
    fingerprint: u64,
}

/// For a test of the usual size.
const WORK_TO_CLIMB: u64 = 4_000_000;
const TEST_SIZE: usize = 30;

impl<'a> Pack<'a> {
    pub fn new(
        subject: &'a Subject<'a>,
        settings: &Settings,
        [resources, grace]: [Budget; 2],
    ) -> Pack<'a> {
        Pack {
            subject,
            settings: settings.clone(),
            resources,
            grace,
            wishes: Wishes::new(&subject.lookout.set, settings),
            donors: Donors::new(subject),
            tests: Vec::new(),
            used_up: FxHashSet::default(),
            is_careful: false,
            is_only_nesting: false,
            test_size: settings.test_size.unwrap_or(TEST_SIZE),
            roomy_size: TEST_SIZE,
            searches: 0,
        }
    }

    /// Takes tests that exist already. A goal that one of them allows looks for no better one.
    pub fn keep(&mut self, runs: Vec<Run>) {
        let tests: Vec<_> = runs.into_par_iter().map(|run| self.judged(run)).collect();
        for test in tests {
            self.subject
                .lookout
                .set
                .met_by(&test.standing.met)
                .for_each(|it| self.wishes.resign(it));
            self.add(test);
        }
    }

    /// Makes a test of each goal's own run, if it still wants one. `effort` goes into forcing it.
    pub fn complete(&mut self, witnesses: &[(usize, &Run)], effort: u64) {
        let (set, mut taken) = (&self.subject.lookout.set, FxHashMap::default());
        self.wishes.work_on(witnesses.iter().map(|&(goal, _)| goal));
        let by_size = witnesses
            .iter()
            .sorted_by_key(|(_, run)| Reverse(run.trace.size(self.subject.lookout.book)));
        for &(goal, run) in by_size {
            let (surcharge, is_counterexample) =
                (run.trace.surcharge(self.subject.lookout.book), self.is_counterexample(goal));
            let wants_run = |pack: &Self| {
                pack.wishes.wants_test(goal) || pack.wishes.pays_more(goal, surcharge)
            };
            if !self.settings.smallest && !is_counterexample && !wants_run(self) {
                continue;
            }
            self.searches += 1;
            let clauses = set.clauses_of(goal).collect_vec();
            // It costs no solving, and the selection drops it if it is not needed.
            let mut take_run = |pack: &mut Self| {
                let test = *taken.entry(&run.trace).or_insert_with(|| {
                    pack.add(pack.judged(run.clone()));
                    pack.tests.len() - 1
                });
                pack.tests[test].standing.forces(clauses.iter().copied())
            };
            if is_counterexample {
                take_run(self);
                continue;
            }
            let stays_small = self.settings.smallest || witnesses.len() == 1;
            if !(stays_small && take_run(self) == Forced::Yes) && self.has_time() {
                self.serve(goal, run, &clauses, effort);
            }
            self.wishes.resign(goal);
            if wants_run(self) {
                take_run(self);
            }
        }
    }

    pub fn is_forced(&self, goal: usize) -> bool {
        self.wishes.is_forced(goal) || self.is_counterexample(goal)
    }

    /// Such a test stays small, and counts whether or not it is forced.
    fn is_counterexample(&self, goal: usize) -> bool {
        self.subject.asked[goal].must_not_happen
    }

    fn serve(&mut self, goal: usize, run: &Run, clauses: &[ClauseId], effort: u64) {
        let (mut drafter, mut budget) =
            (self.drafter(run.trace.start, 0), self.resources.with_work(effort));
        let mut draft = drafter.adopt(&run.trace, clauses, &mut budget);
        let is_forced = self.wishes.is_forced(goal) && !self.settings.smallest;
        if !is_forced && (self.wishes.wants_forcing(goal) || self.settings.smallest) {
            draft = drafter.judge(draft, &mut budget);
            if !draft.forces(clauses) {
                let forcing =
                    drafter.force(&draft, clauses, self.size_to_force(&draft, effort), &mut budget);
                draft = forcing.unwrap_or(draft);
            }
        }
        if !draft.forces(clauses) {
            self.wishes.resign(goal);
        }
        if self.settings.smallest {
            let forcing = (!draft.is_solved).then(|| self.solved(&draft, clauses)).flatten();
            forcing.into_iter().for_each(|test| self.add(test));
        } else if let Some(test) = self.climb(&draft, clauses, 0) {
            self.offer(test);
        }
    }

    fn size_to_force(&self, allowing: &Draft, effort: u64) -> usize {
        let is_tight =
            self.settings.smallest && (!self.settings.only_forced || effort <= WORK_TO_FORCE);
        let size = allowing.size() + if is_tight { 0 } else { drafts::ROOM_TO_FORCE };
        size.min(self.settings.bounds.generate.unwrap_or(usize::MAX))
    }

    /// The test, and whether hope has proved wrong.
    fn climb(&self, first: &Draft, pinned: &[ClauseId], nth: usize) -> Option<(Packed, bool)> {
        let Settings { bounds, smallest, .. } = self.settings;
        let test_size = self.test_size;
        let work = WORK_TO_CLIMB * (test_size / TEST_SIZE).clamp(1, 8) as u64;
        let max_size = if smallest { first.size() + drafts::ROOM_TO_FORCE } else { test_size };
        let attempt = |is_careful| {
            let mut climb = Climb {
                drafter: self.drafter(first.trace.start, nth as u64),
                wishes: &self.wishes,
                donors: self.donors.specimens(first.trace.start),
                used_up: &self.used_up,
                pinned,
                max_size: max_size.min(bounds.generate.unwrap_or(usize::MAX)),
                is_careful,
            };
            let best = climb.run(first, &mut self.resources.with_work(work));
            let served = self.wishes.served_by(&best.draft.standing);
            let clauses =
                served.flat_map(|goal| self.subject.lookout.set.clauses_of(goal)).unique();
            let test =
                (best.worth > 0).then(|| self.solved(&best.draft, &clauses.collect_vec()))??;
            // Care is dear, and a few goals that were hoped for can go into another test.
            let is_let_down =
                self.wishes.served_by(&test.standing).count() < best.worth - best.worth / 10;
            Some((test, is_let_down))
        };
        match attempt(self.is_careful && !self.wishes.are_urgent)? {
            (_, true) if !self.is_careful => attempt(true).map(|(test, _)| (test, true)),
            made => Some(made),
        }
    }

    fn solved(&self, draft: &Draft, clauses: &[ClauseId]) -> Option<Packed> {
        let Subject { prepared, lookout, .. } = self.subject;
        let goal = lookout.together(clauses.iter().copied());
        let mut trace = lookout.cut_after(&draft.trace, &goal)?;
        if !draft.is_solved {
            trace =
                complete_whole(&prepared.basics, &goal, self.settings.bounds, &trace, &self.grace)?;
        }
        Some(self.judged(Run::finish(lookout.book, trace, &goal, self.settings.max_run_steps)))
    }

    fn judged(&self, run: Run) -> Packed {
        let lookout = &self.subject.lookout;
        let met = lookout.replay(&run.trace, |_| true).expect("a test is legal");
        let standing = Standing::of(lookout, &run.trace, met, &mut self.grace.clone());
        let fingerprint = run.trace.input(lookout.book).fingerprint();
        Packed {
            size: run.trace.size(lookout.book),
            surcharge: run.trace.surcharge(lookout.book),
            run,
            standing,
            fingerprint,
        }
    }

    /// Adds the test if it serves a goal, and returns how many it serves.
    fn offer(&mut self, (test, is_let_down): (Packed, bool)) -> usize {
        self.is_careful |= is_let_down;
        let is_new = !self.used_up.contains(&test.fingerprint);
        let worth = if is_new { self.wishes.served_by(&test.standing).count() } else { 0 };
        if worth > 0 {
            self.add(test);
        }
        worth
    }

    fn add(&mut self, test: Packed) {
        if self.settings.tests_per_goal == 1 || self.used_up.insert(test.fingerprint) {
            self.wishes.grant(&test.standing, test.surcharge);
        }
        self.tests.push(test);
    }

    fn drafter(&self, start: usize, nth: u64) -> Drafter<'a> {
        let seed = FxBuildHasher.hash_one((self.settings.seed, self.searches, nth));
        Drafter {
            shop: Workshop::new(&self.subject.prepared.basics, start, seed),
            lookout: &self.subject.lookout,
            translates: !self.is_only_nesting,
        }
    }

    pub fn has_time(&self) -> bool {
        self.resources.with_work(u64::MAX).spend(1).is_ok()
    }
}
