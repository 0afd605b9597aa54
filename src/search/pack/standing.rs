//! Which of the clauses that one run meets are met by every complete run of its input.

use crate::budget::Budget;
use crate::grammar::{ClauseId, GoalSet};
use crate::graph::BitSet;
use crate::rewrite::Trace;
use crate::runs::{Input, Meeting, Outputs, Questions};
use crate::search::Forced;
use crate::search::lookout::Lookout;

#[derive(Clone, Default)]
pub struct Standing {
    pub met: BitSet,
    pub forced: BitSet,
    /// Those that some complete run misses.
    missable: BitSet,
    pub outputs: Outputs,
}

const WORK_TO_ASK: u64 = 1_000_000;
const WORK_PER_STEP: u64 = 10_000;

impl Standing {
    /// It charges the budget, but does not stop short for want of work.
    pub fn of(lookout: &Lookout, trace: &Trace, met: BitSet, budget: &mut Budget) -> Standing {
        let (settled, clauses): (Vec<_>, Vec<_>) =
            met.iter().partition(|&it| lookout.is_about_input(it));
        let goals = GoalSet::new(clauses.iter().map(|&clause| lookout.alone(clause)));
        let work = WORK_TO_ASK + WORK_PER_STEP * trace.steps.len() as u64;
        let mut own = budget.with_work(work);
        let answers = Questions::new(lookout.book, &goals).ask(Input::Derived(trace), &mut own);
        let _ = budget.spend((work - own.left()) as usize);
        let with = |wanted: Meeting| {
            answers.goals.iter().filter(move |it| it.1 == wanted).map(|it| clauses[it.0])
        };
        Standing {
            met,
            forced: with(Meeting::Always).chain(settled).collect(),
            missable: with(Meeting::Sometimes).collect(),
            outputs: answers.outputs.clone(),
        }
    }

    /// As if every run went like this one.
    pub fn at_best(met: BitSet) -> Standing {
        Standing { forced: met.clone(), met, ..Standing::default() }
    }

    /// For clauses that are met.
    pub fn forces(&self, clauses: impl IntoIterator<Item = ClauseId>) -> Forced {
        let of_clause =
            |clause| match (self.forced.contains(clause), self.missable.contains(clause)) {
                (true, _) => Forced::Yes,
                (_, true) => Forced::No,
                _ => Forced::Undecided,
            };
        clauses.into_iter().map(of_clause).min().unwrap_or(Forced::Yes)
    }
}
