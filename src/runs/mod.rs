//! What all the runs of one input do: which goals they must meet, and whether their outputs differ.
//!
//! Each phase is unfolded into a ground `net`, whose independent `groups` are explored apart.
//! The `survey` carries their results from phase to phase as `factors`, and notes in
//! `histories` what happened on the way. Where it gives up, a `witness` or two fill in.

mod chains;
mod closure;
mod events;
mod explorer;
mod factors;
mod finding;
mod grounding;
mod groups;
mod histories;
mod marking;
mod net;
mod orders;
mod outputs;
mod paths;
mod places;
mod probing;
mod prospects;
mod querying;
mod splits;
mod stubborn;
mod survey;
mod sweeping;
mod unfolding;
mod verdicts;
mod views;
mod watching;
mod witness;

use self::events::Events;
pub use self::probing::Examiner;
use self::splits::Split;
use self::survey::{Schedule, Survey};
use self::verdicts::Evidence;
use self::witness::Run;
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
    book: &'a Rulebook<'a>,
    goals: &'a GoalSet,
    events: Events,
    /// By rule.
    splits: Vec<Option<Split>>,
}

/// A run is taken to be endless once it has a step for each so much of the work. That keeps the
/// cost of one well below the budget.
const WORK_FOR_A_STEP: u64 = 400;
const MOST_STEPS: u64 = 200_000;

impl<'a> Questions<'a> {
    pub fn new(book: &'a Rulebook<'a>, goals: &'a GoalSet) -> Questions<'a> {
        let splits = book.grammar.rules.iter().map(Split::of).collect();
        Questions { book, goals, events: Events::new(book.grammar, goals), splits }
    }

    /// What the budget does not suffice for is undecided.
    pub fn ask(&self, input: Input, budget: &mut Budget) -> Answers {
        let start = Run::begin(self, input, (budget.left() / WORK_FOR_A_STEP).min(MOST_STEPS));
        let survey = |schedule, budget: &mut Budget| {
            with_half(budget, |budget| Survey::of(&start, schedule, budget))
        };
        let eager = survey(Schedule::Eager, budget);
        let free = self.events.asks_for_early_ends().then(|| survey(Schedule::Free, budget));
        let (witnesses, outputs) = match eager.is_complete() {
            true => (Vec::new(), with_half(budget, |budget| outputs::of_survey(&eager, budget))),
            false => with_half(budget, |budget| witness::sample(&start, eager.level(), budget)),
        };
        let (eager, free) = (eager.into_finding(), free.map(Survey::into_finding));
        let evidence = Evidence { events: &self.events, eager, free, witnesses };
        Answers { goals: evidence.meetings(self.goals, budget), outputs }
    }
}

/// Keeps the other half of the work for what follows.
fn with_half<T>(budget: &mut Budget, task: impl FnOnce(&mut Budget) -> T) -> T {
    let result = budget.lend(budget.left() / 2, |half| Ok(task(half)));
    result.ok().flatten().expect("the task does not fail")
}
