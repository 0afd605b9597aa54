//! The tests of a suite, as far as they can be known without the grammar.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Deserialize;

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::suite::{is_plain_name, read_manifest};

const EDGES_ON_A_LINE: usize = 4;

pub struct Case {
    pub name: String,
    /// What the command gets: the text, or else the GXL.
    pub file: PathBuf,
    pub content: Vec<u8>,
    /// If the file is GXL, its edges, which are easier to read.
    pub edges: Option<String>,
    pub expected: Option<PathBuf>,
    pub outputs: Choice,
    /// Each rule once, in the order in which they first fire.
    pub generating: Vec<String>,
    pub translating: Vec<String>,
    pub goals: Vec<String>,
}

/// How many outputs the rules allow for an input.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Choice {
    One,
    Several,
    #[default]
    #[serde(other)]
    Undecided,
}

#[derive(Deserialize)]
struct Listing {
    goals: Vec<ListedGoal>,
    tests: Vec<ListedTest>,
}

#[derive(Deserialize)]
struct ListedGoal {
    goal: String,
    test: Option<String>,
    #[serde(default)]
    further_tests: Vec<String>,
}

#[derive(Deserialize)]
struct ListedTest {
    name: String,
    text: Option<String>,
    expected: Option<String>,
    input: Vec<String>,
    derivation: Vec<ListedStep>,
    run: Vec<ListedStep>,
    #[serde(default)]
    outputs: Choice,
}

#[derive(Deserialize)]
struct ListedStep {
    rule: String,
    #[serde(default)]
    implied: bool,
}

/// The tests with these names, or all if there are no names, in the order of the suite.
pub fn read_cases(folder: &Path, only: &[String]) -> Result<Vec<Case>> {
    let Listing { goals, mut tests } = read_manifest(folder)?;
    let names = || tests.iter().map(|test| test.name.as_str());
    if let Some(name) = only.iter().find(|name| !names().contains(name.as_str())) {
        let message = format!("{} has no test `{name}`", folder.display());
        return Err(Diagnostic::unplaced(message).suggest(name, names()).into());
    }
    let has_texts = tests.iter().any(|test| test.text.is_some());
    tests.retain(|test| only.is_empty() || only.contains(&test.name));
    // The command would get GXL in place of a program.
    if let Some(test) = tests.iter().find(|test| has_texts && test.text.is_none()) {
        let error =
            Diagnostic::unplaced(format!("{} has no text, as the other tests do", test.name));
        return Err(error.help("`generate` says why it cannot be printed").into());
    }
    let served = goals.iter().flat_map(|goal| {
        goal.test.iter().chain(&goal.further_tests).map(|test| (test, goal.goal.clone()))
    });
    let mut served = served.into_group_map();
    let case = |test: ListedTest| {
        let goals = served.remove(&test.name).unwrap_or_default();
        test.into_case(folder, goals)
    };
    tests.into_iter().map(case).collect()
}

impl ListedTest {
    fn into_case(self, folder: &Path, goals: Vec<String>) -> Result<Case> {
        let inside = |name: &String| match is_plain_name(name) {
            true => Ok(folder.join(name)),
            false => Err(Error::io("use", folder, format!("{name:?} is no file of the suite"))),
        };
        let file = inside(self.text.as_ref().unwrap_or(&format!("{}.gxl", self.name)))?;
        let content = fs::read(&file).map_err(|cause| {
            Diagnostic::unplaced(format!("cannot read {}: {cause}", file.display()))
                .help("a test needs its text or its GXL, which `generate --emit text,gxl` writes")
        })?;
        let rules = |steps: Vec<ListedStep>| {
            steps.into_iter().filter(|it| !it.implied).map(|it| it.rule).unique().collect()
        };
        Ok(Case {
            file,
            content,
            edges: self.text.is_none().then(|| Case::lines_of(&self.input)),
            expected: self.expected.as_ref().map(inside).transpose()?,
            outputs: self.outputs,
            generating: rules(self.derivation),
            translating: rules(self.run),
            goals,
            name: self.name,
        })
    }
}

impl Case {
    pub(super) fn lines_of(edges: &[String]) -> String {
        edges.chunks(EDGES_ON_A_LINE).map(|line| line.join(", ")).join(",\n")
    }

    /// The input, for a person to read.
    pub fn shown(&self) -> &[u8] {
        self.edges.as_ref().map_or(&self.content, |edges| edges.as_bytes())
    }
}
