//! What inputs that already exist do for a list of goals.

mod derived;
mod files;
mod json;
mod measure;
mod parsing;
mod redundancy;

use std::time::Duration;

use itertools::Itertools;

use crate::grammar::Goal;
use crate::graph::Graph;
use crate::rewrite::Rulebook;
use crate::runs::{Meeting, Outputs};
use crate::search::prove_infeasible;

pub use files::{Unreadable, read_inputs};
pub use json::write_json;

pub struct Sample {
    pub name: String,
    pub graph: Graph,
}

pub struct Coverage {
    pub goals: Vec<Goal>,
    /// By goal.
    pub standings: Vec<Standing>,
    pub inputs: Vec<Measured>,
}

pub struct Measured {
    pub name: String,
    pub graph: Graph,
    /// By goal. `None` where no run meets it.
    pub meetings: Vec<Option<Meeting>>,
    pub outputs: Outputs,
    /// Looked for only where a goal names a generating rule.
    pub origin: Option<Origin>,
}

/// Whether the generating rules derive an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Origin {
    #[serde(rename = "found")]
    Derived,
    #[serde(rename = "none")]
    Underivable,
    #[serde(rename = "undecided")]
    Undecided,
}

/// What one input, or the best of several, does for a goal. Later is better.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// With the reason. Only a goal that no input is known to meet is looked at for this.
    Infeasible(Box<str>),
    None,
    Undecided,
    May,
    Must,
}

/// What the inputs and the proofs say of a goal that must not happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Some input meets it.
    Failed,
    /// No input of the grammar does.
    Holds,
    Open,
}

/// How many goals have each standing or, if they must not happen, each outcome.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Tally {
    pub must: usize,
    pub may: usize,
    pub undecided: usize,
    pub none: usize,
    pub infeasible: usize,
    pub failed: usize,
    pub holds: usize,
    pub open: usize,
}

impl Coverage {
    /// Gives the goals that no input is known to meet a brief try at being proved infeasible.
    pub fn explain_holes(&mut self, book: &Rulebook, time: Duration) {
        let unmet = self.short_of(&Standing::May).collect_vec();
        if unmet.is_empty() {
            return;
        }
        let goals = unmet.iter().map(|&goal| self.goals[goal].clone()).collect_vec();
        for (goal, reason) in unmet.into_iter().zip(prove_infeasible(book, &goals, time)) {
            reason.into_iter().for_each(|reason| self.rule_out(goal, &reason));
        }
    }

    /// A proof speaks only of derivable inputs, so a goal that some input meets stays as it is.
    pub fn rule_out(&mut self, goal: usize, reason: &str) {
        if self.standings[goal] < Standing::May {
            self.standings[goal] = Standing::Infeasible(reason.into());
        }
    }

    /// The goals that still need an input.
    pub fn holes(&self, wanted: &Standing) -> impl Iterator<Item = usize> {
        self.short_of(wanted).filter(|&goal| !self.goals[goal].must_not_happen)
    }

    /// The goals that must not happen, but do.
    pub fn failures(&self) -> impl Iterator<Item = usize> {
        (0..self.goals.len()).filter(|&goal| self.outcome(goal) == Some(Outcome::Failed))
    }

    /// `None` for a goal that is meant to be met.
    pub fn outcome(&self, goal: usize) -> Option<Outcome> {
        self.goals[goal].must_not_happen.then(|| match self.standings[goal] {
            Standing::Must | Standing::May => Outcome::Failed,
            Standing::Infeasible(_) => Outcome::Holds,
            Standing::None | Standing::Undecided => Outcome::Open,
        })
    }

    /// The goal's outcome if it has one, or else its standing.
    pub fn word(&self, goal: usize) -> &'static str {
        match self.outcome(goal) {
            Some(Outcome::Failed) => "failed",
            Some(Outcome::Holds) => "holds",
            Some(Outcome::Open) => "open",
            None => self.standings[goal].word(),
        }
    }

    /// The goals that stand worse than is wanted, and are not proved infeasible.
    fn short_of(&self, wanted: &Standing) -> impl Iterator<Item = usize> {
        self.standings.iter().positions(move |it| (&Standing::None..wanted).contains(&it))
    }

    pub fn inputs_with(&self, goal: usize, standing: Standing) -> impl Iterator<Item = usize> {
        self.inputs.iter().positions(move |input| input.standing(goal) == standing)
    }

    /// The pairs of an input and a goal for which may or must is still open.
    pub fn undecided_answers(&self) -> usize {
        let meetings = self.inputs.iter().flat_map(|input| &input.meetings).flatten();
        meetings.filter(|it| matches!(it, Meeting::AtLeastOnce | Meeting::Undecided)).count()
    }

    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        for (goal, standing) in self.standings.iter().enumerate() {
            *match (self.outcome(goal), standing) {
                (Some(Outcome::Failed), _) => &mut tally.failed,
                (Some(Outcome::Holds), _) => &mut tally.holds,
                (Some(Outcome::Open), _) => &mut tally.open,
                (None, Standing::Must) => &mut tally.must,
                (None, Standing::May) => &mut tally.may,
                (None, Standing::Undecided) => &mut tally.undecided,
                (None, Standing::None) => &mut tally.none,
                (None, Standing::Infeasible(_)) => &mut tally.infeasible,
            } += 1;
        }
        tally
    }
}

impl Measured {
    pub fn standing(&self, goal: usize) -> Standing {
        match self.meetings[goal] {
            Some(Meeting::Always) => Standing::Must,
            Some(Meeting::Sometimes | Meeting::AtLeastOnce) => Standing::May,
            Some(Meeting::Undecided) => Standing::Undecided,
            None => Standing::None,
        }
    }
}

impl Standing {
    pub fn word(&self) -> &'static str {
        match self {
            Standing::Must => "must",
            Standing::May => "may",
            Standing::Undecided => "undecided",
            Standing::None => "none",
            Standing::Infeasible(_) => "infeasible",
        }
    }

    pub fn reason(&self) -> Option<&str> {
        if let Standing::Infeasible(reason) = self { Some(reason) } else { None }
    }
}

impl Tally {
    /// The goals that are meant to be met, and are not proved infeasible.
    pub fn countable(&self) -> usize {
        self.must + self.may + self.undecided + self.none
    }

    /// The goals that some input must meet, or with `Standing::May` also those that one may.
    pub fn covered(&self, wanted: &Standing) -> usize {
        self.must + if *wanted == Standing::Must { 0 } else { self.may }
    }

    pub fn percent(&self, wanted: &Standing) -> f64 {
        match self.countable() {
            0 => 100.0,
            countable => (100 * self.covered(wanted)) as f64 / countable as f64,
        }
    }
}
