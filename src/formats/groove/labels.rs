//! How the labels of a GROOVE grammar become those of the core.

use super::aspects::Label;
use crate::formats::typed::{Attribute, EdgeKind, Head, NodeType, Sort, TypeGraph, TypeId};
use crate::grammar::Expr;
use crate::grammar::draft::{Atom, Name};
use crate::graph::Term;

/// The type that every node has.
pub const TOP: TypeId = 0;
const NODE: &str = "node:";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelKind {
    Edge,
    Type,
    Flag,
}

#[derive(Clone, Debug)]
pub struct Labels {
    pub types: TypeGraph,
    /// Whether a type graph is active. If not, `type:A` is a mark like any flag.
    pub is_typed: bool,
    /// Whether a label is a value, as in `"edge:"(a, b, "next")`, so that a variable can match it.
    pub are_values: bool,
    /// Whether some edge of the grammar ends at a value.
    pub has_values: bool,
}

impl LabelKind {
    pub fn of(label: &Label) -> LabelKind {
        match label.kind {
            "type" => LabelKind::Type,
            "flag" => LabelKind::Flag,
            _ => LabelKind::Edge,
        }
    }

    pub fn prefix(self) -> &'static str {
        match self {
            LabelKind::Edge => "edge:",
            LabelKind::Type => "type:",
            LabelKind::Flag => "flag:",
        }
    }

    pub fn arity(self) -> usize {
        1 + usize::from(self == LabelKind::Edge)
    }

    /// An item of this kind, in a grammar whose labels are values.
    pub fn atom(self, ends: [Expr<Name>; 2], label: Expr<Name>, place: &Name) -> Atom {
        Head::plain(self.prefix()).atom(place, ends.into_iter().take(self.arity()).chain([label]))
    }
}

impl Labels {
    pub fn new(place: &Name, are_values: bool) -> Labels {
        let top = NodeType::new(place.renamed("node"), Head::plain(NODE));
        let types =
            TypeGraph { nodes: vec![top], is_simple: true, top: Some(TOP), ..TypeGraph::default() };
        Labels { types, is_typed: false, are_values, has_values: false }
    }

    pub fn head(&self, kind: LabelKind, text: &str) -> Head {
        match kind {
            _ if self.are_values => {
                Head { label: kind.prefix().to_owned(), last: Some(Term::string(text)) }
            }
            LabelKind::Edge if !text.contains(':') => Head::plain(text),
            _ => Head::plain(format!("{}{text}", kind.prefix())),
        }
    }

    /// The inverse of [`Labels::head`]. `None` for the mark of every node.
    pub fn parse(edge: &crate::graph::Edge) -> Option<(LabelKind, &'static str)> {
        let label = Some(edge.label.name()).filter(|&it| it != NODE)?;
        let kinds = [LabelKind::Edge, LabelKind::Type, LabelKind::Flag].into_iter();
        let own = kinds.filter_map(|kind| Some((kind, label.strip_prefix(kind.prefix())?))).next();
        Some(match own {
            Some((kind, "")) => {
                (kind, edge.terms.get(kind.arity()).and_then(|it| it.as_str()).unwrap_or(""))
            }
            other => other.unwrap_or((LabelKind::Edge, label)),
        })
    }

    pub fn type_named(&self, name: &str) -> Option<TypeId> {
        let head = self.head(LabelKind::Type, name);
        self.types.nodes.iter().position(|it| it.head == head)
    }

    /// An item that is there, or is wanted, as it stands.
    pub fn atom(
        &self,
        (kind, text): (LabelKind, &str),
        ends: [Expr<Name>; 2],
        place: &Name,
    ) -> Atom {
        self.head(kind, text).atom(place, ends.into_iter().take(kind.arity()))
    }

    /// The same for one that is made: a type brings its supertypes.
    pub fn made(
        &self,
        (kind, text): (LabelKind, &str),
        ends: [Expr<Name>; 2],
        place: &Name,
    ) -> Vec<Atom> {
        match (self.type_named(text).filter(|_| kind == LabelKind::Type), ends[0].as_var()) {
            (Some(own), Some(node)) => {
                self.types.typing(own, node).filter(|it| it.label.text != NODE).collect()
            }
            _ => vec![self.atom((kind, text), ends, place)],
        }
    }

    pub fn mark(&self, node: &Name) -> Atom {
        self.types.nodes[TOP].head.on(node)
    }

    pub fn edge_kind(&mut self, name: Name) -> usize {
        let head = self.head(LabelKind::Edge, &name.text);
        let edges = &mut self.types.edges;
        edges.iter().position(|it| it.head == head).unwrap_or_else(|| {
            edges.push(EdgeKind { name, head, attributes: Vec::new() });
            edges.len() - 1
        })
    }

    pub fn add_attribute(&mut self, owner: TypeId, name: &str, sort: Sort) {
        let head = self.head(LabelKind::Edge, name);
        let attributes = &mut self.types.nodes[owner].attributes;
        if attributes.iter().all(|it| it.head != head) {
            attributes.push(Attribute {
                name: name.to_owned(),
                head,
                sort: Ok(sort),
                default: None,
            });
        }
    }

    pub fn add_flag(&mut self, owner: TypeId, head: Head) {
        let flags = &mut self.types.nodes[owner].flags;
        flags.extend(Some(head).filter(|it| !flags.contains(it)));
    }

    /// For a grammar with no type graph: any node may have an item that some graph shows.
    pub fn learn(&mut self, (kind, text): (LabelKind, &str), sort: Option<Sort>, place: &Name) {
        match (kind, sort) {
            _ if self.is_typed => {}
            (LabelKind::Edge, Some(sort)) => self.add_attribute(TOP, text, sort),
            (LabelKind::Edge, None) => {
                let kind = self.edge_kind(place.renamed(text));
                self.types.allow(kind, [TOP; 2]);
            }
            _ => self.add_flag(TOP, self.head(kind, text)),
        }
    }

    /// That of a field, if all that have its name agree.
    pub fn sort_of(&self, owner: TypeId, field: &str) -> Option<Sort> {
        self.types.attributes(owner).find(|it| it.name == field)?.sort.clone().ok()
    }
}
