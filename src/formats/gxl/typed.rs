//! Reads a graph whose labels are in `<type>`, as other tools write GXL.
//!
//! A node carries an edge for its type and one for each attr. The attrs of an edge are further terms
//! of it, in the order of their names.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::attr;
use super::hypergraph::{Hypergraph, refuse_term};
use crate::diagnostic::{Diagnostic, Result};
use crate::formats::xml::{Checked, Element, Errors};
use crate::grammar::Expr;
use crate::grammar::draft::{Atom, Name, graph_of};
use crate::graph::{Graph, Term};

/// What follows the `#` in the reference to its type.
pub fn type_of(item: Element<'_>) -> Option<&str> {
    item.children_named("type").next()?.attribute("href")?.rsplit('#').next()
}

pub fn is_schema(graph: Element) -> bool {
    type_of(graph) == Some("gxl-1.0")
}

pub fn has_types(graph: Element) -> bool {
    graph.children().any(|item| type_of(item).is_some())
}

pub fn read(element: Element, errors: &mut Vec<Diagnostic>) -> Result<Graph> {
    let graph = Hypergraph::read_with_types(element, errors);
    let (names, mut atoms) = (graph.node_names(), Vec::new());
    for (node, text) in graph.nodes.iter().zip(&names) {
        let name = Name { text: text.clone(), span: node.element.span() };
        let on_node = |label: &str, value: Option<Term>| Atom {
            label: name.renamed(label),
            terms: [name.clone().into()].into_iter().chain(value.map(Expr::Value)).collect(),
        };
        atoms.extend(type_of(node.element).map(|label| on_node(label, None)));
        for own in node.element.children_named("attr") {
            atoms.extend(
                errors.note(attr::value(own)).map(|it| on_node(attr::name_of(own), Some(it))),
            );
        }
    }
    let mut columns = FxHashMap::<_, BTreeSet<_>>::default();
    for edge in &graph.edges {
        let own = edge.element.children_named("attr").map(attr::name_of);
        columns.entry(&edge.label).or_default().extend(own.filter(|&it| it != "label"));
    }
    for edge in &graph.edges {
        let value = |name: &&str| {
            Ok(Expr::Value(attr::get(edge.element, name, attr::value)?.unwrap_or_else(Term::unset)))
        };
        let values: Checked<Vec<_>> = columns[&edge.label].iter().map(value).try_collect();
        let atom = edge
            .atom(&names, refuse_term)
            .and_then(|it| Ok(Atom { terms: [it.terms, values?].concat(), ..it }));
        atoms.extend(errors.note(atom));
    }
    graph_of(&atoms)
}
