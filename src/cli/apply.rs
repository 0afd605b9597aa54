//! `ruleprobe apply`.

use std::mem::ManuallyDrop;
use std::path::PathBuf;

use indexmap::IndexSet;
use ruleprobe::diagnostic::{Diagnostic, Error, Result, Severity};
use ruleprobe::formats::{load_grammar, load_graph};
use ruleprobe::grammar::Grammar;
use ruleprobe::graph::Graph;
use ruleprobe::rewrite::{apply, input_fault};

use super::Status;
use super::output::{note, print, warn, write_graph};

/// Translate one input
#[derive(clap::Args)]
pub struct Arguments {
    /// `.rules` or GTXL files
    #[arg(required = true)]
    grammar: Vec<PathBuf>,
    /// A GXL file, or a list of edges as the rule language spells them
    #[arg(long, value_name = "FILE")]
    input: PathBuf,
    /// Write the output to a .gxl, .edges, .ps, .svg or .dot file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Give up after this many steps [default: a million, and 100 more for each edge of the input]
    #[arg(long, value_name = "N")]
    max_steps: Option<usize>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let grammar = load_grammar(&arguments.grammar)?;
    let input = load_graph(&arguments.input)?;
    if let Some(fault) = input_fault(&grammar, &input) {
        return Err(Error::io("translate", &arguments.input, fault));
    }
    warn(&unknown_labels(&grammar, &input));
    let max_steps = arguments.max_steps.unwrap_or(1_000_000 + 100 * input.edges.len());
    match (apply(&grammar, input, max_steps), arguments.output) {
        // The process is about to end, which frees a million names much sooner.
        (Ok(output), Some(path)) => write_graph(&path, &ManuallyDrop::new(output))?,
        (Ok(output), None) => print(&output.to_string())?,
        (Err(no_end), _) => {
            note(Diagnostic::unplaced(no_end.to_string()).help("--max-steps raises the limit"));
            return Ok(Status::LeftOpen);
        }
    }
    Ok(Status::Done)
}

/// Such edges pass through untouched, which would hide a misspelling.
fn unknown_labels(grammar: &Grammar, input: &Graph) -> Vec<Diagnostic> {
    let known: IndexSet<_> = grammar.labels().collect();
    let unknown =
        input.first_of_each_label().map(|edge| edge.label).filter(|it| !known.contains(it));
    let warnings = unknown.map(|label| {
        let message =
            format!("the input has the label `{}`, which the grammar lacks", label.name());
        Diagnostic { severity: Severity::Warning, ..Diagnostic::unplaced(message) }
            .suggest(label.name(), known.iter().map(|label| label.name()))
    });
    warnings.collect()
}
