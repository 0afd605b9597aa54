//! A Petri graph as it is exported: a hypergraph whose edges are the places of a contextual net.

use crate::graph::Graph;

/// An index into the edges of [`PetriGraph::graph`].
pub type PlaceIndex = usize;

/// A finite prefix of an unfolding. It is safe, and each transition fires at most once.
#[derive(Clone, Debug, Default)]
pub struct PetriGraph {
    pub graph: Graph,
    /// The places that hold a token at first.
    pub marked: Vec<PlaceIndex>,
    /// Causes stand before their effects.
    pub transitions: Vec<Transition>,
    /// The rules under test. A flat net gets a goal place for each.
    pub goal_rules: Vec<String>,
}

/// One way in which a rule can fire.
#[derive(Clone, Debug, Default)]
pub struct Transition {
    pub rule: String,
    /// 0 for a generating rule, else the number of its phase.
    pub level: usize,
    /// Empty for a rule that takes nothing, whose copies are transitions of their own.
    pub takes: Vec<PlaceIndex>,
    pub reads: Vec<PlaceIndex>,
    pub makes: Vec<PlaceIndex>,
    /// The occurrences of the rule's NACs. Each blocks the transition while all of its places are
    /// marked, so one with a single place is a plain inhibitor arc. None shares a place with
    /// `takes`, `reads` or `makes`.
    pub inhibitors: Vec<Vec<PlaceIndex>>,
}
