//! `ruleprobe sample`.

use std::path::{Path, PathBuf};

use ruleprobe::diagnostic::{Diagnostic, Error, Result};
use ruleprobe::graph::Graph;
use ruleprobe::rewrite::Rulebook;
use ruleprobe::search::random_inputs;

use super::Status;
use super::grammar::GrammarFiles;
use super::output::{counted, note, print, write_graph};

/// Print random inputs, for a first look or as a baseline for `coverage`
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    grammar: GrammarFiles,
    /// How many, no two isomorphic
    #[arg(short = 'n', long, value_name = "N", default_value_t = 5)]
    count: usize,
    /// The most generating steps of an input
    #[arg(long, value_name = "N", default_value_t = 30)]
    max_generate: usize,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write each to a file in this folder, which must be new or empty
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The extension of those files
    #[arg(long, value_name = "EXTENSION", default_value = "edges", requires = "output")]
    format: String,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let Arguments { count, max_generate, seed, .. } = arguments;
    let grammar = arguments.grammar.load()?;
    let inputs = random_inputs(&Rulebook::new(&grammar), count, max_generate, seed);
    match &arguments.output {
        Some(folder) => write_all(folder, &arguments.format, &inputs)?,
        None => (1..)
            .zip(&inputs)
            .try_for_each(|(number, input)| print(&format!("// input {number}\n{input}\n")))?,
    }
    if inputs.len() == count {
        return Ok(Status::Done);
    }
    let found = match inputs.len() {
        0 => "no input".to_owned(),
        found => format!("only {}", counted(found, "input")),
    };
    let message = format!("{found} of at most {max_generate} steps turned up");
    note(Diagnostic::unplaced(message).help("--max-generate allows larger ones"));
    Ok(Status::LeftOpen)
}

/// Files of an earlier sample would be measured with the new ones, and others must not be lost.
fn write_all(folder: &Path, extension: &str, inputs: &[Graph]) -> Result<()> {
    let entries = std::fs::create_dir_all(folder).and_then(|()| folder.read_dir());
    if entries.map_err(|cause| Error::io("make the folder", folder, cause))?.next().is_some() {
        return Err(Error::io("write in", folder, "it is not empty"));
    }
    let digits = inputs.len().to_string().len().max(3);
    for (number, input) in (1..).zip(inputs) {
        write_graph(
            &folder.join(format!("r{number:0digits$}.{}", extension.trim_start_matches('.'))),
            input,
        )?;
    }
    print(&format!("{} in {}\n", counted(inputs.len(), "input"), folder.display()))
}
