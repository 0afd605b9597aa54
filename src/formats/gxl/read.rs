//! Reads a GXL file that holds one graph.

use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::hypergraph::{End, Hyperedge, Hypergraph, refuse_term};
use super::vocabulary::allow_elements;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::formats::xml::{Checked, Document, Element, Errors};
use crate::grammar::Arities;
use crate::graph::{Edge, Graph, Label, Term};

/// A program that writes one edge wrongly writes a million so.
const MAX_ERRORS: usize = 100;

/// Whether a document with this root is GXL. A graph may stand alone.
pub fn is_root(root: Element) -> bool {
    root.is("gxl") || root.is("graph")
}

pub fn read_file(path: &Path) -> Result<Graph> {
    let document = Document::read(path)?;
    let mut errors = Vec::new();
    let hypergraph = Hypergraph::read(only_graph(document.root(), &mut errors)?, &mut errors);
    let nodes = hypergraph.node_names();
    let labels = labels(&hypergraph, &nodes, &mut errors);
    let edge = |edge: &Hyperedge| {
        let terms = errors.note(edge.ends.iter().map(term).collect())?;
        Some(Edge { label: *labels.get(&*edge.label)?, terms })
    };
    let edges = hypergraph.edges.iter().filter_map(edge).collect();
    if errors.is_empty() { Ok(Graph { nodes, edges }) } else { Err(first_errors(errors)) }
}

fn only_graph<'a>(root: Element<'a>, errors: &mut Vec<Diagnostic>) -> Checked<Element<'a>> {
    if !is_root(root) {
        return Err(
            root.error(format!("expected a graph, which begins with `<gxl>`, found {root}"))
        );
    }
    if root.is("graph") {
        return Ok(root);
    }
    allow_elements(root, &["graph"], errors);
    match root.children_named("graph").nth(1) {
        Some(second) => Err(second.error("a file with several graphs is not supported")),
        None => root.child("graph"),
    }
}

/// One edge of each label and arity is enough to check the arities.
fn labels(
    graph: &Hypergraph,
    nodes: &[String],
    errors: &mut Vec<Diagnostic>,
) -> FxHashMap<&'static str, Label> {
    let samples = graph.edges.iter().unique_by(|edge| (&edge.label, edge.ends.len()));
    let atoms = samples.filter_map(|edge| edge.atom(nodes, refuse_term).ok());
    let mut arities = Arities::default();
    let labels = atoms.filter_map(|atom| {
        errors.note(arities.label(&atom.label, atom.terms.len()).map_err(|it| *it))
    });
    labels.map(|label| (label.name(), label)).collect()
}

fn term(end: &End) -> Checked<Term> {
    match *end {
        End::Node(node) => Ok(Term::node(node as u32)),
        End::Value(value) => Ok(value),
        End::Term(attr) => refuse_term(attr),
    }
}

fn first_errors(mut errors: Vec<Diagnostic>) -> Error {
    errors.sort_by_key(|error| error.span.as_ref().map(|span| span.bytes.start));
    if errors.len() > MAX_ERRORS {
        let more = errors.drain(MAX_ERRORS..).count();
        errors.push(Diagnostic::unplaced(format!("and {more} more like these")));
    }
    Error(errors)
}
