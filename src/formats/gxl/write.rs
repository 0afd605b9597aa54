//! Writes graphs as GXL 1.0.
//!
//! Ids are unique in a document because each one that is made up here holds a `-` or a `.`, which
//! no identifier does.

use std::borrow::Cow;
use std::io::{self, Write};

use smallvec::SmallVec;

use super::attr;
use super::hypergraph::ARGUMENT;
use crate::diagnostic::Result;
use crate::formats::xml::Writer;
use crate::graph::{Graph, Kind, Label, NodeNames, Term, is_identifier};
use crate::stream::{in_memory, numbered};

/// What an edge has at one position.
pub enum Argument<'a> {
    /// The id of a node.
    Node(Cow<'a, str>),
    Value(Term),
    /// A term of the rule language.
    Term(String),
}

/// A document that reads back as the same graph.
pub fn write_gxl(graph: &Graph) -> Result<String> {
    Ok(in_memory(|out| stream_gxl(graph, out)))
}

/// As [`write_gxl`], for a graph that may be large.
pub fn stream_gxl(graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    Writer::document(out, "gxl", &[], |out| {
        graph_element(out, "graph", "graph-1", |out| nodes_and_edges(out, "", graph));
    })
}

/// Whether a name can serve as an id. XML allows most other identifiers too, but not all.
pub fn is_id(name: &str) -> bool {
    name.is_ascii() && is_identifier(name)
}

pub fn graph_element(out: &mut Writer, tag: &str, id: &str, inside: impl FnOnce(&mut Writer)) {
    out.element(tag, &[("id", id), ("hypergraph", "true"), ("edgemode", "undirected")], inside);
}

/// The ids of the nodes begin with `prefix`.
pub fn nodes_and_edges(out: &mut Writer, prefix: &str, graph: &Graph) {
    let names = graph.node_names();
    nodes(out, prefix, &names);
    for edge in &graph.edges {
        out.element("rel", &[], |out| edge_content(out, prefix, (edge.label, &edge.terms), &names));
    }
}

pub fn nodes(out: &mut Writer, prefix: &str, names: &NodeNames) {
    names.iter().enumerate().for_each(|(number, name)| _ = node(out, prefix, number, &name));
}

/// Returns its id.
pub fn node<'a>(out: &mut Writer, prefix: &str, number: usize, name: &'a str) -> Cow<'a, str> {
    let id = node_id(prefix, number, name.into());
    out.line("node", &[("id", &id)], |out| {
        if !is_id(name) {
            attr::write_name(out, "name", name);
        }
    });
    id
}

#[inline]
fn node_id<'a>(prefix: &str, number: usize, name: Cow<'a, str>) -> Cow<'a, str> {
    let own = if is_id(&name) { name } else { numbered("node-", number).into() };
    if prefix.is_empty() { own } else { format!("{prefix}{own}").into() }
}

pub fn edge_content(
    out: &mut Writer,
    prefix: &str,
    (label, terms): (Label, &[Term]),
    names: &NodeNames,
) {
    let argument = |&term: &Term| match term.as_node().map(|node| node as usize) {
        Some(node) => Argument::Node(node_id(prefix, node, names.get(node))),
        None => Argument::Value(term),
    };
    rel_content(out, label, &terms.iter().map(argument).collect::<SmallVec<_, 4>>());
}

pub fn rel_content(out: &mut Writer, label: Label, arguments: &[Argument]) {
    attr::write_name(out, "label", label.name());
    for (position, argument) in arguments.iter().enumerate() {
        let name = || numbered(ARGUMENT, position);
        match argument {
            Argument::Node(_) => {}
            Argument::Term(term) => attr::write_term(out, &name(), term),
            Argument::Value(value) => match value.kind() {
                Kind::Int(value) => attr::write_int(out, &name(), value),
                Kind::Str(text) => attr::write_string(out, &name(), text),
                Kind::Bool(value) => attr::write_bool(out, &name(), value),
                Kind::Real(value) => attr::write_text_as(out, &name(), "float", &value.to_string()),
                Kind::Unset => attr::write_text_as(out, &name(), "enum", attr::UNSET),
                Kind::Node(_) | Kind::Unknown(_) => unreachable!("{value} is not a value"),
            },
        }
    }
    for (position, argument) in arguments.iter().enumerate() {
        if let Argument::Node(id) = argument {
            out.empty(
                "relend",
                &[("target", id), ("startorder", itoa::Buffer::new().format(position))],
            );
        }
    }
}
