//! Host graphs in `.gst` files.

use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;

use super::aspects::{AspectGraph, LITERAL};
use super::attributes::{assignment, constant};
use super::labels::{LabelKind, Labels};
use crate::diagnostic::{Result, Source};
use crate::formats::gxl::attr;
use crate::formats::gxl::vocabulary::unsupported;
use crate::formats::typed::{Sort, grid_position};
use crate::formats::xml::{Checked, Document, Writer, can_hold};
use crate::grammar::draft::{Atom, Name, graph_of};
use crate::grammar::{Expr, HostFormat};
use crate::graph::{Graph, Namer, Term};

/// With no grammar, its types have no supertypes.
pub fn read_host(source: &Arc<Source>) -> Result<Graph> {
    let place = Name { text: String::new(), span: source.whole() };
    Labels::new(&place, false).read(source)
}

/// Graphs that are read with one namer are disjoint, but for the nodes that have one `id:`.
pub fn atoms(graph: &AspectGraph, labels: &mut Labels, namer: &mut Namer) -> Checked<Vec<Atom>> {
    let (mut terms, mut atoms) = (Vec::new(), IndexSet::new());
    for node in &graph.nodes {
        terms.push(match (node.value(), node.aspect("id")) {
            (Some((sort, text)), _) => Expr::Value(constant(node.element, text, Some(sort))?),
            (None, id) => {
                let text = id.map_or_else(
                    || namer.like(node.element.attribute("id").unwrap_or("")),
                    |id| Namer::default().like(&format!("id_{id}")),
                );
                let name = Name { text, span: node.element.span() };
                atoms.insert(labels.mark(&name));
                name.into()
            }
        });
    }
    for edge in &graph.edges {
        let (label, mut ends) = (&edge.label, edge.ends.map(|end| terms[end].clone()));
        let (place, mut item) = (
            Name { text: String::new(), span: edge.element.span() },
            (LabelKind::of(label), label.text),
        );
        if label.kind == "let" {
            let (field, value) = assignment(edge)?;
            (item.1, ends[1]) = (field, Expr::Value(constant(edge.element, value, None)?));
        } else if !["", LITERAL, "type", "flag"].contains(&label.kind)
            || !label.modifiers.is_empty()
        {
            return Err(unsupported(edge.element, "this aspect in a host graph"));
        } else if labels.is_typed
            && item.0 == LabelKind::Type
            && labels.type_named(item.1).is_none()
        {
            return Err(edge.element.error(format!("the type graph has no type `{}`", item.1)));
        }
        labels.learn(item, ends[1].values().next().and_then(Sort::of), &place);
        atoms.extend(labels.made(item, ends, &place));
    }
    Ok(atoms.into_iter().collect())
}

impl HostFormat for Labels {
    fn extension(&self) -> &'static str {
        "gst"
    }

    fn read(&self, source: &Arc<Source>) -> Result<Graph> {
        let document = Document::parse(source)?;
        graph_of(&atoms(&AspectGraph::read(&document)?, &mut self.clone(), &mut Namer::default())?)
    }

    fn write(&self, graph: &Graph) -> std::result::Result<String, String> {
        let mut nodes: IndexSet<_> = (0..graph.nodes.len() as u32).map(Term::node).collect();
        let implied = self.implied_types(graph);
        let mut edges = Vec::new();
        for edge in &graph.edges {
            let Some((kind, text)) = Labels::parse(edge) else { continue };
            let stray = || format!("GROOVE has no place for {}", graph.spell(edge));
            let is_plain =
                edge.terms.len() == kind.arity() + usize::from(self.are_values) && can_hold(text);
            let ends =
                edge.terms.get(..kind.arity()).filter(|it| is_plain && it[0].as_node().is_some());
            let ends = ends.filter(|it| !it.contains(&Term::unset())).ok_or_else(stray)?;
            let label = match kind {
                LabelKind::Type if implied.contains(&(ends[0], text)) => continue,
                LabelKind::Edge if text.contains(':') || text.is_empty() => format!(":{text}"),
                LabelKind::Edge => text.to_owned(),
                _ => format!("{}{text}", kind.prefix()),
            };
            edges.push(([ends[0], ends[ends.len() - 1]].map(|it| nodes.insert_full(it).0), label));
        }
        let values =
            nodes.iter().enumerate().filter_map(|(node, &it)| Some((node, it, Sort::of(it)?)));
        edges.extend(
            values.map(|(node, value, sort)| ([node; 2], format!("{}:{value}", sort.name()))),
        );
        Ok(Writer::text_of("gxl", &[("xmlns", "http://www.gupro.de/GXL/gxl-1.0.dtd")], |out| {
            write_graph(out, nodes.len(), &edges)
        }))
    }
}

impl Labels {
    /// Each node with the supertypes of its types, which a `.gst` file leaves out.
    fn implied_types(&self, graph: &Graph) -> IndexSet<(Term, &str)> {
        let typed = graph.edges.iter().filter_map(|edge| match Labels::parse(edge)? {
            (LabelKind::Type, name) => Some((*edge.terms.first()?, self.type_named(name)?)),
            _ => None,
        });
        let above = |(node, kind)| {
            self.types.supertypes(kind).into_iter().skip(1).map(move |it| (node, it))
        };
        let above = typed.flat_map(above).filter(|it| Some(it.1) != self.types.top);
        above.map(|(node, kind)| (node, &*self.types.nodes[kind].name.text)).collect()
    }
}

fn write_graph(out: &mut Writer, nodes: usize, edges: &[([usize; 2], String)]) {
    let id = |node| format!("n{node}");
    let attributes =
        [("role", "graph"), ("edgeids", "false"), ("edgemode", "directed"), ("id", "input")];
    out.element("graph", &attributes, |out| {
        attr::write_name(out, "$version", "curly");
        for node in 0..nodes {
            let layout = format!("{} 60 30", grid_position(node, nodes).iter().join(" "));
            out.line("node", &[("id", &id(node))], |out| attr::write_name(out, "layout", &layout));
        }
        for (ends, label) in edges {
            let [from, to] = ends.map(id);
            out.line("edge", &[("from", &from), ("to", &to)], |out| {
                attr::write_string(out, "label", label)
            });
        }
    });
}
