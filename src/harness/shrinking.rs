//! Finds a smaller input of the grammar on which the command fails as it does on a test.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use tempfile::TempDir;

use super::cases::{Case, Choice};
use super::command::Command;
use super::judging::{Fault, Trial};
use super::name_for;
use super::process::End;
use super::reducing::{Candidate, reduce};
use super::symptom::Symptom;
use crate::budget::Budget;
use crate::diagnostic::{Error, Result};
use crate::formats::write_gxl;
use crate::grammar::GoalSet;
use crate::graph::Graph;
use crate::rewrite::Rulebook;
use crate::runs::{Input, Outputs, Questions};
use crate::stream::stream_file;
use crate::suite::{Stored, Test, output_to_print};
use crate::syntax::Syntaxes;

/// Hidden, so that `coverage` does not take what it holds for inputs of the suite.
const FOLDER: &str = ".shrunk";
const WORK_FOR_OUTPUTS: u64 = 10_000_000;

/// Serves many threads, and runs no text twice.
pub struct Shrinker<'a> {
    book: &'a Rulebook<'a>,
    syntaxes: Syntaxes,
    stored: Stored,
    command: &'a Command,
    /// Whether a smaller input may fail with another message.
    any_message: bool,
    folder: PathBuf,
    scratch: TempDir,
    /// By the name for a text. A thread that finds an empty cell waits for the one that fills it.
    seen: Mutex<FxHashMap<String, Arc<OnceLock<Result<Symptom>>>>>,
}

pub struct Shrunk {
    /// It is no part of the suite, so it serves no goals.
    pub case: Case,
    pub size: usize,
    pub symptom: Symptom,
}

pub enum Unshrunk {
    /// A smaller input has no record to differ from.
    NeedsRecord,
    NeedsSyntax,
    Stale,
}

