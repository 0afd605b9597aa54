//! `--shrink`, and the failures grouped by the input that they shrink to.

use std::path::PathBuf;

use indexmap::IndexMap;
use itertools::Itertools;
use ruleprobe::diagnostic::Result;
use ruleprobe::grammar::Grammar;
use ruleprobe::harness::{Command, Shrinker, Shrunk, Trial, Unshrunk};
use ruleprobe::rewrite::Rulebook;

use super::Arguments;
use super::failures::{cause, details};
use super::summary::names;
use crate::cli::grammar::ReadingFlags;
use crate::cli::output::counted;

/// Of those that are not shown in full.
const MOST_LISTED: usize = 20;

#[derive(clap::Args)]
#[command(mut_group("ReadingFlags", |group| group.requires("shrink")))]
pub struct Shrinking {
    /// Shrink each failing test to a smaller input of this grammar; repeat it for several files
    #[arg(long, value_name = "GRAMMAR")]
    shrink: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
    /// A shrunk input need only end with the same status, whatever its error message says
    #[arg(long, requires = "shrink")]
    any_message: bool,
}

impl Shrinking {
    pub fn load(&self) -> Result<Option<Grammar>> {
        (!self.shrink.is_empty()).then(|| self.reading.load(&self.shrink)).transpose()
    }
}

/// Returns the report, with the largest group first.
pub fn shrink_failures(
    arguments: &Arguments,
    grammar: &Grammar,
    trials: &[Trial],
    command: &Command,
) -> Result<String> {
    let failed = trials.iter().filter_map(|it| Some((it, it.failure()?.fault))).collect_vec();
    if failed.is_empty() {
        return Ok(String::new());
    }
    let (book, any_message) = (Rulebook::new(grammar), arguments.shrinking.any_message);
    let shrinker = Shrinker::new(&book, &arguments.suite, trials, command, any_message)?;
    let results = arguments.in_parallel(&failed, "shrunk", |it| shrinker.shrink(it.0))?;
    let mut groups: IndexMap<PathBuf, (Shrunk, String, Vec<&Trial>)> = IndexMap::new();
    let mut left: IndexMap<&str, Vec<&Trial>> = IndexMap::new();
    for ((trial, fault), result) in failed.into_iter().zip(results) {
        match result {
            Ok(shrunk) => {
                let group = groups.entry(shrunk.case.file.clone());
                group.or_insert_with(|| (shrunk, cause(trial, fault), Vec::new())).2.push(trial);
            }
            Err(why) => left.entry(reason(why)).or_default().push(trial),
        }
    }
    groups.sort_by(|_, a, _, b| b.2.len().cmp(&a.2.len()));
    let mut text = String::new();
    for (nth, (shrunk, cause, group)) in groups.values().enumerate() {
        let Shrunk { case, size, symptom } = shrunk;
        let (count, tests) = (counted(group.len(), "test"), names(group.iter().copied()));
        if nth < arguments.show {
            let evidence = [
                ("stderr", symptom.message.clone()),
                ("tests", tests),
                ("file", case.file.display().to_string()),
            ];
            let details = details(case, &evidence, command);
            text += &format!("SHRUNK {count} to size {size}: {cause}\n{details}\n");
        } else if nth - arguments.show < MOST_LISTED {
            text += &format!("SHRUNK {count} to size {size} in {}: {tests}\n", case.file.display());
        }
    }
    for (reason, group) in left {
        text += &format!("{} not shrunk ({reason}): {}\n", group.len(), names(group));
    }
    let shrunk = counted(groups.values().map(|group| group.2.len()).sum(), "failing test");
    Ok(format!("{text}{shrunk} shrank to {}\n\n", counted(groups.len(), "input")))
}

fn reason(why: Unshrunk) -> &'static str {
    match why {
        Unshrunk::NeedsRecord => "a smaller input has no record to differ from",
        Unshrunk::NeedsSyntax => "this grammar lacks the syntax of the suite's files",
        Unshrunk::Stale => "stale under this grammar, or with a forbidden pattern",
    }
}
