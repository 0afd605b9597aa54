//! `ruleprobe coverage`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use ruleprobe::coverage::{Coverage, Standing, read_inputs, write_json};
use ruleprobe::diagnostic::{Diagnostic, Result};
use ruleprobe::grammar::Grammar;
use ruleprobe::report::Report;
use ruleprobe::rewrite::Rulebook;
use ruleprobe::search::Verdict;
use ruleprobe::suite::{Stored, Suite};
use ruleprobe::syntax::Syntaxes;

use super::Status;
use super::coverage_table::{percentage, table};
use super::goals::Goals;
use super::grammar::GrammarFiles;
use super::labels::unknown_labels;
use super::output::{note, print, stream_out, warn};
use super::reports::Reports;
use super::searching::Searching;
use super::verdicts::stale_lines;
use super::writing::{Destination, Writing};

const TIME_FOR_PROOFS: Duration = Duration::from_millis(1500);

/// Measure which goals the inputs that you have already meet
#[derive(clap::Args)]
#[command(after_help = "Example:
  ruleprobe coverage my.rules --input tests/ --fail-under 90")]
pub struct Arguments {
    #[command(flatten)]
    grammar: GrammarFiles,
    /// Texts in the input syntax, GXL, .edges or .json files, or folders with such files at any depth
    #[arg(long, value_name = "PATH", required = true, num_args = 1..)]
    input: Vec<PathBuf>,
    #[command(flatten)]
    goals: Goals,
    /// Print everything as JSON, in place of the table
    #[arg(long)]
    json: bool,
    /// Allow holes if at least this share is covered, of the goals not proved infeasible
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    fail_under: Option<f64>,
    /// Give each input, and the proofs, N times the usual effort, to leave less undecided
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    effort: u32,
    /// Add tests for the holes to the suite in this folder, under the flags of a search
    #[arg(long, value_name = "DIR")]
    fill: Option<PathBuf>,
    #[command(flatten)]
    reports: Reports,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    searching: Searching,
}

fn percent(text: &str) -> std::result::Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number.filter(|it| (0.0..=100.0).contains(it)).ok_or("it is not a number from 0 to 100")
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let grammar = arguments.grammar.load()?;
    let goals = arguments.goals.resolve(&grammar)?;
    let (inputs, unreadable) = read_inputs(&grammar, &Syntaxes::of(&grammar)?, &arguments.input);
    unreadable.iter().for_each(|it| note(format_args!("{}\n", it.error)));
    if inputs.is_empty() {
        let help = "in a folder, the inputs are the .gxl, .xml, .edges and .json files, and those of the input syntax";
        return Err(Diagnostic::unplaced("there is no readable input").help(help).into());
    }
    warn(&unknown_labels(&grammar, inputs.iter().map(|it| (&*it.name, &it.graph))));
    let book = Rulebook::new(&grammar);
    let mut coverage = Coverage::measure(&book, goals, inputs, arguments.effort);
    coverage.explain_holes(&book, TIME_FOR_PROOFS * arguments.effort);
    let filling = match &arguments.fill {
        Some(folder) => arguments.fill(folder, &grammar, &mut coverage)?,
        None => None,
    };
    match arguments.json {
        true => stream_out(|out| write_json(&coverage, &unreadable, out))?,
        false => print(&table(&coverage, &unreadable, &arguments.wanted()))?,
    }
    match filling {
        Some((destination, suite)) if arguments.json => destination.write(&suite)?,
        Some((destination, suite)) => {
            print("\n").and_then(|()| destination.write_and_print(&suite))?
        }
        None => {}
    }
    if arguments.reports.are_wanted() {
        let tests = coverage.tests(&book);
        arguments.reports.write(&Report::of_coverage(&grammar, &coverage, &tests))?;
    }
    let passes = arguments.is_met_by(&coverage) && coverage.failures().next().is_none();
    Ok(if passes { Status::Done } else { Status::LeftOpen })
}

impl Arguments {
    fn wanted(&self) -> Standing {
        if self.searching.forced { Standing::Must } else { Standing::May }
    }

    /// Searches for the holes, if there are any, and tells `coverage` which proved infeasible.
    fn fill<'g>(
        &self,
        folder: &Path,
        grammar: &'g Grammar,
        coverage: &mut Coverage,
    ) -> Result<Option<(Destination<'g>, Suite)>> {
        let holes: Vec<_> = coverage.holes(&self.wanted()).collect();
        if holes.is_empty() {
            return Ok(None);
        }
        let destination = self.writing.open(folder, grammar)?;
        // The folder's tests stay, since they may be why other goals are no holes.
        let stored = Stored::read_if_any(folder, grammar)?;
        stale_lines(&stored).lines().for_each(note);
        let goals = holes.iter().map(|&goal| coverage.goals[goal].clone()).collect();
        let suite = self.searching.search(grammar, stored, goals, (Instant::now(), &destination));
        for (goal, (_, verdict)) in holes.into_iter().zip(&suite.goals) {
            if let Verdict::Infeasible { reason } = verdict {
                coverage.rule_out(goal, reason);
            }
        }
        Ok(Some((destination, suite)))
    }

    fn is_met_by(&self, coverage: &Coverage) -> bool {
        let wanted = self.wanted();
        let Some(least) = self.fail_under else {
            let mut given =
                coverage.goals.iter().zip(&coverage.standings).take(self.goals.goal.len());
            return given.all(|(goal, standing)| goal.must_not_happen || *standing >= wanted)
                && coverage.holes(&wanted).next().is_none();
        };
        let reached = coverage.tally().percent(&wanted);
        if reached < least {
            note(format_args!("{} is covered, which is under {least}%", percentage(reached)));
        }
        reached >= least
    }
}
