//! `ruleprobe run`.

mod failures;
mod shrinking;
mod summary;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use rayon::prelude::*;
use ruleprobe::diagnostic::{Diagnostic, Result};
use ruleprobe::formats::write_junit;
use ruleprobe::harness::{Case, Command, Records, Standard, read_cases};

use self::shrinking::Shrinking;
use super::Status;
use super::output::{print, stream_file};
use super::progress::with_status_line;
use super::searching::seconds;
use super::writing::hold_interrupts;

/// Feed each test of a suite to a real compiler
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ruleprobe run suite --bless -- mycc {}
  ruleprobe run suite --junit run.xml -- mycc {}")]
pub struct Arguments {
    /// The folder of the suite
    #[arg(value_name = "DIR")]
    suite: PathBuf,
    /// Run only these tests
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// Record each test's output and status, which later runs must then repeat
    #[arg(long)]
    bless: bool,
    /// The folder of the records [default: DIR/blessed]
    #[arg(long, value_name = "FOLDER")]
    records: Option<PathBuf>,
    /// Compare what the command prints with the output that the grammar gives
    #[arg(long, conflicts_with_all = ["bless", "records"])]
    expected: bool,
    #[command(flatten)]
    shrinking: Shrinking,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// How many failures are shown in full
    #[arg(long, value_name = "N", default_value_t = 5)]
    show: usize,
    /// How many commands run at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// A command that takes longer is ended, and its test fails
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// Started without a shell. `{}` stands for the test's file, which otherwise is standard input
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let cases = read_cases(&arguments.suite, &arguments.only)?;
    let standard = arguments.standard(&cases)?;
    let grammar = arguments.shrinking.load()?;
    let command = Command {
        words: arguments.command.clone(),
        timeout: arguments.timeout,
        interrupted: hold_interrupts(),
    };
    let trials = arguments.in_parallel(&cases, "run", |it| standard.try_case(&command, it))?;
    print(&failures::first(arguments.show, &trials, &command))?;
    if let Some(file) = &arguments.junit {
        let cases = failures::for_junit(&trials, &command);
        stream_file(file, |out| write_junit(&arguments.suite.to_string_lossy(), &cases, out))?;
    }
    if let Some(grammar) = &grammar {
        print(&shrinking::shrink_failures(&arguments, grammar, &trials, &command)?)?;
    }
    print(&summary::of(&trials, &standard))?;
    Ok(if trials.iter().any(|it| it.failure().is_some()) { Status::LeftOpen } else { Status::Done })
}

impl Arguments {
    fn standard(&self, cases: &[Case]) -> Result<Standard> {
        if self.expected && cases.iter().all(|case| case.expected.is_none()) {
            let fault = Diagnostic::unplaced("none of these tests has an expected output");
            return Err(fault.help("`generate` writes them if the output has a `syntax`").into());
        }
        let folder = self.records.clone().unwrap_or_else(|| self.suite.join("blessed"));
        let records = Records::at(folder);
        Ok(match self {
            Arguments { expected: true, .. } => Standard::Expected,
            Arguments { bless: true, .. } => Standard::Blessing(records),
            _ if records.are_any()? || self.records.is_some() => Standard::Blessed(records),
            _ => Standard::Status,
        })
    }

    /// The results are in the order of the tests. An error stops the rest from starting.
    fn in_parallel<'a, T: Sync, R: Send>(
        &self,
        tests: &'a [T],
        done_as: &str,
        task: impl Fn(&'a T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let jobs = self.jobs.map_or(0, |jobs| jobs.get().min(tests.len()));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
        let pool = pool.map_err(|it| Diagnostic::unplaced(format!("cannot start jobs: {it}")))?;
        let done = AtomicUsize::new(0);
        let counted = |test| task(test).inspect(|_| _ = done.fetch_add(1, Relaxed));
        with_status_line(
            || format!("{} of {} tests {done_as}", done.load(Relaxed), tests.len()),
            || pool.install(|| tests.par_iter().with_max_len(1).map(counted).collect()),
        )
    }
}
