//! What a grammar says about its labels: the name and the kind of each term, and which are owned.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::{Table, Values};
use crate::graph::{Kind, Label, Term};

#[derive(Clone, Debug, Default)]
pub struct Declarations {
    pub vocabulary: Vocabulary,
    /// All labels of the grammar, or none.
    pub labels: IndexMap<Label, Vec<Slot>>,
}

/// The kinds of node and the sets, by name.
pub type Vocabulary = IndexMap<String, Named>;

#[derive(Clone, Debug)]
pub enum Named {
    NodeKind,
    Values(Values),
    Rows(Arc<Table>),
}

/// One term of a label.
#[derive(Clone, Debug)]
pub struct Slot {
    pub name: String,
    /// Alternatives, and at least one.
    pub kinds: Vec<TermKind>,
    /// Whether its node is dropped with the edge's first.
    pub is_owned: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TermKind {
    Any,
    AnyNode,
    Int,
    Str,
    Bool,
    Real,
    Node(String),
    Set(String, Values),
}

impl Declarations {
    /// Empty for a label that is not declared.
    pub fn slots(&self, label: Label) -> &[Slot] {
        self.labels.get(&label).map_or(&[], Vec::as_slice)
    }

    pub fn owned(&self, label: Label) -> impl Iterator<Item = usize> {
        self.slots(label).iter().positions(|slot| slot.is_owned)
    }
}

impl Slot {
    pub fn admits(&self, term: Term) -> bool {
        self.kinds.iter().any(|kind| kind.admits(term))
    }

    pub fn kind_names(&self) -> String {
        self.kinds.iter().join(" | ")
    }
}

impl TermKind {
    pub const BUILT_IN: [TermKind; 6] =
        [Self::Any, Self::AnyNode, Self::Int, Self::Str, Self::Bool, Self::Real];

    /// A node has no kind of its own, so it fits every kind of node.
    pub fn admits(&self, term: Term) -> bool {
        match (self, term.kind()) {
            (TermKind::Set(_, values), _) => values.contains(term),
            (TermKind::Any, _)
            | (TermKind::AnyNode | TermKind::Node(_), Kind::Node(_))
            | (TermKind::Int, Kind::Int(_))
            | (TermKind::Str, Kind::Str(_))
            | (TermKind::Real, Kind::Real(_))
            | (TermKind::Bool, Kind::Bool(_)) => true,
            _ => false,
        }
    }

    /// Whether some term is of both kinds.
    pub fn meets(&self, other: &TermKind) -> bool {
        let includes = |own: &TermKind, other: &TermKind| match (own, other) {
            (TermKind::Any, _) | (TermKind::AnyNode, TermKind::Node(_)) => true,
            (_, TermKind::Set(_, Values::List(list))) => list.iter().any(|&it| own.admits(it)),
            (_, TermKind::Set(_, Values::Range(low, _))) => own.admits(Term::int(*low)),
            _ => own == other,
        };
        includes(self, other) || includes(other, self)
    }
}

impl fmt::Display for TermKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            TermKind::Any => "any",
            TermKind::AnyNode => "node",
            TermKind::Int => "int",
            TermKind::Str => "string",
            TermKind::Bool => "bool",
            TermKind::Real => "real",
            TermKind::Node(name) | TermKind::Set(name, _) => name,
        })
    }
}
