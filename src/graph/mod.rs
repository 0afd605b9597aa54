//! Hypergraphs: terms, labelled edges, and an indexed store to match in.

mod index;
mod intern;
mod label;
mod names;
mod positions;
mod store;
mod term;

use std::fmt;

use itertools::Itertools;
use smallvec::SmallVec;

pub use label::{ByLabel, Label};
pub use names::{Namer, is_identifier, quote, spell_name};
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
        spell_edge(edge.label, &edge.terms, &self.nodes)
    }
}

/// One edge a line.
impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.edges.iter().try_for_each(|edge| writeln!(f, "{}", self.spell(edge)))
    }
}

/// Spells an edge whose nodes have the given names.
pub fn spell_edge(label: Label, terms: &[Term], nodes: &[String]) -> String {
    if terms.is_empty() {
        return label.to_string();
    }
    let terms = terms.iter().format_with(", ", |term, write| match term.kind() {
        Kind::Node(node) => write(&nodes[node as usize]),
        _ => write(term),
    });
    format!("{label}({terms})")
}
