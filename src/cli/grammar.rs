//! The arguments that say which grammar a command is about.

use std::path::PathBuf;

use ruleprobe::diagnostic::Result;
use ruleprobe::formats::{Dangling, Inputs, Reading, load_grammar_with};
use ruleprobe::grammar::Grammar;

use super::output::warn;

#[derive(clap::Args)]
pub struct GrammarFiles {
    /// `.rules`, GTXL or `.ggx` files, or a `.gps` folder
    #[arg(required = true)]
    grammar: Vec<PathBuf>,
    #[command(flatten)]
    flags: ReadingFlags,
}

#[derive(clap::Args)]
pub struct ReadingFlags {
    /// A pattern that no input may hold, as after `forbid`; may be repeated
    #[arg(long, value_name = "PATTERN")]
    forbid: Vec<String>,
    /// The nodes of a GTXL rule match different nodes
    #[arg(long)]
    injective: bool,
    /// What becomes of the further edges of a node that a GTXL rule deletes
    #[arg(long, value_enum, default_value_t)]
    dangling: Dangling,
    /// Leave out the rules that use a feature which is not supported
    #[arg(long)]
    skip_unsupported: bool,
    /// The inputs of a GTXL, AGG or GROOVE grammar [default: types, if it has a type graph or no start]
    #[arg(long, value_enum)]
    inputs: Option<Inputs>,
    /// The node types that those inputs have, with their subtypes [default: guessed from the rules]
    #[arg(long, value_delimiter = ',', value_name = "TYPE")]
    source_types: Vec<String>,
}

impl GrammarFiles {
    pub fn load(&self) -> Result<Grammar> {
        self.load_reaching(&[])
    }

    pub fn load_reaching(&self, patterns: &[PathBuf]) -> Result<Grammar> {
        self.flags.load_reaching(&self.grammar, patterns)
    }

    /// For a command that is given its inputs, and so has no use for a word on generating them.
    pub fn load_translator(mut self) -> Result<Grammar> {
        self.flags.inputs = Some(Inputs::Hosts);
        self.load()
    }
}

impl ReadingFlags {
    pub fn load(&self, files: &[PathBuf]) -> Result<Grammar> {
        self.load_reaching(files, &[])
    }

    fn load_reaching(&self, files: &[PathBuf], patterns: &[PathBuf]) -> Result<Grammar> {
        let reading = Reading {
            forbid: self.forbid.clone(),
            reach: patterns.to_vec(),
            injective: self.injective,
            dangling: self.dangling,
            skip_unsupported: self.skip_unsupported,
            inputs: self.inputs,
            source_types: self.source_types.clone(),
        };
        load_grammar_with(files, &reading).inspect(|grammar| warn(&grammar.remarks))
    }
}
