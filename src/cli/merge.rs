//! `ruleprobe merge`.

use std::path::PathBuf;

use ruleprobe::diagnostic::Result;
use ruleprobe::report::Report;
use ruleprobe::suite::Suite;

use super::Status;
use super::grammar::GrammarFiles;
use super::reports::Reports;
use super::verdicts::status;
use super::writing::Writing;

/// Join suites, such as the shards of one job, and drop the tests that no goal needs
#[derive(clap::Args)]
#[command(after_help = "Example:
  ruleprobe merge my.rules --suite shard1 shard2 -o suite")]
pub struct Arguments {
    #[command(flatten)]
    grammar: GrammarFiles,
    /// The folders of the suites
    #[arg(long, required = true, num_args = 1.., value_name = "DIR")]
    suite: Vec<PathBuf>,
    /// The folder of the joint suite
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let grammar = arguments.grammar.load()?;
    let suite = Suite::merge(&grammar, &arguments.suite)?;
    arguments.writing.open(&arguments.output, &grammar)?.write_and_print(&suite)?;
    arguments.reports.write(&Report::of_suite(&grammar, &suite))?;
    Ok(status(&suite, 0))
}
