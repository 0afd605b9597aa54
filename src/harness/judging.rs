//! Runs the command on one test, and holds the outcome against a standard.

use std::time::{Duration, Instant};

use bstr::ByteSlice;

use super::cases::{Case, Choice};
use super::command::Command;
use super::excerpt::{diff, excerpt};
use super::process::{End, Outcome};
use super::records::{Record, Records};
use super::symptom::Symptom;
use crate::diagnostic::{Error, Result};

/// What a test must do to pass.
pub enum Standard {
    /// Exit with 0.
    Status,
    /// Exit with 0, and print the grammar's output.
    Expected,
    /// Do what its record says.
    Blessed(Records),
    /// Come to an end, which is recorded.
    Blessing(Records),
}

pub struct Trial<'a> {
    pub case: &'a Case,
    pub verdict: Verdict,
    pub symptom: Symptom,
    pub time: Duration,
    /// It has no record or no expected output, so only its status was judged.
    pub lacks_reference: bool,
}

pub enum Verdict {
    Passed,
    Blessed {
        is_changed: bool,
    },
    /// Its output is not the expected one, but the rules allow several.
    Inconclusive(Failure),
    Failed(Failure),
}

pub struct Failure {
    pub fault: Fault,
    /// Excerpts of the outputs or of their diffs, each under its heading.
    pub evidence: Vec<(&'static str, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fault {
    BadEnd,
    OtherEnd { blessed: End },
    NotAsBlessed,
    NotAsExpected,
}

impl Standard {
    pub fn try_case<'a>(&self, command: &Command, case: &'a Case) -> Result<Trial<'a>> {
        let started = Instant::now();
        let outcome = command.run(&case.file)?;
        let time = started.elapsed();
        let nameless = command.without_name(&case.file, &outcome);
        let verdict = match self {
            _ if outcome.end.is_cut_short() => Some(by_status(&outcome)),
            Standard::Status => Some(by_status(&outcome)),
            Standard::Expected => by_expected(case, &outcome)?,
            Standard::Blessed(records) => {
                records.read(&case.content)?.map(|it| by_record(case, &it, &nameless))
            }
            Standard::Blessing(records) => {
                Some(Verdict::Blessed { is_changed: records.write(&case.content, &nameless)? })
            }
        };
        let lacks_reference = verdict.is_none();
        let verdict = verdict.unwrap_or_else(|| by_status(&outcome));
        Ok(Trial { case, verdict, symptom: Symptom::of(&nameless), time, lacks_reference })
    }
}

impl Trial<'_> {
    pub fn failure(&self) -> Option<&Failure> {
        match &self.verdict {
            Verdict::Failed(failure) => Some(failure),
            _ => None,
        }
    }
}

impl Failure {
    fn new<const N: usize>(fault: Fault, evidence: [(&'static str, String); N]) -> Failure {
        Failure { fault, evidence: evidence.into_iter().filter(|it| !it.1.is_empty()).collect() }
    }
}

fn by_status(outcome: &Outcome) -> Verdict {
    if outcome.end == End::SUCCESS {
        return Verdict::Passed;
    }
    let evidence = [("stdout", excerpt(&outcome.stdout)), ("stderr", excerpt(&outcome.stderr))];
    Verdict::Failed(Failure::new(Fault::BadEnd, evidence))
}

fn by_record(case: &Case, blessed: &Record, outcome: &Outcome) -> Verdict {
    let found = Record::new(&case.content, outcome);
    if found == *blessed {
        return Verdict::Passed;
    }
    let fault = match found.status == blessed.status {
        true => Fault::NotAsBlessed,
        false => Fault::OtherEnd { blessed: blessed.status },
    };
    let stdout = diff(&blessed.stdout.text(), &found.stdout.text());
    let stderr = diff(&blessed.stderr.text(), &found.stderr.text());
    Verdict::Failed(Failure::new(fault, [("stdout", stdout), ("stderr", stderr)]))
}

fn by_expected(case: &Case, outcome: &Outcome) -> Result<Option<Verdict>> {
    let Some(file) = &case.expected else { return Ok(None) };
    let expected = std::fs::read(file).map_err(|cause| Error::io("read", file, cause))?;
    let [expected, found] = [&expected, &outcome.stdout].map(|text| trimmed(text));
    if outcome.end != End::SUCCESS || expected == found {
        return Ok(Some(by_status(outcome)));
    }
    let evidence = [("stdout", diff(&expected, &found)), ("stderr", excerpt(&outcome.stderr))];
    let failure = Failure::new(Fault::NotAsExpected, evidence);
    Ok(Some(match case.outputs {
        Choice::Several => Verdict::Inconclusive(failure),
        Choice::One | Choice::Undecided => Verdict::Failed(failure),
    }))
}

/// Without white space at the end of each line and of the whole.
pub(super) fn trimmed(text: &[u8]) -> String {
    text.to_str_lossy().trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
