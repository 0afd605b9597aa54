//! `ruleprobe check`.

use std::path::PathBuf;

use ruleprobe::diagnostic::Result;
use ruleprobe::formats::load_grammar;
use ruleprobe::search::warnings;

use super::Status;
use super::output::{counted, print, warn};

/// Report the errors and warnings of a grammar
#[derive(clap::Args)]
pub struct Arguments {
    /// `.rules` or GTXL files
    #[arg(required = true)]
    grammar: Vec<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let grammar = load_grammar(&arguments.grammar)?;
    let warnings = warnings(&grammar);
    warn(&warnings);
    let rules = counted(grammar.rules.len(), "rule");
    let phases = counted(grammar.last_level(), "phase");
    let found =
        if warnings.is_empty() { "ok".to_owned() } else { counted(warnings.len(), "warning") };
    print(&format!("{rules}, {phases}: {found}\n"))?;
    Ok(Status::Done)
}
