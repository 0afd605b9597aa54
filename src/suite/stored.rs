//! A suite that was written before, as the rules see it now.

use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;

use super::manifest::{self, GoalEntry, Manifest};
use super::recovery::recover;
use super::{Provenance, Test};
use crate::diagnostic::{Error, Result};
use crate::grammar::Grammar;
use crate::rewrite::{Rulebook, Trace};
use crate::search::Run;

#[derive(Default)]
pub struct Stored {
    pub(super) made_with: Provenance,
    pub(super) goals: Vec<GoalEntry>,
    /// Those that still replay.
    pub(super) tests: Vec<(Test, Run)>,
    /// The name of each other test, and why it no longer does.
    pub stale: Vec<(String, String)>,
}

impl Stored {
    /// An empty one, if the folder holds no suite.
    pub fn read_if_any(folder: &Path, grammar: &Grammar) -> Result<Stored> {
        match folder.join(manifest::FILE_NAME).exists() {
            true => Stored::read(folder, grammar),
            false => Ok(Stored::default()),
        }
    }

    pub fn read(folder: &Path, grammar: &Grammar) -> Result<Stored> {
        let file = folder.join(manifest::FILE_NAME);
        let refuse = |why: String| Error::io("read", &file, why);
        let Manifest { made_with, goals, tests, .. } = manifest::read(folder)?;
        let names = || tests.iter().map(|test| &test.name);
        let is_odd = |name: &&String| !super::is_plain_name(name);
        if let Some(name) = names().find(is_odd) {
            return Err(refuse(format!("the test name {name:?} cannot be that of a file")));
        }
        if let Some(name) = names().duplicates().next() {
            return Err(refuse(format!("two tests are named {name:?}")));
        }
        let book = Rulebook::new(grammar);
        let play = |entry: manifest::TestEntry| {
            let name = entry.name.clone();
            recover(&book, entry).map_err(|why| (name, why))
        };
        let (tests, stale) =
            tests.into_par_iter().map(play).collect::<Vec<_>>().into_iter().partition_result();
        Ok(Stored { made_with, goals, tests, stale })
    }

    /// The steps of a test, if they still replay.
    pub fn trace_of(&self, name: &str) -> Option<&Trace> {
        self.tests.iter().find(|(test, _)| test.name == name).map(|(_, run)| &run.trace)
    }

    /// No name that it has used has this number or a higher one.
    pub(super) fn next_number(&self) -> usize {
        let names =
            self.tests.iter().map(|(test, _)| &test.name).chain(self.stale.iter().map(|it| &it.0));
        let numbers = names.filter_map(|name| name.strip_prefix('t')?.parse::<u32>().ok());
        numbers.max().map_or(1, |last| last as usize + 1)
    }
}
