//! Hypergraphs: terms, labelled edges, and an indexed store to match in.

mod bit_set;
mod incidence;
mod index;
mod intern;
mod label;
mod name_set;
mod names;
mod positions;
mod real;
mod records;
mod shape;
mod store;
mod term;

use std::fmt;

use smallvec::SmallVec;

use crate::stream::push_number;

pub use bit_set::BitSet;
pub use incidence::Incidence;
pub use label::{ByLabel, Label};
pub(crate) use name_set::NameSet;
pub use names::{Namer, NodeNames, is_identifier, is_node_name, number_in, quote, spell_name};
pub use positions::Positions;
pub use real::Real;
pub use store::{Columns, EdgeId, Store};
pub use term::{Kind, Term};

pub type Terms = SmallVec<Term, 6>;

/// A label with one term for each of its positions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    pub label: Label,
    pub terms: Terms,
}

/// A multiset of edges, as files hold it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    /// The name of each node, by its number. Names are distinct identifiers; see [`Namer`].
    pub nodes: Vec<String>,
    pub edges: Vec<Edge>,
}

impl Graph {
    /// The edge as the rule language spells it, such as `Num(n2, 0)`.
    pub fn spell(&self, edge: &Edge) -> String {
        let mut text = String::new();
        push_edge(&mut text, edge.label, &edge.terms, &self.node_names());
        text
    }

    /// Its first edges on one line, for a message.
    pub fn excerpt(&self) -> String {
        const EDGES: usize = 40;
        let rest =
            (self.edges.len() > EDGES).then(|| format!("and {} more", self.edges.len() - EDGES));
        let empty = self.edges.is_empty().then(|| "the empty graph".to_owned());
        itertools::join(
            self.edges.iter().take(EDGES).map(|edge| self.spell(edge)).chain(rest).chain(empty),
            ", ",
        )
    }

    pub fn first_of_each_label(&self) -> impl Iterator<Item = &Edge> {
        let mut seen = ByLabel::<bool>::default();
        self.edges.iter().filter(move |edge| !std::mem::replace(&mut seen[edge.label], true))
    }

    pub fn node_names(&self) -> NodeNames<'_> {
        NodeNames::new(&self.nodes, self.nodes.len())
    }
}

/// One edge a line.
impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const EDGES_AT_ONCE: usize = 4096;
        let (mut lines, names) = (String::new(), self.node_names());
        self.edges.chunks(EDGES_AT_ONCE).try_for_each(|edges| {
            lines.clear();
            for edge in edges {
                push_edge(&mut lines, edge.label, &edge.terms, &names);
                lines.push('\n');
            }
            f.write_str(&lines)
        })
    }
}

/// A term as the rule language spells it.
pub fn spell_term(term: Term, names: &NodeNames) -> String {
    term.as_node().map_or_else(|| term.to_string(), |node| names.get(node as usize).into_owned())
}

/// Appends an edge as the rule language spells it.
pub fn push_edge(text: &mut String, label: Label, terms: &[Term], names: &NodeNames) {
    text.push_str(&spell_name(label.name()));
    for (position, term) in terms.iter().enumerate() {
        text.push_str(if position == 0 { "(" } else { ", " });
        match term.kind() {
            Kind::Node(node) => text.push_str(&names.get(node as usize)),
            Kind::Int(value) => push_number(text, value),
            Kind::Str(value) => names::push_quoted(text, value),
            _ => text.push_str(&term.to_string()),
        }
    }
    if !terms.is_empty() {
        text.push(')');
    }
}
