//! Many goals over few clauses, so that what a run meets is found once for each clause.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{Clause, Goal};
use crate::graph::BitSet;

/// An index into [`GoalSet::clauses`].
pub type ClauseId = usize;

/// Goals are numbered in the order in which they were given.
pub struct GoalSet {
    /// No two are equal.
    pub clauses: IndexSet<Clause, FxBuildHasher>,
    /// By goal.
    parts: Vec<SmallVec<u32, 4>>,
    /// By clause: the goals that begin with it.
    led: Vec<Vec<u32>>,
}

impl GoalSet {
    pub fn new<'a>(goals: impl IntoIterator<Item = &'a Goal>) -> GoalSet {
        let mut set = GoalSet { clauses: IndexSet::default(), parts: Vec::new(), led: Vec::new() };
        for (number, goal) in (0..).zip(goals) {
            let clauses =
                goal.clauses.iter().map(|it| set.clauses.insert_full(it.clone()).0 as u32);
            let parts: SmallVec<_, 4> = clauses.unique().collect();
            set.led.resize(set.clauses.len(), Vec::new());
            set.led[parts[0] as usize].push(number);
            set.parts.push(parts);
        }
        set
    }

    pub fn goal_count(&self) -> usize {
        self.parts.len()
    }

    /// At least one, and no two equal.
    pub fn clauses_of(&self, goal: usize) -> impl ExactSizeIterator<Item = ClauseId> + Clone {
        self.parts[goal].iter().map(|&clause| clause as ClauseId)
    }

    /// The goals whose clauses are all among these.
    pub fn met_by(&self, clauses: &BitSet) -> impl Iterator<Item = usize> {
        let led = clauses.iter().flat_map(|clause| &self.led[clause]).map(|&goal| goal as usize);
        led.filter(|&goal| self.clauses_of(goal).all(|clause| clauses.contains(clause)))
    }
}
