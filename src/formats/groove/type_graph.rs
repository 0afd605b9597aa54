//! Reads a `.gty` file into the types of a grammar. Several add up by the names of their types.

use super::aspects::{AspectGraph, Edge};
use super::labels::{LabelKind, Labels, TOP};
use crate::formats::typed::{Link, Multiplicity, NodeType, Sort};
use crate::formats::xml::Checked;
use crate::grammar::draft::Name;

#[derive(Clone, Copy)]
enum Meaning {
    Type(usize),
    Values(Sort),
}

pub fn add(graph: &AspectGraph, labels: &mut Labels) -> Checked<()> {
    (labels.is_typed, labels.types.nodes[TOP].is_abstract) = (true, true);
    let mut meanings = Vec::new();
    for (number, node) in graph.nodes.iter().enumerate() {
        let name = graph.edges.iter().find(|it| it.ends[0] == number && it.label.kind == "type");
        let sort = node.value().map(|it| it.0).or(name.and_then(|it| Sort::named(it.label.text)));
        meanings.push(match (sort, name) {
            (Some(sort), _) => Meaning::Values(sort),
            (None, Some(edge)) => {
                let kind =
                    labels.type_named(edge.label.text).unwrap_or_else(|| add_type(edge, labels));
                let mut aspects = node.aspects.iter().chain([&edge.label]);
                labels.types.nodes[kind].is_abstract |=
                    aspects.any(|it| it.modifier("abs").is_some());
                Meaning::Type(kind)
            }
            (None, None) => {
                return Err(node.element.error("this node of a type graph has no type"));
            }
        });
    }
    for edge in graph.edges.iter().filter(|it| it.label.kind != "type") {
        let (label, [source, target]) = (&edge.label, edge.ends.map(|end| meanings[end]));
        let Meaning::Type(source) = source else {
            return Err(edge.element.error("no edge can begin at a value"));
        };
        match (label.kind, Sort::named(label.kind), target) {
            ("sub", _, Meaning::Type(parent)) => labels.types.nodes[source].parents.push(parent),
            ("flag", ..) => labels.add_flag(source, labels.head(LabelKind::Flag, label.text)),
            (_, Some(sort), _) | (_, _, Meaning::Values(sort)) => {
                labels.add_attribute(source, label.text, sort)
            }
            // Its subtypes say where there may be such edges.
            _ if label.modifier("abs").is_some() => {}
            (_, _, Meaning::Type(target)) => {
                let (kind, mut degrees) =
                    (labels.edge_kind(name(edge)), [degree(edge, "out")?, degree(edge, "in")?]);
                degrees[1].most = label.modifier("part").map(|_| 1).or(degrees[1].most);
                labels.types.links.push(Link { kind, ends: [source, target], degrees });
            }
        }
    }
    Ok(())
}

fn name(edge: &Edge) -> Name {
    Name { text: edge.label.text.to_owned(), span: edge.element.span() }
}

fn add_type(edge: &Edge, labels: &mut Labels) -> usize {
    let own = NodeType::new(name(edge), labels.head(LabelKind::Type, edge.label.text));
    labels.types.nodes.push(NodeType { parents: vec![TOP], ..own });
    labels.types.nodes.len() - 1
}

/// From `1`, `0..1` or `1..*`.
fn degree(edge: &Edge, modifier: &str) -> Checked<Multiplicity> {
    let text = edge.label.modifier(modifier).unwrap_or("*");
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let bound = |text: &str| match text.trim() {
        "*" => Ok(None),
        text => Multiplicity::bound(text).map_err(|why| edge.element.error(why)),
    };
    Ok(Multiplicity { least: bound(least)?.unwrap_or(0), most: bound(most)? })
}
