//! One moment of a derivation or run, and the moments that can follow it.

use itertools::Itertools;
use ruleprobe::grammar::{Clause, Grammar, Purpose, RuleId};
use ruleprobe::graph::{Edge, Graph, Kind, Term};

use super::actions::{affected, merged, new_label};
use super::matching::{Match, Scene, applicable, made_edges};
use super::predicates::facts;
use super::progress::Progress;

/// A grammar, and the clauses whose progress its states follow.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub grammar: &'a Grammar,
    pub clauses: &'a [Clause],
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    /// One past the last level, once the run is complete.
    pub level: usize,
    /// Oldest first.
    pub edges: Vec<Edge>,
    pub next_node: u32,
    /// By clause.
    pub progress: Vec<Progress>,
}

pub struct Step {
    pub rule: RuleId,
    pub at: Match,
    /// The positions of the further edges that go, and of those that are made anew.
    pub removed: Vec<usize>,
    pub moved: Vec<usize>,
}

impl World<'_> {
    pub fn begin(self, graph: &Graph, level: usize) -> State {
        let progress = vec![Progress::new(graph.edges.len()); self.clauses.len()];
        let next_node = graph.nodes.len() as u32;
        self.observed(State { level, edges: graph.edges.clone(), next_node, progress })
    }

    pub fn scene<'e>(self, edges: &'e [Edge]) -> Scene<'e> {
        Scene { edges, facts: facts(self.grammar, edges) }
    }

    /// The steps that may come next.
    pub fn steps(self, state: &State) -> Vec<Step> {
        let Some(level) = self.grammar.levels.get(state.level) else { return Vec::new() };
        let (mut steps, scene) = (Vec::new(), self.scene(&state.edges));
        for rule in level
            .rules
            .clone()
            .filter(|&rule| ![Purpose::Check, Purpose::Probe].contains(&self.grammar[rule].purpose))
        {
            let is_level_with =
                |first: &Step| self.grammar[first.rule].rank == self.grammar[rule].rank;
            if !level.ordered || steps.first().is_none_or(is_level_with) {
                steps.extend(applicable(&self.grammar[rule], &scene).into_iter().map(|at| {
                    let [removed, moved] =
                        affected(self.grammar, &self.grammar[rule], &at, &state.edges);
                    Step { rule, at, removed, moved }
                }));
            }
        }
        steps
    }

    pub fn after(self, state: &State, step: &Step) -> State {
        let rule = &self.grammar[step.rule];
        let made = made_edges(rule, &step.at, state.next_node).expect("a match has its values");
        let moved = step.moved.iter().map(|&at| &state.edges[at]).map(|edge| Edge {
            label: new_label(rule, &step.at, edge).unwrap_or(edge.label),
            ..edge.clone()
        });
        let made = made.into_iter().chain(moved);
        let edges =
            self.replaced(&state.edges, step, made.map(|it| merged(rule, &step.at, &it)).collect());
        let advance = |(clause, progress): (_, &Progress)| {
            progress.after(self, clause, step, [&state.edges, &edges])
        };
        let progress = self.clauses.iter().zip(&state.progress).map(advance).collect();
        let next_node = state.next_node + rule.fresh.len() as u32;
        self.observed(State { level: state.level, edges, next_node, progress })
    }

    /// The positions of the edges that outlive a step, among so many.
    pub fn survivors(self, edges: usize, step: &Step) -> impl Iterator<Item = usize> {
        let taken = &step.at.edges[..self.grammar[step.rule].taken];
        (0..edges).filter(move |edge| {
            ![taken, &step.removed, &step.moved].iter().any(|it| it.contains(edge))
        })
    }

    pub fn made_count(self, step: &Step) -> usize {
        self.grammar[step.rule].make.len() + step.moved.len()
    }

    /// A list by edge, after a step.
    pub fn replaced<T: Clone>(self, before: &[T], step: &Step, made: Vec<T>) -> Vec<T> {
        self.survivors(before.len(), step).map(|edge| before[edge].clone()).chain(made).collect()
    }

    /// The same graph at the next level, if its own may end here.
    pub fn next_level(self, state: &State) -> Option<State> {
        let may_end = match state.level {
            0 => self.is_input(&state.edges),
            level => self.grammar.levels.get(level)?.partial || self.steps(state).is_empty(),
        };
        may_end.then(|| {
            let ended = self.ended(state.clone());
            let shown =
                ended.edges.iter().positions(|it| !self.grammar.is_hidden(it.label)).collect_vec();
            self.observed(State { level: state.level + 1, ..ended.of_edges(&shown) })
        })
    }

    pub fn is_complete(self, state: &State) -> bool {
        state.level == self.grammar.levels.len()
    }

    fn is_input(self, edges: &[Edge]) -> bool {
        let Grammar { nonterminals, forbidden, .. } = self.grammar;
        nonterminals.iter().all(|it| edges.iter().all(|edge| edge.label != it.label))
            && forbidden.iter().all(|pattern| applicable(pattern, &self.scene(edges)).is_empty())
    }
}

impl State {
    /// The same state but for age and node numbers, in a form that many such states share.
    pub fn normalised(&self) -> State {
        let shape = |&position: &usize| {
            let Edge { label, terms } = &self.edges[position];
            let masked = |term: &Term| term.as_node().map_or(term.kind(), |_| Kind::Node(0));
            (label.name(), terms.iter().map(masked).collect_vec())
        };
        let order = (0..self.edges.len()).sorted_by_cached_key(shape).collect_vec();
        let mut state = self.of_edges(&order);
        let mut nodes = indexmap::IndexSet::new();
        for term in state.edges.iter_mut().flat_map(|edge| &mut edge.terms) {
            if let Some(node) = term.as_node() {
                *term = Term::node(nodes.insert_full(node).0 as u32);
            }
        }
        State { next_node: nodes.len() as u32, ..state }
    }

    fn of_edges(&self, positions: &[usize]) -> State {
        let edges = positions.iter().map(|&position| self.edges[position].clone()).collect();
        let progress = self.progress.iter().map(|it| it.reordered(positions)).collect();
        State { edges, progress, ..*self }
    }
}
