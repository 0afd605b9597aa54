//! Reads a GXL file that holds graphs.

use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::hypergraph::{End, Hyperedge, Hypergraph, refuse_term};
use super::typed;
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

pub fn is_named_so(path: &Path) -> bool {
    matches!(&*crate::formats::extension(path), "gxl" | "xml")
}

pub fn read_file(path: &Path) -> Result<Graph> {
    let document = Document::read(path)?;
    match graphs(document.root())?[..] {
        [only] => read(only),
        [_, second, ..] => Err(second.error("a file with several graphs is not supported").into()),
        [] => unreachable!("there is a graph"),
    }
}

pub fn read_all(path: &Path) -> Result<Vec<Graph>> {
    graphs(Document::read(path)?.root())?.into_iter().map(read).collect()
}

fn read(element: Element) -> Result<Graph> {
    let mut errors = Vec::new();
    let graph = match typed::has_types(element) {
        true => typed::read(element, &mut errors)?,
        false => read_labelled(element, &mut errors),
    };
    if errors.is_empty() { Ok(graph) } else { Err(first_errors(errors)) }
}

fn read_labelled(element: Element, errors: &mut Vec<Diagnostic>) -> Graph {
    let hypergraph = Hypergraph::read(element, errors);
    let nodes = hypergraph.node_names();
    let labels = labels(&hypergraph, &nodes, errors);
    let edge = |edge: &Hyperedge| {
        let terms = errors.note(edge.ends.iter().map(term).collect())?;
        Some(Edge { label: *labels.get(&*edge.label)?, terms })
    };
    Graph { edges: hypergraph.edges.iter().filter_map(edge).collect(), nodes }
}

/// At least one, and no schema.
fn graphs(root: Element<'_>) -> Result<Vec<Element<'_>>> {
    if !is_root(root) {
        let message = format!("expected a graph, which begins with `<gxl>`, found {root}");
        return Err(root.error(message).into());
    } else if root.is("graph") {
        return Ok(vec![root]);
    }
    let mut errors = Vec::new();
    allow_elements(root, &["graph"], &mut errors);
    let graphs = root.children_named("graph").filter(|&it| !typed::is_schema(it)).collect_vec();
    errors.extend(graphs.is_empty().then(|| root.error(format!("{root} needs a `<graph>`"))));
    if errors.is_empty() { Ok(graphs) } else { Err(Error(errors)) }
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
