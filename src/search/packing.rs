//! When the search hands its finds over to be packed.

use itertools::Itertools;

use super::Run;
use super::pack::{Finds, WORK_TO_FORCE};
use super::state::Search;

/// Fewer goals of several rules each are better served by the tests that were planned for them.
pub const MANY_GOALS: usize = 16;

impl Search<'_> {
    pub fn keep(&mut self, runs: Vec<Run>) {
        self.pack.keep(runs);
        self.credit_packed(0);
    }

    /// Covers open goals in bulk, with tests that are put together from those of their parts.
    pub fn harvest(&mut self) {
        let is_compound = |&goal: &usize| {
            !self.subject.parts[goal].is_empty() && self.inquiries[goal].best.is_none()
        };
        let possible = self
            .asked()
            .iter()
            .positions(|it| it.best.is_some() || it.is_open(&self.settings))
            .collect_vec();
        let is_worth_it = possible.iter().copied().filter(is_compound).count() >= MANY_GOALS;
        if is_worth_it && !self.settings.smallest {
            let before = self.pack.tests.len();
            let finds = Finds::among(&self.runs, &self.smallest_runs, &self.libraries);
            self.pack.harvest(&possible, &finds);
            self.credit_packed(before);
        }
    }

    /// Joins the donors of each of these goals, where the harvest has found some.
    pub fn assemble(&mut self, goals: &[usize]) {
        let before = self.pack.tests.len();
        let is_joint = |&goal: &usize| {
            self.inquiries[goal].goal.clauses.len() > 1 && self.inquiries[goal].is_asked
        };
        self.pack.assemble(&goals.iter().copied().filter(is_joint).collect_vec());
        self.credit_packed(before);
    }

    /// Gives every goal that has a run its tests.
    pub fn pack_all(&mut self) {
        let covered = self.asked().iter().positions(|it| it.best.is_some()).collect_vec();
        let wants_several = self.settings.tests_per_goal > 1;
        if wants_several || covered.len() > 1 && !self.settings.smallest {
            self.find_donors(&covered);
        }
        if covered.len() >= MANY_GOALS && !self.settings.smallest {
            self.pack.combine(&covered);
        }
        self.complete(&covered, WORK_TO_FORCE);
        let (mut unforced, mut effort) = (covered.clone(), WORK_TO_FORCE);
        while self.settings.only_forced && self.pack.has_time() && !unforced.is_empty() {
            unforced.retain(|&goal| !self.pack.is_forced(goal));
            effort = effort.saturating_mul(4);
            self.complete(&unforced, effort);
        }
        if wants_several {
            self.pack.combine(&covered);
        }
    }

    fn find_donors(&mut self, goals: &[usize]) {
        self.pack
            .find_donors(goals, &Finds::among(&self.runs, &self.smallest_runs, &self.libraries));
    }

    fn complete(&mut self, goals: &[usize], effort: u64) {
        let witness = |&goal: &usize| Some((goal, &self.runs[self.inquiries[goal].best?.run]));
        self.pack.complete(&goals.iter().filter_map(witness).collect_vec(), effort);
    }

    fn credit_packed(&mut self, first: usize) {
        for index in first..self.pack.tests.len() {
            let test = &self.pack.tests[index];
            self.credit(test.run.clone(), &test.standing.met.clone());
        }
    }
}
