//! `ruleprobe generate`.

use std::path::PathBuf;
use std::time::Instant;

use ruleprobe::diagnostic::Result;
use ruleprobe::graph::spell_name;
use ruleprobe::report::Report;
use ruleprobe::search::label_warnings;
use ruleprobe::suite::{Shard, Stored};

use super::Status;
use super::goals::Goals;
use super::grammar::GrammarFiles;
use super::output::{print, title_of, warn};
use super::reports::Reports;
use super::searching::Searching;
use super::verdicts::{stale_lines, status};
use super::writing::Writing;

/// Find a test for each goal, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ruleprobe generate my.rules -o suite
  ruleprobe generate my.rules --goal 'fold_sum feeds add_zero' --smallest -o suite
  ruleprobe generate my.rules --cover rules,pairs --extend -o suite --html report.html")]
pub struct Arguments {
    #[command(flatten)]
    grammar: GrammarFiles,
    #[command(flatten)]
    goals: Goals,
    /// Ask for a test in which one of the graphs of this GXL file occurs; may be repeated
    #[arg(long, value_name = "FILE")]
    reach: Vec<PathBuf>,
    /// Take only the I-th of N shares of the goals; `merge` joins the suites
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// The folder of the suite
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Keep the folder's tests that still replay, and search only for the goals that they miss
    #[arg(long)]
    extend: bool,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    reports: Reports,
    #[command(flatten)]
    searching: Searching,
}

pub fn run(mut arguments: Arguments) -> Result<Status> {
    let started = Instant::now();
    let grammar = arguments.grammar.load_reaching(&arguments.reach)?;
    let probes = arguments.reach.iter().map(|path| spell_name(&title_of(path)).into_owned());
    arguments.goals.goal.extend(probes);
    let shard = arguments.shard.unwrap_or(Shard { number: 1, of: 1 });
    let goals = shard.share(arguments.goals.resolve(&grammar)?).collect();
    let destination = arguments.writing.open(&arguments.output, &grammar)?;
    let stored = match arguments.extend {
        true => Stored::read_if_any(&arguments.output, &grammar)?,
        false => Stored::default(),
    };
    warn(&label_warnings(&grammar));
    print(&stale_lines(&stored))?;
    let mut suite = arguments.searching.search(&grammar, stored, goals, (started, &destination));
    suite.made_with.shard = arguments.shard;
    destination.write_and_print(&suite)?;
    arguments.reports.write(&Report::of_suite(&grammar, &suite))?;
    Ok(status(&suite, shard.share(&arguments.goals.goal).count()))
}
