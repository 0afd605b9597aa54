//! Verdicts or measured coverage, for people and for other tools.

mod firings;
mod html;
mod lcov;
mod measured;

use crate::grammar::{Goal, Grammar};
use crate::search::{Forced, Verdict};
use crate::suite::{Suite, Test};

/// What a generated suite and a measured set of inputs have in common.
pub struct Report<'a> {
    pub grammar: &'a Grammar,
    pub rows: Vec<Row<'a>>,
    /// A measured input has no derivation, and one of its runs.
    pub tests: &'a [Test],
}

pub struct Row<'a> {
    pub goal: &'a Goal,
    pub status: Status,
    /// The tests whose every complete run meets it.
    pub must: Vec<usize>,
    /// The other tests that have a run which meets it.
    pub may: Vec<usize>,
    /// Why it has no test, or nothing.
    pub note: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    /// Covered, by every complete run of some test.
    Forced,
    /// Covered, but a compiler that picks another order may miss it.
    Allowed,
    /// None of the measured inputs meets it.
    Missed,
    Infeasible,
    NoneInBounds,
    Unknown,
    /// It must not happen, but a test shows it. Only such goals have this status or the next two.
    Failed,
    /// Proved never to happen.
    Holds,
    Open,
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Status::Forced => "forced",
            Status::Allowed => "allowed",
            Status::Missed => "missed",
            Status::Infeasible => "infeasible",
            Status::NoneInBounds => "none-in-bounds",
            Status::Unknown => "unknown",
            Status::Failed => "failed",
            Status::Holds => "holds",
            Status::Open => "open",
        }
    }

    /// What it means for this goal, which may be one that must not happen.
    fn for_goal(self, goal: &Goal) -> Status {
        match self {
            _ if !goal.must_not_happen => self,
            Status::Forced | Status::Allowed => Status::Failed,
            Status::Infeasible => Status::Holds,
            _ => Status::Open,
        }
    }
}

impl<'a> Report<'a> {
    pub fn of_suite(grammar: &'a Grammar, suite: &'a Suite) -> Report<'a> {
        let row = |(goal, verdict): &'a (Goal, Verdict)| {
            let row = |status: Status, note| Row {
                goal,
                status: status.for_goal(goal),
                must: Vec::new(),
                may: Vec::new(),
                note,
            };
            match verdict {
                Verdict::Covered { test, forced, further, .. } => {
                    let tests = [*test].into_iter().chain(further.iter().copied());
                    match forced {
                        Forced::Yes => Row {
                            must: vec![*test],
                            may: further.clone(),
                            ..row(Status::Forced, "")
                        },
                        _ => Row { may: tests.collect(), ..row(Status::Allowed, "") },
                    }
                }
                Verdict::Infeasible { reason } => row(Status::Infeasible, reason),
                Verdict::NoneInBounds => row(Status::NoneInBounds, "no test within the bounds"),
                Verdict::Unknown { reason } => row(Status::Unknown, reason),
            }
        };
        Report { grammar, rows: suite.goals.iter().map(row).collect(), tests: &suite.tests }
    }
}
