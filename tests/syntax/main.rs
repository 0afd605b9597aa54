//! Printing graphs as DSL text, and reading that back.

mod errors;
mod names;
mod readings;
mod round_trip;
mod sizes;

use ruleprobe::budget::Budget;
use ruleprobe::diagnostic::{Result, Source};
use ruleprobe::formats::load_grammar;
use ruleprobe::grammar::Grammar;
use ruleprobe::graph::Graph;
use ruleprobe::language::{parse_grammar, parse_graph};
use ruleprobe::syntax::{Syntax, Syntaxes};

/// A grammar with an input syntax.
struct Dsl {
    grammar: Grammar,
    syntaxes: Syntaxes,
}

impl Dsl {
    #[track_caller]
    fn new(text: &str) -> Dsl {
        let parsed = parse_grammar(text).and_then(Dsl::of);
        parsed.unwrap_or_else(|error| panic!("{error}\n{text}"))
    }

    fn of(grammar: Grammar) -> Result<Dsl> {
        Ok(Dsl { syntaxes: Syntaxes::of(&grammar)?, grammar })
    }

    fn stackvm() -> Dsl {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/grammars/stackvm/stackvm.rules");
        load_grammar(&[path.into()]).and_then(Dsl::of).unwrap()
    }

    fn syntax(&self) -> &Syntax {
        self.syntaxes.input().unwrap()
    }

    fn read(&self, text: &str) -> Result<Graph> {
        self.syntax().read(&Source::new("text", text))
    }

    fn print(&self, edges: &str) -> Result<String> {
        self.syntax().print(&graph(edges), "it")
    }

    #[track_caller]
    fn reads_as(&self, text: &str, expected: &Graph) {
        let read = self.read(text).unwrap_or_else(|error| panic!("{error}\n{expected}"));
        let is_same = read.is_isomorphic(expected, &mut Budget::unlimited()).unwrap();
        assert!(is_same, "{text}\nis read as\n{read}and not as\n{expected}");
    }

    /// Each is the other's form.
    #[track_caller]
    fn pairs(&self, edges: &str, text: &str) {
        assert_eq!(self.print(edges).unwrap_or_else(|error| panic!("{error}")).trim_end(), text);
        self.reads_as(text, &graph(edges));
    }
}

fn graph(edges: &str) -> Graph {
    parse_graph(&Source::new("edges", edges)).unwrap()
}

/// The first error as `line: the text that it points to: message`.
#[track_caller]
fn error<T>(result: Result<T>) -> String {
    let error = result.err().expect("it should fail").0.remove(0);
    let span = error.span.unwrap();
    format!("{}: {}: {}", span.line(), span.text(), error.message)
}
