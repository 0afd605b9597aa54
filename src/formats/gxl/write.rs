//! Writes graphs as GXL 1.0.
//!
//! Ids are unique in a document because each one that is made up here holds a `-` or a `.`, which
//! no identifier does.

use super::attr;
use super::hypergraph::ARGUMENT;
use crate::diagnostic::Result;
use crate::formats::xml::Writer;
use crate::graph::{Edge, Graph, Kind, Label, Term, is_identifier};

/// What an edge has at one position.
pub enum Argument<'a> {
    /// The id of a node.
    Node(&'a str),
    Value(Term),
    /// A term of the rule language.
    Term(String),
}

/// A document that reads back as the same graph.
pub fn write_gxl(graph: &Graph) -> Result<String> {
    Ok(Writer::document("gxl", &[], |out| {
        graph_element(out, "graph", "graph-1", |out| nodes_and_edges(out, "", graph));
    }))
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
    let ids = nodes(out, prefix, graph);
    for edge in &graph.edges {
        out.element("rel", &[], |out| edge_content(out, edge, &ids));
    }
}

/// Returns their ids.
pub fn nodes(out: &mut Writer, prefix: &str, graph: &Graph) -> Vec<String> {
    graph.nodes.iter().enumerate().map(|(number, name)| node(out, prefix, number, name)).collect()
}

/// Returns its id.
pub fn node(out: &mut Writer, prefix: &str, number: usize, name: &str) -> String {
    let id = if is_id(name) { format!("{prefix}{name}") } else { format!("{prefix}node-{number}") };
    out.line("node", &[("id", &id)], |out| {
        if !is_id(name) {
            attr::write_name(out, "name", name);
        }
    });
    id
}

pub fn edge_content(out: &mut Writer, edge: &Edge, node_ids: &[String]) {
    let argument = |&term: &Term| match term.as_node() {
        Some(node) => Argument::Node(&node_ids[node as usize]),
        None => Argument::Value(term),
    };
    rel_content(out, edge.label, &edge.terms.iter().map(argument).collect::<Vec<_>>());
}

pub fn rel_content(out: &mut Writer, label: Label, arguments: &[Argument]) {
    attr::write_name(out, "label", label.name());
    for (position, argument) in arguments.iter().enumerate() {
        let name = || format!("{ARGUMENT}{position}");
        match argument {
            Argument::Node(_) => {}
            Argument::Term(term) => attr::write_term(out, &name(), term),
            Argument::Value(value) => match value.kind() {
                Kind::Int(value) => attr::write_int(out, &name(), value),
                Kind::Str(text) => attr::write_string(out, &name(), text),
                Kind::Node(_) | Kind::Unknown(_) => unreachable!("{value} is not a value"),
            },
        }
    }
    for (position, argument) in arguments.iter().enumerate() {
        if let Argument::Node(id) = argument {
            out.empty("relend", &[("target", id), ("startorder", &position.to_string())]);
        }
    }
}
