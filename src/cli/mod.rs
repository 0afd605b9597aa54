//! The command line: the only code that prints or exits.

mod apply;
mod check;
mod completions;
mod convert;
mod coverage;
mod coverage_table;
mod generate;
mod goals;
mod grammar;
mod init;
mod labels;
mod merge;
mod output;
mod progress;
mod reports;
#[cfg(unix)]
mod run;
mod sample;
mod searching;
mod unfold;
mod verdicts;
mod writing;

use std::process::ExitCode;

use clap::Parser;

/// Writes test inputs for rule-based translators, or proves that there are none.
#[derive(Parser)]
#[command(name = "ruleprobe", version, after_help = AFTER_HELP)]
enum Command {
    Init(init::Arguments),
    Generate(Box<generate::Arguments>),
    Merge(merge::Arguments),
    Check(check::Arguments),
    Sample(sample::Arguments),
    Apply(apply::Arguments),
    Coverage(Box<coverage::Arguments>),
    #[cfg(unix)]
    Run(run::Arguments),
    Unfold(unfold::Arguments),
    Convert(convert::Arguments),
    Completions(completions::Arguments),
}

const AFTER_HELP: &str = "Example:
  ruleprobe init my.rules
  ruleprobe generate my.rules -o suite
  ruleprobe run suite -- mycc {}

Exit status: 0 when nothing is left open, 1 when a goal is or a test fails, 2 for bad usage or input.";

/// How a command ended that had no bad input.
enum Status {
    Done,
    LeftOpen,
}

pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Init(arguments) => init::run(arguments),
        Command::Completions(arguments) => completions::run(arguments),
        Command::Generate(arguments) => generate::run(*arguments),
        Command::Merge(arguments) => merge::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Sample(arguments) => sample::run(arguments),
        Command::Apply(arguments) => apply::run(arguments),
        Command::Coverage(arguments) => coverage::run(*arguments),
        #[cfg(unix)]
        Command::Run(arguments) => run::run(arguments),
        Command::Unfold(arguments) => unfold::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
    };
    match result {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::LeftOpen) => ExitCode::from(1),
        Err(error) => {
            output::note(error);
            ExitCode::from(2)
        }
    }
}
