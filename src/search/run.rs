//! Carries a test on past its goal, to the end of the translation.

use crate::grammar::Goal;
use crate::rewrite::{Machine, NoEnd, Rulebook, Step, Trace};

/// A phase that never ends may grow a graph in which the steps that are allowed take days.
const FUEL_PER_STEP: u64 = 2000;
const LEAST_FUEL: u64 = 20_000_000;

#[derive(Clone, Debug)]
pub struct Run {
    pub trace: Trace,
    /// `None` if the translation is over, so that the last graph is the output.
    pub no_end: Option<NoEnd>,
}

impl Run {
    /// `trace` meets the goal. It stays as it is if no end comes within `max_steps`.
    pub(super) fn finish(book: &Rulebook, mut trace: Trace, goal: &Goal, max_steps: usize) -> Run {
        // Such a goal is met by a complete run, and more steps could spoil it.
        if goal.banned().next().is_some() {
            return Run { trace, no_end: None };
        }
        let mut machine =
            Machine::after(book, &book.grammar.starts[trace.start].graph, &trace.steps);
        machine.enter(goal.last_level(book.grammar));
        let (known, size) = (trace.steps.len(), trace.size(book));
        let record = |rule, frame: &_| trace.steps.push(Step::at(book, rule, frame));
        machine.refuel(FUEL_PER_STEP.saturating_mul(max_steps as u64).max(LEAST_FUEL));
        let no_end = machine.run_to_end(max_steps.saturating_sub(known - size), record).err();
        if no_end.is_some() {
            trace.steps.truncate(known);
        }
        Run { trace, no_end }
    }
}
