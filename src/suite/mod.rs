//! Verdicts and their tests, as users get them.

mod folder;
mod manifest;
mod merge;
mod provenance;
mod recovery;
mod staging;
mod stored;
mod test;
mod texts;

use rayon::prelude::*;

use crate::grammar::{Goal, Grammar};
use crate::rewrite::Rulebook;
use crate::search::{Findings, Found, Settings, Verdict, find_tests};

pub use folder::{Artefact, Folder, Staged};
pub use manifest::FILE_NAME as MANIFEST;
pub(crate) use manifest::read as read_manifest;
pub use provenance::{Provenance, Shard};
pub(crate) use staging::is_plain_name;
pub use stored::Stored;
pub use test::Test;
pub use texts::{is_expected_output, output_to_print};

/// A verdict for each goal, and the tests that they name.
pub struct Suite {
    /// In the order in which they were given.
    pub goals: Vec<(Goal, Verdict)>,
    pub tests: Vec<Test>,
    /// So many of the first tests come from the suite that this one extends.
    pub kept: usize,
    pub made_with: Provenance,
}

impl Suite {
    /// Searches until every goal is decided, or the time or the memory of the settings runs out.
    pub fn generate(grammar: &Grammar, goals: Vec<Goal>, settings: &Settings) -> Suite {
        Suite::extend(grammar, Stored::default(), goals, settings)
    }

    /// Keeps the tests that still replay, and searches only for the goals that they leave open.
    pub fn extend(
        grammar: &Grammar,
        stored: Stored,
        goals: Vec<Goal>,
        settings: &Settings,
    ) -> Suite {
        let book = Rulebook::new(grammar);
        let kept = stored.tests.iter().map(|(_, run)| run.clone()).collect();
        let findings = find_tests(&book, &goals, kept, settings);
        Suite::of(&book, goals, findings, stored, Provenance::new(grammar, settings))
    }

    fn of(
        book: &Rulebook,
        goals: Vec<Goal>,
        findings: Findings,
        stored: Stored,
        made_with: Provenance,
    ) -> Suite {
        let (kept, first_number) = (stored.tests.len(), stored.next_number());
        let test = |(index, Found { run, outputs }): (usize, Found)| {
            let new = || Test::new(book, format!("t{:03}", first_number + index - kept), &run);
            Test { outputs, ..stored.tests.get(index).map_or_else(new, |(test, _)| test.clone()) }
        };
        let tests = findings.tests.into_par_iter().enumerate().map(test).collect();
        Suite { goals: goals.into_iter().zip(findings.verdicts).collect(), tests, kept, made_with }
    }
}