impl<'a> Shrinker<'a> {
    pub fn new(
        book: &'a Rulebook<'a>,
        suite: &Path,
        trials: &[Trial],
        command: &'a Command,
        any_message: bool,
    ) -> Result<Shrinker<'a>> {
        let known = |trial: &Trial| {
            (name_for(&trial.case.content), Arc::new(Ok(trial.symptom.clone()).into()))
        };
        let scratch = tempfile::tempdir()
            .map_err(|cause| Error::io("write in", &std::env::temp_dir(), cause))?;
        Ok(Shrinker {
            book,
            syntaxes: Syntaxes::of(book.grammar)?,
            stored: Stored::read(suite, book.grammar)?,
            command,
            any_message,
            folder: suite.join(FOLDER),
            scratch,
            seen: Mutex::new(trials.iter().map(known).collect()),
        })
    }

    /// Of a trial that failed. The result is kept in a file.
    pub fn shrink(&self, trial: &Trial) -> Result<std::result::Result<Shrunk, Unshrunk>> {
        let (case, first) = match self.first_candidate(trial) {
            Ok(first) => (trial.case, first),
            Err(why) => return Ok(Err(why)),
        };
        let spell = |input: &Graph| match case.edges {
            Some(_) => write_gxl(input).ok(),
            None => self.syntaxes.input()?.print(input, "the input").ok(),
        };
        let best = reduce(self.book, first, spell, |it| self.fails_alike(trial, it))?;
        let test = Test::of_input(self.book, name_for(&best.text), &best.input);
        let generating = best.trace.steps.iter().map(|step| &self.book[step.rule].rule.name);
        let edges = || best.input.edges.iter().map(|it| best.input.spell(it)).collect_vec();
        let case = Case {
            file: self.keep(case, &best.text)?,
            edges: case.edges.as_ref().map(|_| Case::lines_of(&edges())),
            expected: None,
            outputs: case.outputs,
            generating: generating.unique().cloned().collect(),
            translating: test
                .run
                .into_iter()
                .filter(|step| !step.implied)
                .map(|step| step.rule)
                .unique()
                .collect(),
            goals: Vec::new(),
            name: test.name,
            content: best.text,
        };
        let symptom = self.symptom(&case, &case.content)?;
        Ok(Ok(Shrunk { case, size: best.trace.steps.len(), symptom }))
    }

    fn first_candidate(&self, trial: &Trial) -> std::result::Result<Candidate, Unshrunk> {
        let case = trial.case;
        match trial.failure().map(|failure| failure.fault) {
            Some(Fault::NotAsExpected) if self.syntaxes.output().is_none() => {
                return Err(Unshrunk::NeedsSyntax);
            }
            Some(Fault::NotAsExpected | Fault::BadEnd) => {}
            Some(Fault::OtherEnd { .. }) if trial.symptom.end != End::SUCCESS => {}
            _ => return Err(Unshrunk::NeedsRecord),
        }
        if case.edges.is_none() && self.syntaxes.input().is_none() {
            return Err(Unshrunk::NeedsSyntax);
        }
        let trace = self.stored.trace_of(&case.name).ok_or(Unshrunk::Stale)?;
        let (input, text) = (trace.input(self.book), case.content.clone());
        Ok(Candidate { trace: trace.clone(), input, text })
    }

    fn fails_alike(&self, trial: &Trial, candidate: &Candidate) -> Result<bool> {
        self.command.check_interrupt()?;
        let (before, now) = (&trial.symptom, self.symptom(trial.case, &candidate.text)?);
        Ok(match now.end {
            end if end != before.end => false,
            End::SUCCESS => self.has_wrong_output(&candidate.input, &now, trial.case.outputs),
            end if end.is_cut_short() || self.any_message => true,
            _ => now.repeats(before, &String::from_utf8_lossy(&candidate.text)),
        })
    }

    /// That must be no more in doubt than it was for the test.
    fn has_wrong_output(&self, input: &Graph, symptom: &Symptom, before: Choice) -> bool {
        let test = Test::of_input(self.book, String::new(), input);
        let output = output_to_print(&test, self.book, &self.syntaxes);
        let expected = output
            .zip(self.syntaxes.output())
            .and_then(|(output, syntax)| syntax.print(&output, "the output").ok());
        expected.is_some_and(|text| !symptom.has_output(&text)) && {
            let goals = GoalSet::new(&[]);
            let mut budget = Budget::unlimited().with_work(WORK_FOR_OUTPUTS);
            match Questions::new(self.book, &goals).ask(Input::Graph(input), &mut budget).outputs {
                Outputs::One => true,
                Outputs::Several(_) => false,
                Outputs::Undecided => before == Choice::Undecided,
            }
        }
    }

    fn symptom(&self, like: &Case, text: &[u8]) -> Result<Symptom> {
        let cell =
            self.seen.lock().expect("none panics").entry(name_for(text)).or_default().clone();
        let run = || {
            let file = file_in(self.scratch.path(), like, text);
            fs::write(&file, text).map_err(|cause| Error::io("write", &file, cause))?;
            let outcome = self.command.run(&file)?;
            let symptom = Symptom::of(&self.command.without_name(&file, &outcome));
            let _ = fs::remove_file(&file);
            Ok(symptom)
        };
        cell.get_or_init(run).clone()
    }

    fn keep(&self, like: &Case, text: &[u8]) -> Result<PathBuf> {
        let file = file_in(&self.folder, like, text);
        match fs::read(&file) {
            Ok(old) if old == text => {}
            Ok(_) => return Err(Error::io("replace", &file, "it was edited; move it away")),
            Err(cause) if cause.kind() == ErrorKind::NotFound => {
                fs::create_dir_all(&self.folder)
                    .map_err(|cause| Error::io("make the folder", &self.folder, cause))?;
                stream_file(&file, |out| out.write_all(text))?;
            }
            Err(cause) => return Err(Error::io("read", &file, cause)),
        }
        Ok(file)
    }
}

/// With the extension of the test. It begins with a letter, as the name of a module must.
fn file_in(folder: &Path, like: &Case, text: &[u8]) -> PathBuf {
    let extension = like.file.extension().unwrap_or_default();
    folder.join(format!("s{}", name_for(text))).with_extension(extension)
}
