//! `ruleprobe apply`.

use std::io::{BufWriter, Write, stderr};
use std::mem::ManuallyDrop;
use std::path::PathBuf;

use ruleprobe::diagnostic::{Diagnostic, Error, Result, Source};
use ruleprobe::grammar::Grammar;
use ruleprobe::graph::{Graph, spell_name};
use ruleprobe::language::parse_rule_name;
use ruleprobe::rewrite::{apply, explain, input_fault, trace};
use ruleprobe::syntax::Syntaxes;

use super::Status;
use super::grammar::GrammarFiles;
use super::labels::unknown_labels;
use super::output::{note, print, text_of, warn, write_as};

/// Translate one input
#[derive(clap::Args)]
#[command(after_help = "Example:
  ruleprobe apply my.rules --input suite/t001.calc --print calc --trace")]
pub struct Arguments {
    #[command(flatten)]
    grammar: GrammarFiles,
    /// A text in a syntax of the grammar, a GXL file, or a list of edges in the rule language or in JSON
    #[arg(long, value_name = "FILE")]
    input: PathBuf,
    /// Print the output as text in this syntax
    #[arg(long, value_name = "SYNTAX", conflicts_with = "why")]
    print: Option<String>,
    /// Write the output to a file: .gxl, .edges, .json, .ps, .svg, .dot, or that of a syntax
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Give up after this many steps [default: a million, and 100 more for each edge of the input]
    #[arg(long, value_name = "N")]
    max_steps: Option<usize>,
    /// Show each step on standard error
    #[arg(long)]
    trace: bool,
    /// In place of the output, say why this rule does or does not apply
    #[arg(long, value_name = "RULE", conflicts_with = "output")]
    why: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let grammar = arguments.grammar.load_translator()?;
    let syntaxes = Syntaxes::of(&grammar)?;
    let syntax = match (&arguments.print, &arguments.output) {
        (Some(name), _) => Some(syntaxes.named(name)?),
        (None, path) => path.as_ref().and_then(|it| syntaxes.of_output_file(it)),
    };
    let input = syntaxes.load(&arguments.input)?;
    if let Some(fault) = input_fault(&grammar, &input) {
        return Err(Error::io("translate", &arguments.input, fault));
    }
    warn(&unknown_labels(&grammar, [("the input", &input)]));
    let max_steps = arguments.max_steps.unwrap_or(1_000_000 + 100 * input.edges.len());
    let why = arguments
        .why
        .map(|name| parse_rule_name(&Source::new("--why", name), &grammar))
        .transpose()?;
    if arguments.trace {
        show_steps(&grammar, input.clone(), max_steps);
    }
    if let Some(rule) = why {
        return print(&explain(&grammar, input, max_steps, rule)).map(|()| Status::Done);
    }
    match (apply(&grammar, input, max_steps), arguments.output) {
        // The process is about to end, which frees a million names much sooner.
        (Ok(output), Some(path)) => {
            write_as(syntax, &path, &ManuallyDrop::new(output), "the output")?
        }
        (Ok(output), None) => print(&text_of(syntax, &output, "the output")?)?,
        (Err(no_end), _) => {
            note(Diagnostic::unplaced(no_end.to_string()).help("--max-steps raises the limit"));
            return Ok(Status::LeftOpen);
        }
    }
    Ok(Status::Done)
}

fn show_steps(grammar: &Grammar, input: Graph, max_steps: usize) {
    let (mut out, mut numbers, mut level) = (BufWriter::new(stderr().lock()), 1.., 0);
    trace(grammar, input, max_steps, |rule, step| {
        let rule = &grammar[rule];
        if std::mem::replace(&mut level, rule.level) != rule.level {
            let _ = writeln!(out, "phase {}", spell_name(&grammar.levels[level].name));
        }
        let _ = writeln!(out, "{:>5}  {}  {step}", numbers.next().unwrap_or(0), rule.spelled());
    });
}
