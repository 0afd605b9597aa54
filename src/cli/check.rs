//! `ruleprobe check`.

use ruleprobe::diagnostic::Result;
use ruleprobe::grammar::Purpose;
use ruleprobe::search::warnings;

use super::Status;
use super::grammar::GrammarFiles;
use super::output::{counted, print, warn};

/// Report the errors and warnings of a grammar
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    grammar: GrammarFiles,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let grammar = arguments.grammar.load()?;
    let warnings = warnings(&grammar);
    warn(&warnings);
    let rules =
        counted(grammar.rules.iter().filter(|it| it.purpose != Purpose::Check).count(), "rule");
    let phases = counted(grammar.phases().count(), "phase");
    let found =
        if warnings.is_empty() { "ok".to_owned() } else { counted(warnings.len(), "warning") };
    print(&format!("{rules}, {phases}: {found}\n"))?;
    Ok(Status::Done)
}
