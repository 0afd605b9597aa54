//! Writes a graph as text.

mod layout;
mod matching;
mod names;
mod walk;

use rustc_hash::FxHashMap;

use super::strings::Quoting;
use super::template::Definition;
use crate::graph::{Graph, Namer, Term};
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
    let names = names::choose(definition, graph, &walked);
    names::check(definition, graph, &walked.scopes, &names)?;
    Ok(layout::lay_out(definition, &walked.pieces, &names))
}

/// The output, with each node that the input's text names called so.
pub fn named_as_in(definition: &Definition, input: &Graph, output: &Graph) -> Parsed<Graph> {
    let names = names::choose(definition, input, &walk::walk(definition, input)?);
    let in_graph = |(node, name): (&Term, _)| Some((&input.nodes[node.as_node()? as usize], name));
    let in_text: FxHashMap<_, &String> = names.iter().filter_map(in_graph).collect();
    let (mut namer, mut renamed) = (Namer::default(), output.clone());
    let (known, new): (Vec<_>, Vec<_>) =
        renamed.nodes.iter_mut().partition(|it| in_text.contains_key(&**it));
    for name in known.into_iter().chain(new) {
        *name = namer.like(in_text.get(name).unwrap_or(&&*name));
    }
    Ok(renamed)
}
