//! Verdicts and their tests, as users get them.

mod folder;
mod manifest;
mod test;

use rayon::prelude::*;

use crate::grammar::{Goal, Grammar};
use crate::rewrite::Rulebook;
use crate::search::{Settings, Verdict, find_tests};

pub use folder::{Artefact, Folder, Staged};
pub use test::{Test, WrittenStep};

pub struct Suite {
    /// In the order in which they were given.
    pub goals: Vec<(Goal, Verdict)>,
    pub tests: Vec<Test>,
    /// Whether memory, not time, is what the unknown goals lacked.
    pub is_out_of_memory: bool,
}

impl Suite {
    pub fn generate(grammar: &Grammar, goals: Vec<Goal>, settings: &Settings) -> Suite {
        let book = Rulebook::new(grammar);
        let findings = find_tests(&book, &goals, settings);
        let tests = findings.tests.par_iter().enumerate();
        let tests = tests.map(|(index, run)| Test::new(&book, format!("t{:03}", index + 1), run));
        Suite {
            is_out_of_memory: findings.is_out_of_memory,
            tests: tests.collect(),
            goals: goals.into_iter().zip(findings.verdicts).collect(),
        }
    }
}
