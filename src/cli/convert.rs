//! `ruleprobe convert`.

use std::path::PathBuf;

use ruleprobe::diagnostic::{Error, Result};
use ruleprobe::formats::{Content, content_of, load_grammar, load_graph, write_gtxl};
use ruleprobe::grammar::Grammar;
use ruleprobe::language::print_grammar;

use super::Status;
use super::output::{format_of, write_file, write_graph};

/// Convert a grammar or a graph to the format that the output's extension names
#[derive(clap::Args)]
pub struct Arguments {
    /// The files of one grammar, or one graph
    #[arg(required = true)]
    file: Vec<PathBuf>,
    /// For a grammar .rules, .gtxl or .xml; for a graph .gxl, .edges, .json, .ps, .svg or .dot
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

type GrammarWriter = fn(&Grammar) -> Result<String>;

const GRAMMAR_FORMATS: [(&str, GrammarWriter); 3] =
    [("rules", |grammar| Ok(print_grammar(grammar))), ("gtxl", write_gtxl), ("xml", write_gtxl)];

pub fn run(Arguments { file: files, output }: Arguments) -> Result<Status> {
    match (content_of(&files[0])?, files.get(1)) {
        (Content::Grammar, _) => {
            let write = format_of(&output, "a grammar", &GRAMMAR_FORMATS)?;
            write_file(&output, &write(&load_grammar(&files)?)?)?;
        }
        (Content::Graph, None) => write_graph(&output, &load_graph(&files[0])?)?,
        (Content::Graph, Some(second)) => {
            return Err(Error::io("convert", second, "graphs are converted one at a time"));
        }
    }
    Ok(Status::Done)
}
