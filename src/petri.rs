//! A Petri graph as it is exported: a hypergraph whose edges are the places of a contextual net.

use crate::graph::{Graph, Label, NodeNames, Term};

/// Places are numbered from 0.
pub type PlaceIndex = usize;

/// A finite prefix of an unfolding. It is safe, and each transition fires at most once.
///
/// Writers read it piece by piece, so that a large net need not be copied for them.
pub trait Petri {
    fn node_names(&self) -> NodeNames<'_>;

    fn place_count(&self) -> usize;

    fn place(&self, place: PlaceIndex) -> (Label, &[Term]);

    /// Whether it holds a token at first.
    fn is_marked(&self, place: PlaceIndex) -> bool;

    /// Causes come before their effects.
    fn each_transition(&self, visit: &mut dyn FnMut(&Transition));

    /// The rules under test. A flat net gets a goal place for each.
    fn goal_rules(&self) -> &[String];
}

/// A [`Petri`] graph as plain data.
#[derive(Clone, Debug, Default)]
pub struct PetriGraph {
    pub graph: Graph,
    pub marked: Vec<PlaceIndex>,
    pub transitions: Vec<Transition>,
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

impl Petri for PetriGraph {
    fn node_names(&self) -> NodeNames<'_> {
        self.graph.node_names()
    }

    fn place_count(&self) -> usize {
        self.graph.edges.len()
    }

    fn place(&self, place: PlaceIndex) -> (Label, &[Term]) {
        (self.graph.edges[place].label, &self.graph.edges[place].terms)
    }

    fn is_marked(&self, place: PlaceIndex) -> bool {
        self.marked.contains(&place)
    }

    fn each_transition(&self, visit: &mut dyn FnMut(&Transition)) {
        self.transitions.iter().for_each(visit);
    }

    fn goal_rules(&self) -> &[String] {
        &self.goal_rules
    }
}
