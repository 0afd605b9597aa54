//! `suite.json`.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::texts::Texts;
use super::{Provenance, Suite, Test};
use crate::diagnostic::Error;
use crate::graph::Graph;
use crate::language::read_text;
use crate::rewrite::{NoEnd, WrittenStep};
use crate::runs::Outputs;
use crate::search::{Forced, Verdict};

pub const FILE_NAME: &str = "suite.json";
const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    format: u64,
    #[serde(default)]
    pub made_with: Provenance,
    pub goals: Vec<GoalEntry>,
    pub tests: Vec<TestEntry>,
    /// What else was written with it, and may be replaced with it.
    files: Vec<String>,
}

#[derive(Serialize, Deserialize, Default)]
pub struct GoalEntry {
    pub goal: String,
    pub verdict: String,
    /// Whether a test for it is a counterexample.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    must_not_happen: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    further_tests: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forced: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub smallest: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct TestEntry {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// The file with its input as DSL text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The file with its output in the first output syntax.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    pub input: Vec<String>,
    pub derivation: Vec<WrittenStep>,
    pub run: Vec<WrittenStep>,
    pub output: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_end: Option<NoEnd>,
    #[serde(default)]
    outputs: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_output: Option<Vec<String>>,
}

impl Verdict {
    pub fn word(&self) -> &'static str {
        match self {
            Verdict::Covered { .. } => "covered",
            Verdict::Infeasible { .. } => "infeasible",
            Verdict::NoneInBounds => "none-in-bounds",
            Verdict::Unknown { .. } => "unknown",
        }
    }
}

pub fn write(suite: &Suite, texts: &[Texts], files: &[String]) -> String {
    let name = |&test: &usize| suite.tests[test].name.clone();
    let goals = suite.goals.iter().map(|(goal, verdict)| {
        let entry = GoalEntry {
            goal: goal.text.clone(),
            verdict: verdict.word().into(),
            must_not_happen: goal.must_not_happen,
            ..GoalEntry::default()
        };
        match verdict {
            Verdict::Covered { test, further, forced, smallest } => {
                let forced = match forced {
                    Forced::Yes => "yes",
                    Forced::No => "no",
                    Forced::Undecided => "undecided",
                };
                let further_tests = further.iter().map(name).collect();
                GoalEntry {
                    test: Some(name(test)),
                    further_tests,
                    forced: Some(forced.into()),
                    smallest: *smallest,
                    ..entry
                }
            }
            Verdict::Infeasible { reason } | Verdict::Unknown { reason } => {
                GoalEntry { reason: Some(reason.clone()), ..entry }
            }
            Verdict::NoneInBounds => entry,
        }
    });
    let manifest = Manifest {
        format: FORMAT,
        made_with: suite.made_with.clone(),
        goals: goals.collect(),
        tests: suite.tests.iter().zip(texts).map(test_entry).collect(),
        files: files.to_vec(),
    };
    serde_json::to_string_pretty(&manifest).expect("it holds only strings and numbers") + "\n"
}

fn test_entry((test, texts): (&Test, &Texts)) -> TestEntry {
    let edges = |graph: &Graph| graph.edges.iter().map(|edge| graph.spell(edge)).collect();
    let outputs = match test.outputs {
        Outputs::One => "one",
        Outputs::Several(_) => "several",
        Outputs::Undecided => "undecided",
    };
    TestEntry {
        name: test.name.clone(),
        start: test.start.clone(),
        text: texts.input.as_ref().map(|file| file.0.clone()),
        expected: texts.expected.first().and_then(|file| Some(file.as_ref()?.0.clone())),
        input: edges(&test.input),
        derivation: test.derivation.clone(),
        run: test.run.clone(),
        output: test.output.as_ref().map(edges),
        no_end: test.no_end.clone(),
        outputs: outputs.into(),
        other_output: test.other_output().map(edges),
    }
}

/// The files that a manifest claims, or why it is none that may be replaced.
pub fn files_of(text: &str) -> Result<Vec<String>, String> {
    #[derive(Deserialize)]
    struct Claims {
        files: Vec<String>,
    }
    Ok(parse::<Claims>(text)?.files)
}

/// That of a folder, in which any write that was killed is settled first.
pub fn read<T: serde::de::DeserializeOwned>(folder: &Path) -> Result<T, Error> {
    super::staging::lock_and_recover(folder)?;
    let file = folder.join(FILE_NAME);
    parse(&read_text(&file)?.text).map_err(|why| Error::io("read", &file, why))
}

fn parse<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    let text = text.trim_start_matches('\u{feff}');
    let foreign = |cause| format!("it is not a suite that ruleprobe wrote ({cause})");
    match serde_json::from_str(text).map_err(foreign)? {
        Version { format: FORMAT } => serde_json::from_str(text).map_err(foreign),
        Version { format } => {
            Err(format!("it has format {format}, and this version knows only {FORMAT}"))
        }
    }
}
