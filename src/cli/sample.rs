//! `ruleprobe sample`.

use std::path::{Path, PathBuf};

use ruleprobe::diagnostic::{Diagnostic, Error, Result};
use ruleprobe::graph::Graph;
use ruleprobe::rewrite::Rulebook;
use ruleprobe::search::random_inputs;
use ruleprobe::syntax::{Syntax, Syntaxes};

use super::Status;
use super::grammar::GrammarFiles;
use super::output::{counted, note, print, text_of, write_as};

/// Print random inputs, for a first look or as a baseline for `coverage`
#[derive(clap::Args)]
#[command(after_help = "Example:
  ruleprobe sample my.rules -n 100 -o random")]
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
    /// The extension of the format or syntax [default: that of the input syntax, or else edges]
    #[arg(long, value_name = "EXTENSION")]
    format: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let Arguments { count, max_generate, seed, .. } = arguments;
    let grammar = arguments.grammar.load()?;
    let syntaxes = Syntaxes::of(&grammar)?;
    let usual = syntaxes.input().map_or("edges", |it| &it.extension);
    let extension = arguments.format.as_deref().unwrap_or(usual).trim_start_matches('.');
    let syntax = syntaxes.of_input_file(Path::new(&format!("input.{extension}")));
    let inputs = random_inputs(&Rulebook::new(&grammar), count, max_generate, seed);
    match &arguments.output {
        Some(folder) => write_all(folder, extension, syntax, &inputs)?,
        None if syntax.is_none() && extension != "edges" => {
            let error = Diagnostic::unplaced(format!("inputs are not printed as .{extension}"));
            return Err(error.help("-o writes them to files").into());
        }
        None => (1..).zip(&inputs).try_for_each(|(number, input)| {
            let name = format!("input {number}");
            print(&format!("// {name}\n{}\n", text_of(syntax, input, &name)?))
        })?,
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
fn write_all(
    folder: &Path,
    extension: &str,
    syntax: Option<&Syntax>,
    inputs: &[Graph],
) -> Result<()> {
    let entries = std::fs::create_dir_all(folder).and_then(|()| folder.read_dir());
    if entries.map_err(|cause| Error::io("make the folder", folder, cause))?.next().is_some() {
        return Err(Error::io("write in", folder, "it is not empty"));
    }
    let digits = inputs.len().to_string().len().max(3);
    for (number, input) in (1..).zip(inputs) {
        let path = folder.join(format!("r{number:0digits$}.{extension}"));
        write_as(syntax, &path, input, &format!("input {number}"))?;
    }
    print(&format!("{} in {}\n", counted(inputs.len(), "input"), folder.display()))
}
