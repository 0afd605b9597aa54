//! What all the runs of one input do: which goals they must meet, and whether their outputs differ.

use crate::budget::Budget;
use crate::grammar::GoalSet;
use crate::graph::Graph;
use crate::rewrite::{Rulebook, Trace};

#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// As users see it. No generating rule has fired, so none has made its edges.
    Graph(&'a Graph),
    /// What the generating steps of the trace leave. They count toward the goals.
    Derived(&'a Trace),
}

/// How the runs of one input stand to one goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meeting {
    /// A run meets it, and so does every complete run.
    Always,
    /// A run meets it, and some complete run does not.
    Sometimes,
    /// A run meets it. Whether all do is undecided.
    AtLeastOnce,
    /// No run that was seen meets it, but not all were.
    Undecided,
}

/// Whether all complete runs of one input end in the same graph, but for the names of its nodes.
#[derive(Clone, Debug, Default)]
pub enum Outputs {
    One,
    /// Two that differ, as users see them.
    Several(Box<[Graph; 2]>),
    #[default]
    Undecided,
}

#[derive(Default)]
pub struct Answers {
    /// Sorted by goal. No run meets a goal that is not listed.
    pub goals: Vec<(usize, Meeting)>,
    pub outputs: Outputs,
}

/// Goals, made ready to be asked of many inputs.
pub struct Questions<'a> {
    goals: &'a GoalSet,
}

impl<'a> Questions<'a> {
    pub fn new(_book: &'a Rulebook<'a>, goals: &'a GoalSet) -> Questions<'a> {
        Questions { goals }
    }

    /// What the budget does not suffice for is undecided.
    pub fn ask(&self, _input: Input, _budget: &mut Budget) -> Answers {
        let goals = (0..self.goals.goal_count()).map(|goal| (goal, Meeting::Undecided));
        Answers { goals: goals.collect(), outputs: Outputs::Undecided }
    }
}
