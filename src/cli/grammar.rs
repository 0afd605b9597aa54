//! The arguments that say which grammar a command is about.

use std::path::PathBuf;

use ruleprobe::diagnostic::Result;
use ruleprobe::formats::load_grammar_forbidding;
use ruleprobe::grammar::Grammar;

#[derive(clap::Args)]
pub struct GrammarFiles {
    /// `.rules` or GTXL files
    #[arg(required = true)]
    grammar: Vec<PathBuf>,
    /// A pattern that no input may hold, as after `forbid`; may be repeated
    #[arg(long, value_name = "PATTERN")]
    forbid: Vec<String>,
}

impl GrammarFiles {
    pub fn load(&self) -> Result<Grammar> {
        load_grammar_forbidding(&self.grammar, &self.forbid)
    }
}
