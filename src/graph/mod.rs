//! Hypergraphs: terms, labelled edges, and an indexed store to match in.

mod index;
mod intern;
mod label;
mod names;
mod positions;
mod store;
mod term;

use std::fmt;

use smallvec::SmallVec;

use crate::stream::push_number;

pub use label::{ByLabel, Label};
pub use names::{Namer, NodeNames, is_identifier, quote, spell_name};
pub use positions::Positions;
pub use store::{Columns, EdgeId, Store};
pub use term::{Kind, Term};

pub type Terms = SmallVec<[Term; 6]>;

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

    pub fn node_names(&self) -> NodeNames<'_> {
        NodeNames::new(&self.nodes, self.nodes.len())
    }
}

/// One edge a line.
impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mut line, names) = (String::new(), self.node_names());
        self.edges.iter().try_for_each(|edge| {
            line.clear();
            push_edge(&mut line, edge.label, &edge.terms, &names);
            line.push('\n');
            f.write_str(&line)
        })
    }
}

/// Appends an edge as the rule language spells it.
pub fn push_edge(text: &mut String, label: Label, terms: &[Term], names: &NodeNames) {
    text.push_str(&spell_name(label.name()));
    for (position, term) in terms.iter().enumerate() {
        text.push_str(if position == 0 { "(" } else { ", " });
        match term.kind() {
            Kind::Node(node) => text.push_str(&names.get(node as usize)),
            Kind::Int(value) => push_number(text, value),
            Kind::Str(value) => text.push_str(&quote(value)),
            Kind::Unknown(_) => text.push('_'),
        }
    }
    if !terms.is_empty() {
        text.push(')');
    }
}
