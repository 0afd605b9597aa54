//! `ruleprobe apply`.

use std::mem::ManuallyDrop;
use std::path::PathBuf;

use ruleprobe::diagnostic::{Diagnostic, Error, Result};
use ruleprobe::formats::{load_grammar, load_graph};
use ruleprobe::rewrite::{apply, input_fault};

use super::Status;
use super::labels::unknown_labels;
use super::output::{note, print, warn, write_graph};

/// Translate one input
#[derive(clap::Args)]
pub struct Arguments {
    /// `.rules` or GTXL files
    #[arg(required = true)]
    grammar: Vec<PathBuf>,
    /// A GXL file, or a list of edges in the rule language or in JSON
    #[arg(long, value_name = "FILE")]
    input: PathBuf,
    /// Write the output to a .gxl, .edges, .json, .ps, .svg or .dot file, not to standard output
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
    warn(&unknown_labels(&grammar, [("the input", &input)]));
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
