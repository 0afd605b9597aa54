//! `suite.json`.

use serde::{Deserialize, Serialize};

use super::{Suite, Test, WrittenStep};
use crate::graph::Graph;
use crate::search::Verdict;

pub const FILE_NAME: &str = "suite.json";
const FORMAT: u64 = 1;

#[derive(Serialize)]
struct Manifest<'a> {
    format: u64,
    goals: Vec<GoalEntry<'a>>,
    tests: Vec<TestEntry<'a>>,
    /// What else was written with it, and may be replaced with it.
    files: &'a [String],
}

#[derive(Serialize, Default)]
struct GoalEntry<'a> {
    goal: &'a str,
    verdict: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    smallest: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
}

#[derive(Serialize)]
struct TestEntry<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<&'a str>,
    input: Vec<String>,
    derivation: &'a [WrittenStep],
    run: &'a [WrittenStep],
    output: Option<Vec<String>>,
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

pub fn write(suite: &Suite, files: &[String]) -> String {
    let goals = suite.goals.iter().map(|(goal, verdict)| {
        let entry = GoalEntry { goal: &goal.text, verdict: verdict.word(), ..GoalEntry::default() };
        match verdict {
            &Verdict::Covered { test, smallest, .. } => {
                GoalEntry { test: Some(&suite.tests[test].name), smallest, ..entry }
            }
            Verdict::Infeasible { reason } | Verdict::Unknown { reason } => {
                GoalEntry { reason: Some(reason), ..entry }
            }
            Verdict::NoneInBounds => entry,
        }
    });
    let tests = suite.tests.iter().map(test_entry).collect();
    let manifest = Manifest { format: FORMAT, goals: goals.collect(), tests, files };
    serde_json::to_string_pretty(&manifest).expect("it holds only strings and numbers") + "\n"
}

fn test_entry(test: &Test) -> TestEntry<'_> {
    let edges = |graph: &Graph| graph.edges.iter().map(|edge| graph.spell(edge)).collect();
    TestEntry {
        name: &test.name,
        start: test.start.as_deref(),
        input: edges(&test.input),
        derivation: &test.derivation,
        run: &test.run,
        output: test.output.as_ref().map(edges),
    }
}

/// The files that a manifest claims, or why it is none that may be replaced.
pub fn files_of(text: &str) -> Result<Vec<String>, String> {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    #[derive(Deserialize)]
    struct Claims {
        files: Vec<String>,
    }
    let text = text.trim_start_matches('\u{feff}');
    let foreign = |cause| format!("it is not a suite that ruleprobe wrote ({cause})");
    match serde_json::from_str(text).map_err(foreign)? {
        Version { format: FORMAT } => {
            Ok(serde_json::from_str::<Claims>(text).map_err(foreign)?.files)
        }
        Version { format } => {
            Err(format!("it has format {format}, and this version knows only {FORMAT}"))
        }
    }
}
