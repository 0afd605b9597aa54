//! `ruleprobe convert`.

use std::path::PathBuf;

use ruleprobe::diagnostic::{Error, Result};
use ruleprobe::formats::{Content, content_of, write_gtxl};
use ruleprobe::grammar::Grammar;
use ruleprobe::language::print_grammar;
use ruleprobe::syntax::Syntaxes;

use super::Status;
use super::grammar::ReadingFlags;
use super::output::{format_of, write_as, write_file};

/// Convert a grammar or a graph to the format that the output's extension names
#[derive(clap::Args)]
#[command(after_help = "Example:
  ruleprobe convert suite/t001.gxl -o t001.svg")]
pub struct Arguments {
    /// The files of one grammar, or one graph
    #[arg(required = true)]
    file: Vec<PathBuf>,
    /// For a grammar .rules, .gtxl or .xml; for a graph .gxl, .edges, .json, .ps, .svg or .dot
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// A file of the grammar in whose syntaxes the graph is read or written; may be repeated
    #[arg(long, value_name = "FILE")]
    grammar: Vec<PathBuf>,
    /// Write only the generating rules, such as those derived from a type graph
    #[arg(long, conflicts_with = "grammar")]
    generator: bool,
    #[command(flatten)]
    reading: ReadingFlags,
}

type GrammarWriter = fn(&Grammar) -> Result<String>;

const GRAMMAR_FORMATS: [(&str, GrammarWriter); 3] =
    [("rules", |grammar| Ok(print_grammar(grammar))), ("gtxl", write_gtxl), ("xml", write_gtxl)];

pub fn run(arguments: Arguments) -> Result<Status> {
    let Arguments { file: files, output, grammar, generator, reading } = arguments;
    // Such a file holds both a grammar and a graph.
    let wants_host = files[0].extension().is_some_and(|it| it.eq_ignore_ascii_case("ggx"))
        && format_of(&output, "", &GRAMMAR_FORMATS).is_err();
    let (content, syntaxes) = match grammar.is_empty() {
        true if wants_host => (Content::Graph, Syntaxes::default()),
        true => (content_of(&files[0])?, Syntaxes::default()),
        false => (Content::Graph, Syntaxes::of(&reading.load(&grammar)?)?),
    };
    match (content, files.get(1)) {
        (Content::Grammar, _) => {
            let write = format_of(
                &output,
                "without --grammar, the files are a grammar, which",
                &GRAMMAR_FORMATS,
            )?;
            let whole = reading.load(&files)?;
            write_file(&output, &write(&if generator { whole.generator() } else { whole })?)?;
        }
        (Content::Graph, None) => {
            let graph = syntaxes.load(&files[0])?;
            write_as(syntaxes.of_input_file(&output), &output, &graph, "the graph")?;
        }
        (Content::Graph, Some(second)) => {
            return Err(Error::io("convert", second, "graphs are converted one at a time"));
        }
    }
    Ok(Status::Done)
}
