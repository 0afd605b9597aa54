//! Reads one `graph` element, in a GXL file or in a rule.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::attr;
use super::typed::type_of;
use super::vocabulary::{allow_elements, allow_only};
use crate::diagnostic::Diagnostic;
use crate::formats::xml::{Checked, Element, Errors};
use crate::grammar::Expr;
use crate::grammar::draft::{Atom, Name};
use crate::graph::{Namer, Term};

/// With a position after it, the attr of an edge that holds what is not a node.
pub const ARGUMENT: &str = "arg";

#[derive(Default)]
pub struct Hypergraph<'a> {
    pub nodes: Vec<Node<'a>>,
    pub edges: Vec<Hyperedge<'a>>,
    ids: FxHashMap<&'a str, Item>,
}

pub struct Node<'a> {
    pub element: Element<'a>,
    /// As the file has it, so maybe neither an identifier nor unique.
    pub name: Cow<'a, str>,
}

pub struct Hyperedge<'a> {
    pub element: Element<'a>,
    pub label: Cow<'a, str>,
    pub ends: Vec<End<'a>>,
}

#[derive(Clone, Copy)]
pub enum End<'a> {
    Node(usize),
    Value(Term),
    /// An attr that holds a term of the rule language.
    Term(Element<'a>),
}

/// What an id refers to.
#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Node(usize),
    Edge(usize),
    /// An edge whose error has been noted.
    Unreadable,
}

impl<'a> Hypergraph<'a> {
    /// Leaves out what it cannot read.
    pub fn read(element: Element<'a>, errors: &mut Vec<Diagnostic>) -> Hypergraph<'a> {
        Hypergraph::read_as(element, false, errors)
    }

    /// Its items may have a `type` and any attrs, which the caller reads.
    pub fn read_with_types(element: Element<'a>, errors: &mut Vec<Diagnostic>) -> Hypergraph<'a> {
        Hypergraph::read_as(element, true, errors)
    }

    fn read_as(
        element: Element<'a>,
        is_typed: bool,
        errors: &mut Vec<Diagnostic>,
    ) -> Hypergraph<'a> {
        let untyped = usize::from(!is_typed);
        allow_only(element, &["type", "node", "rel", "edge"], |_| true, errors);
        let mut graph = Hypergraph::default();
        let prefix = format!("{}.", element.attribute("id").unwrap_or_default());
        for node in element.children_named("node") {
            allow_only(node, &["type"][untyped..], |_| is_typed, errors);
            errors.note(graph.claim_id(node, Item::Node(graph.nodes.len())));
            let id = node.attribute("id").unwrap_or_default();
            let name =
                (!is_typed).then(|| errors.note(attr::get(node, "name", attr::name))?).flatten();
            let name = name.unwrap_or_else(|| id.strip_prefix(&prefix).unwrap_or(id).into());
            graph.nodes.push(Node { element: node, name });
        }
        for edge in element.children().filter(|it| it.is("rel") || it.is("edge")) {
            let children: &[_] = if edge.is("rel") { &["type", "relend"] } else { &["type"] };
            let knows_attr = |name: &str| is_typed || name == "label" || position(name).is_some();
            allow_only(edge, &children[untyped..], knows_attr, errors);
            let read = graph.edge(edge, errors);
            let item =
                if read.is_some() { Item::Edge(graph.edges.len()) } else { Item::Unreadable };
            errors.note(graph.claim_id(edge, item));
            graph.edges.extend(read);
        }
        graph
    }

    /// What the `attribute` of `element` refers to. Messages call this graph `place`.
    pub fn item(&self, element: Element, attribute: &str, place: &str) -> Checked<Item> {
        let id = element.required_attribute(attribute)?;
        let unknown = || element.error(format!("nothing in {place} has the id `{id}`"));
        self.ids.get(id).copied().ok_or_else(unknown)
    }

    /// A distinct identifier for each node.
    pub fn node_names(&self) -> Vec<String> {
        let mut namer = Namer::default();
        self.nodes.iter().map(|node| namer.like(&node.name)).collect()
    }

    /// How many ends of edges each node has.
    pub fn degrees(&self) -> Vec<usize> {
        let mut degrees = vec![0; self.nodes.len()];
        self.edges.iter().flat_map(Hyperedge::nodes).for_each(|node| degrees[node] += 1);
        degrees
    }

    fn claim_id(&mut self, element: Element<'a>, item: Item) -> Checked<()> {
        match element.attribute("id") {
            Some(id) if *self.ids.entry(id).or_insert(item) != item => {
                Err(element.error(format!("the id `{id}` stands twice in this graph")))
            }
            _ => Ok(()),
        }
    }

    fn edge(&self, element: Element<'a>, errors: &mut Vec<Diagnostic>) -> Option<Hyperedge<'a>> {
        let known_errors = errors.len();
        let label = errors.note(label(element));
        let mut placed = Vec::new();
        for attr in element.children_named("attr") {
            if let Some(position) = position(attr::name_of(attr)) {
                placed.extend(errors.note(argument(attr)).map(|end| (position, end)));
            }
        }
        let mut unplaced = Vec::new();
        if element.is("edge") {
            let ends = ["from", "to"].map(|end| errors.note(self.node(element, end)));
            unplaced.extend(ends.into_iter().flatten());
        }
        for relend in element.children_named("relend") {
            allow_elements(relend, &[], errors);
            match (errors.note(self.node(relend, "target")), errors.note(start_order(relend))) {
                (Some(end), Some(Some(position))) => placed.push((position, end)),
                (end, _) => unplaced.extend(end),
            }
        }
        let ends = errors.note(in_order(element, placed, unplaced))?;
        (errors.len() == known_errors).then_some(Hyperedge { element, label: label?, ends })
    }

    fn node(&self, element: Element, attribute: &str) -> Checked<End<'a>> {
        match self.item(element, attribute, "this graph")? {
            Item::Node(node) => Ok(End::Node(node)),
            _ => Err(element.error("an edge that ends at an edge is not supported")),
        }
    }
}

impl Hyperedge<'_> {
    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        self.ends
            .iter()
            .filter_map(|end| if let End::Node(node) = end { Some(*node) } else { None })
    }

    /// The edge with its nodes under the given names, and with what `term` makes of its terms.
    pub fn atom(
        &self,
        names: &[String],
        term: impl Fn(Element) -> Checked<Expr<Name>>,
    ) -> Checked<Atom> {
        let name = |text: &str| Name { text: text.to_owned(), span: self.element.span() };
        let terms = self.ends.iter().map(|end| match *end {
            End::Node(node) => Ok(Expr::Var(name(&names[node]))),
            End::Value(value) => Ok(Expr::Value(value)),
            End::Term(attr) => term(attr),
        });
        Ok(Atom { label: name(&self.label), terms: terms.try_collect()? })
    }
}

