//! A type graph: kinds of node and edge, with inheritance and multiplicities.

use indexmap::IndexSet;

use crate::grammar::Expr;
use crate::grammar::draft::{Atom, Name};
use crate::graph::Term;

/// An index into [`TypeGraph::nodes`].
pub type TypeId = usize;

#[derive(Clone, Debug, Default)]
pub struct TypeGraph {
    pub nodes: Vec<NodeType>,
    pub edges: Vec<EdgeKind>,
    pub links: Vec<Link>,
    /// Whether a graph holds no two equal edges.
    pub is_simple: bool,
    /// A type above all others, which the user's tool does not have.
    pub top: Option<TypeId>,
}

#[derive(Clone, Debug)]
pub struct NodeType {
    pub name: Name,
    pub head: Head,
    pub is_abstract: bool,
    pub parents: Vec<TypeId>,
    pub attributes: Vec<Attribute>,
    /// Marks that a node may or may not have.
    pub flags: Vec<Head>,
    pub count: Multiplicity,
}

#[derive(Clone, Debug)]
pub struct EdgeKind {
    pub name: Name,
    pub head: Head,
    pub attributes: Vec<Attribute>,
}

/// That edges of a kind may lead from one type to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub kind: usize,
    /// The source and the target.
    pub ends: [TypeId; 2],
    /// How many such edges a node at each end has.
    pub degrees: [Multiplicity; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Multiplicity {
    pub least: usize,
    pub most: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: String,
    /// Not used by that of an edge.
    pub head: Head,
    /// The error is the name of a type that is not supported.
    pub sort: Result<Sort, String>,
    pub default: Option<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Int,
    Real,
    Str,
    Bool,
}

/// How an item begins as an edge: a label, and maybe a value that stands as its last term.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Head {
    pub label: String,
    pub last: Option<Term>,
}

impl Head {
    pub fn plain(label: impl Into<String>) -> Head {
        Head { label: label.into(), last: None }
    }

    pub fn atom(&self, place: &Name, terms: impl IntoIterator<Item = Expr<Name>>) -> Atom {
        let terms = terms.into_iter().chain(self.last.map(Expr::Value));
        Atom { label: place.renamed(&self.label), terms: terms.collect() }
    }

    pub fn on(&self, node: &Name) -> Atom {
        self.atom(node, [node.clone().into()])
    }

    /// False only if the atom is no such item.
    pub fn may_fit(&self, atom: &Atom) -> bool {
        let last = self.last.zip(atom.terms.last());
        atom.label.text == self.label
            && !matches!(last, Some((own, &Expr::Value(other))) if own != other)
    }
}

impl Multiplicity {
    /// A rule names as many edges as a bound says. A negative one is none.
    pub fn bound(text: &str) -> Result<Option<usize>, String> {
        const MAX: i64 = 100;
        match text.trim().parse::<i64>() {
            Ok(bound @ ..=MAX) => Ok(usize::try_from(bound).ok()),
            _ => Err(format!("a multiplicity must be a number up to {MAX}, but is `{text}`")),
        }
    }
}

impl NodeType {
    pub fn new(name: Name, head: Head) -> NodeType {
        let (parents, attributes, flags, count) = Default::default();
        NodeType { name, head, is_abstract: false, parents, attributes, flags, count }
    }
}

impl EdgeKind {
    /// With `_` for each attribute.
    pub fn between(&self, [source, target]: [&Name; 2]) -> Atom {
        let attributes = self.attributes.iter().map(|_| source.renamed("_"));
        let terms = [source.clone(), target.clone()].into_iter().chain(attributes);
        self.head.atom(source, terms.map(Expr::Var))
    }
}

impl TypeGraph {
    /// The type itself comes first.
    pub fn supertypes(&self, kind: TypeId) -> IndexSet<TypeId> {
        let (mut found, mut next) = (IndexSet::from([kind]), 0);
        while let Some(&kind) = found.get_index(next) {
            found.extend(&self.nodes[kind].parents);
            next += 1;
        }
        found
    }

    pub fn is_a(&self, kind: TypeId, other: TypeId) -> bool {
        kind == other || self.supertypes(kind).contains(&other)
    }

    /// The type itself is among them.
    pub fn subtypes(&self, kind: TypeId) -> impl Iterator<Item = TypeId> {
        (0..self.nodes.len()).filter(move |&it| self.is_a(it, kind))
    }

    pub fn is_leaf(&self, kind: TypeId) -> bool {
        self.nodes.iter().all(|it| !it.parents.contains(&kind))
    }

    /// Whether one node can be of both types.
    pub fn overlap(&self, a: TypeId, b: TypeId) -> bool {
        a == b || self.subtypes(a).any(|it| self.is_a(it, b))
    }

    /// Those that it inherits too.
    pub fn attributes(&self, kind: TypeId) -> impl Iterator<Item = &Attribute> {
        self.supertypes(kind).into_iter().rev().flat_map(|it| &self.nodes[it].attributes)
    }

    /// The edges that say of a new node what it is.
    pub fn typing(&self, kind: TypeId, node: &Name) -> impl Iterator<Item = Atom> {
        self.supertypes(kind).into_iter().map(|it| self.nodes[it].head.on(node))
    }

    /// Whether a graph can hold the atom's edge twice.
    pub fn may_repeat(&self, atom: &Atom) -> bool {
        !self.is_simple && self.edges.iter().any(|kind| kind.head.may_fit(atom))
    }

    /// Allows edges of the kind between the types, unless a link does already.
    pub fn allow(&mut self, kind: usize, ends: [TypeId; 2]) {
        if self.links_for(kind, ends).next().is_none() {
            self.links.push(Link { kind, ends, degrees: Default::default() });
        }
    }

    pub fn links_for(&self, kind: usize, ends: [TypeId; 2]) -> impl Iterator<Item = &Link> {
        let fits = move |link: &Link| (0..2).all(|end| self.is_a(ends[end], link.ends[end]));
        self.links.iter().filter(move |link| link.kind == kind && fits(link))
    }
}
