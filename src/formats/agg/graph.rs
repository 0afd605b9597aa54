//! An attributed graph of AGG: a host, or a side of a rule.

use crate::formats::gxl::vocabulary::unsupported;
use crate::formats::typed::{Attribute, Sort, TypeGraph};
use crate::formats::xml::{Checked, Element};
use crate::grammar::Expr;
use crate::grammar::draft::{Atom, Name};
use crate::graph::{Namer, Term};

#[derive(Clone, Default)]
pub struct Graph<'a> {
    pub nodes: Vec<Item<'a>>,
    pub edges: Vec<Item<'a>>,
}

#[derive(Clone)]
pub struct Item<'a> {
    pub element: Element<'a>,
    /// Its node type or its kind of edge.
    pub kind: usize,
    /// For an edge, among the nodes of its graph.
    pub ends: [usize; 2],
    /// By the name of the attribute.
    pub values: Vec<(String, Value<'a>)>,
    /// The item of the left side that it stands for.
    pub origin: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub element: Element<'a>,
    pub text: &'a str,
    /// If not, it is a variable or an expression.
    pub is_constant: bool,
}

impl<'a> Item<'a> {
    pub fn new(element: Element<'a>, kind: usize, values: Vec<(String, Value<'a>)>) -> Item<'a> {
        Item { element, kind, ends: [0; 2], values, origin: None }
    }

    pub fn value(&self, attribute: &Attribute) -> Option<Value<'a>> {
        self.values.iter().rev().find(|it| it.0 == attribute.name).map(|it| it.1)
    }

    pub fn name(&self, text: String) -> Name {
        Name { text, span: self.element.span() }
    }
}

impl Value<'_> {
    pub fn sort(&self, attribute: &Attribute) -> Checked<Sort> {
        let refuse = |name| unsupported(self.element, &format!("an attribute of type `{name}`"));
        attribute.sort.clone().map_err(refuse)
    }

    pub fn constant(&self, attribute: &Attribute) -> Checked<Term> {
        let (sort, text) = (self.sort(attribute)?, self.text.trim());
        let value = match sort {
            _ if !self.is_constant => None,
            Sort::Int => text.parse().ok().map(Term::int),
            Sort::Real => text.parse().ok().and_then(Term::real),
            Sort::Bool => Term::bool_named(text),
            Sort::Str => Some(Term::string(self.text)),
        };
        value.ok_or_else(|| self.element.error(format!("expected {sort}, found `{text}`")))
    }
}

impl Graph<'_> {
    /// As a host graph.
    pub fn atoms(&self, types: &TypeGraph) -> Checked<Vec<Atom>> {
        let mut namer = Namer::default();
        let names: Vec<_> = self.nodes.iter().map(|it| it.name(namer.fresh())).collect();
        let mut atoms = Vec::new();
        for (node, name) in self.nodes.iter().zip(&names) {
            atoms.extend(types.typing(node.kind, name));
            for attribute in types.attributes(node.kind) {
                if let Some(value) = node.value(attribute) {
                    let terms = [name.clone().into(), Expr::Value(value.constant(attribute)?)];
                    atoms.push(attribute.head.atom(name, terms));
                }
            }
        }
        for edge in &self.edges {
            let kind = &types.edges[edge.kind];
            let mut atom = kind.between(edge.ends.map(|end| &names[end]));
            for (term, attribute) in atom.terms[2..].iter_mut().zip(&kind.attributes) {
                let value = edge.value(attribute).map(|it| it.constant(attribute)).transpose()?;
                *term = Expr::Value(value.unwrap_or_else(Term::unset));
            }
            atoms.push(atom);
        }
        Ok(atoms)
    }

    /// Adds to a type graph what it takes to hold this graph.
    pub fn widen(&self, types: &mut TypeGraph) {
        for edge in &self.edges {
            types.allow(edge.kind, edge.ends.map(|end| self.nodes[end].kind));
        }
    }
}