/// For the graphs that are no part of a rule.
pub fn refuse_term<T>(attr: Element) -> Checked<T> {
    Err(attr.error("a term can stand only in a rule"))
}

fn label(edge: Element<'_>) -> Checked<Cow<'_, str>> {
    attr::get(edge, "label", attr::name)?.or_else(|| type_of(edge).map(Cow::from)).ok_or_else(
        || {
            let help = r#"give it one: <attr name="label"><string>…</string></attr>"#;
            edge.error(format!("this {edge} has no label")).help(help)
        },
    )
}

fn position(attr_name: &str) -> Option<usize> {
    attr_name.strip_prefix(ARGUMENT)?.parse().ok()
}

fn argument(attr: Element<'_>) -> Checked<End<'_>> {
    if attr::is_term(attr) { Ok(End::Term(attr)) } else { attr::value(attr).map(End::Value) }
}

fn start_order(relend: Element) -> Checked<Option<usize>> {
    let parse = |text: &str| {
        let wrong = |_| relend.error(format!("`startorder` counts 0, 1, 2, …, but is `{text}`"));
        text.trim().parse().map_err(wrong)
    };
    relend.attribute("startorder").map(parse).transpose()
}

/// The ends by position. Those with none fill the free positions in document order.
fn in_order<'a>(
    edge: Element,
    mut placed: Vec<(usize, End<'a>)>,
    unplaced: Vec<End<'a>>,
) -> Checked<Vec<End<'a>>> {
    placed.sort_by_key(|&(position, _)| position);
    if let Some(pair) = placed.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(edge.error(format!("two ends of this {edge} have position {}", pair[0].0)));
    }
    let free = (0..).filter(|free| placed.binary_search_by_key(free, |it| it.0).is_err());
    let ends = free.zip(unplaced).merge_by(placed.iter().copied(), |a, b| a.0 < b.0);
    Ok(ends.map(|(_, end)| end).collect())
}
