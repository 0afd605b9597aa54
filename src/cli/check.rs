//! `ruleprobe check`.

use std::time::Duration;

use ruleprobe::diagnostic::{Diagnostic, Result};
use ruleprobe::grammar::{Grammar, Purpose};
use ruleprobe::rewrite::Rulebook;
use ruleprobe::search::{random_inputs, warnings};
use ruleprobe::syntax::Syntaxes;

use super::Status;
use super::grammar::GrammarFiles;
use super::output::{counted, print, warn};

/// How many random inputs try the syntaxes, and their most steps. Small ones make short messages.
const SAMPLES: [(usize, usize); 3] = [(20, 5), (60, 15), (120, 40)];
const TIME_FOR_TEXTS: Duration = Duration::from_millis(300);

/// Report the errors and warnings of a grammar
#[derive(clap::Args)]
#[command(after_help = "Example:
  ruleprobe check my.rules")]
pub struct Arguments {
    #[command(flatten)]
    grammar: GrammarFiles,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let grammar = arguments.grammar.load()?;
    let syntaxes = Syntaxes::of(&grammar)?;
    let (mut warnings, about_texts) =
        rayon::join(|| warnings(&grammar), || about_texts(&grammar, &syntaxes));
    warnings.extend(about_texts);
    warn(&warnings);
    let rules = counted(
        grammar.rules.iter().filter(|it| it.purpose != Purpose::Check && !it.is_implied()).count(),
        "rule",
    );
    let phases = counted(grammar.phases().count(), "phase");
    let found =
        if warnings.is_empty() { "ok".to_owned() } else { counted(warnings.len(), "warning") };
    print(&format!("{rules}, {phases}: {found}\n"))?;
    Ok(Status::Done)
}

fn about_texts(grammar: &Grammar, syntaxes: &Syntaxes) -> Vec<Diagnostic> {
    let plain = syntaxes.plain_warnings(grammar);
    if !plain.is_empty() || grammar.syntaxes.is_empty() {
        return plain;
    }
    let book = Rulebook::new(grammar);
    let inputs = SAMPLES.iter().flat_map(|&(count, size)| random_inputs(&book, count, size, 0));
    syntaxes.warnings_on(grammar, inputs, TIME_FOR_TEXTS)
}
