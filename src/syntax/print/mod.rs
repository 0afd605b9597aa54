//! Writes a graph as text.

mod layout;
mod matching;
mod names;
mod walk;

use super::strings::Quoting;
use super::template::Definition;
use crate::graph::{Graph, Term};
use crate::language::Parsed;

/// The text in order, before its names are chosen and its lines are indented.
#[derive(Clone, Copy)]
enum Piece<'a> {
    Text(&'a str),
    Break {
        indent: &'a str,
        leaves_a_line: bool,
    },
    Value(Term, Quoting),
    /// With the variable that a name for it is made up from.
    Name(Term, &'a str),
    /// Until the matching `Close`, breaks indent from the line on which this stands.
    Open,
    Close,
}

pub fn print(definition: &Definition, graph: &Graph) -> Parsed<String> {
    let walked = walk::walk(definition, graph)?;
    let names = names::choose(definition, &walked);
    names::check(definition, graph, &walked.scopes, &names)?;
    Ok(layout::lay_out(definition, &walked.pieces, &names))
}
