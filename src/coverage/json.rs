//! A measurement as JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::{Coverage, Origin, Standing, Tally, Unreadable};
use crate::graph::Graph;
use crate::runs::{Meeting, Outputs};

const FORMAT: u64 = 1;

#[derive(Serialize)]
struct Document<'a> {
    format: u64,
    summary: Summary,
    #[serde(serialize_with = "goal_entries")]
    goals: &'a Coverage,
    inputs: Vec<InputEntry<'a>>,
    unreadable: Vec<UnreadableEntry<'a>>,
}

#[derive(Serialize)]
struct Summary {
    goals: usize,
    #[serde(flatten)]
    tally: Tally,
    percent: f64,
    percent_forced: f64,
    answers: usize,
    undecided_answers: usize,
}

#[derive(Serialize, Default)]
struct GoalEntry<'a> {
    goal: &'a str,
    standing: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    must: Vec<&'a str>,
    may: Vec<&'a str>,
    must_undecided: Vec<&'a str>,
    undecided: Vec<&'a str>,
}

#[derive(Serialize)]
struct InputEntry<'a> {
    name: &'a str,
    edges: usize,
    redundant: bool,
    outputs: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    two_outputs: Option<[Vec<String>; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    derivation: Option<Origin>,
}

#[derive(Serialize)]
struct UnreadableEntry<'a> {
    name: &'a str,
    error: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

pub fn write_json(
    coverage: &Coverage,
    unreadable: &[Unreadable],
    out: &mut dyn Write,
) -> io::Result<()> {
    let tally = coverage.tally();
    let summary = Summary {
        goals: coverage.goals.len(),
        tally,
        percent: tally.percent(&Standing::May),
        percent_forced: tally.percent(&Standing::Must),
        answers: coverage.goals.len() * coverage.inputs.len(),
        undecided_answers: coverage.undecided_answers(),
    };
    let (inputs, unreadable) = (input_entries(coverage), unreadable.iter().map(entry_of).collect());
    let document = Document { format: FORMAT, summary, goals: coverage, inputs, unreadable };
    serde_json::to_writer_pretty(&mut *out, &document)?;
    writeln!(out)
}

/// One at a time, since each may name every input.
fn goal_entries<S: Serializer>(coverage: &&Coverage, out: S) -> Result<S::Ok, S::Error> {
    let goals = coverage.goals.iter().zip(&coverage.standings).enumerate();
    out.collect_seq(goals.map(|(number, (goal, standing))| {
        let (goal, reason) = (&goal.text, standing.reason());
        let standing = coverage.word(number);
        let mut entry = GoalEntry { goal, standing, reason, ..Default::default() };
        for input in &coverage.inputs {
            match input.meetings[number] {
                Some(Meeting::Always) => entry.must.push(&input.name),
                Some(Meeting::Sometimes) => entry.may.push(&input.name),
                Some(Meeting::AtLeastOnce) => {
                    entry.may.push(&input.name);
                    entry.must_undecided.push(&input.name);
                }
                Some(Meeting::Undecided) => entry.undecided.push(&input.name),
                None => {}
            }
        }
        entry
    }))
}

fn input_entries(coverage: &Coverage) -> Vec<InputEntry<'_>> {
    let redundant = coverage.redundant();
    let spelled = |graph: &Graph| graph.edges.iter().map(|edge| graph.spell(edge)).collect();
    let entries = coverage.inputs.iter().enumerate().map(|(number, input)| {
        let (outputs, two_outputs) = match &input.outputs {
            Outputs::One => ("one", None),
            Outputs::Several(two) => ("several", Some(two.each_ref().map(spelled))),
            Outputs::Undecided => ("undecided", None),
        };
        InputEntry {
            name: &input.name,
            edges: input.graph.edges.len(),
            redundant: redundant.binary_search(&number).is_ok(),
            outputs,
            two_outputs,
            derivation: input.origin,
        }
    });
    entries.collect()
}

fn entry_of(Unreadable { name, error }: &Unreadable) -> UnreadableEntry<'_> {
    let first = &error.0[0];
    UnreadableEntry { name, error: &first.message, line: first.span.as_ref().map(|it| it.line()) }
}
