//! What a step's `drop`, `delete` and `merge` do to the edges outside its patterns.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::grammar::{Action, Grammar, Rule};
use crate::graph::{Edge, EdgeId, Store, Term};

/// Both lists are sorted. Each edge in them goes, and for each that is moved the step makes one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effect {
    pub removed: Vec<EdgeId>,
    pub moved: Vec<EdgeId>,
}

impl Effect {
    /// `holders` gives the edges on a node that are still there once the step has taken its own.
    pub fn of<I: IntoIterator<Item = EdgeId>>(
        grammar: &Grammar,
        (rule, binding): (&Rule, &[Term]),
        store: &Store,
        mut holders: impl FnMut(Term) -> I,
    ) -> Effect {
        let (mut effect, mut dropped) = (Effect::default(), Vec::new());
        for action in &rule.actions {
            match *action {
                Action::Drop(var) => dropped.push(binding[var]),
                Action::Delete(var) if binding[var].as_node().is_some() => {
                    effect.removed.extend(holders(binding[var]))
                }
                Action::Delete(_) | Action::Merge(..) => {}
            }
        }
        let mut seen = FxHashSet::default();
        while let Some(node) = dropped.pop() {
            if node.as_node().is_some() && seen.insert(node) {
                for edge in holders(node).into_iter().filter(|&it| store.terms(it)[0] == node) {
                    effect.removed.push(edge);
                    dropped.extend(
                        grammar
                            .declarations
                            .owned(store.label(edge))
                            .map(|at| store.terms(edge)[at]),
                    );
                }
            }
        }
        for edge in Renaming::of(rule, binding).0.into_iter().flat_map(|(node, _)| holders(node)) {
            // The node that stays has its markers already.
            let is_marker = grammar.node_markers.contains(&store.label(edge));
            if is_marker { &mut effect.removed } else { &mut effect.moved }.push(edge);
        }
        effect.sorted()
    }

    fn sorted(mut self) -> Effect {
        for edges in [&mut self.removed, &mut self.moved] {
            edges.sort_unstable();
            edges.dedup();
        }
        self.moved.retain(|edge| self.removed.binary_search(edge).is_err());
        self
    }

    pub fn edges(&self) -> impl Iterator<Item = EdgeId> {
        self.removed.iter().chain(&self.moved).copied()
    }

    /// The same in another numbering of the edges.
    pub fn renumbered(&self, number: impl Fn(EdgeId) -> EdgeId) -> Effect {
        let [removed, moved] =
            [&self.removed, &self.moved].map(|it| it.iter().copied().map(&number).collect());
        Effect { removed, moved }.sorted()
    }
}

/// Each node that a step merges away, with the term that stands for it afterwards.
pub struct Renaming(SmallVec<(Term, Term), 1>);

impl Renaming {
    pub fn of(rule: &Rule, binding: &[Term]) -> Renaming {
        let mut renaming = Renaming(SmallVec::new());
        for action in &rule.actions {
            let Action::Merge(node, into) = *action else { continue };
            let [node, into] = [node, into].map(|var| renaming.apply(binding[var]));
            if node != into && node.as_node().is_some() {
                renaming.0.push((node, into));
            }
        }
        renaming
    }

    /// The edges that a step makes: those of its rule, and then one for each that it moves.
    pub fn made(
        &self,
        rule: &Rule,
        binding: &[Term],
        moved: &[EdgeId],
        store: &Store,
    ) -> Vec<Edge> {
        let own = rule
            .make
            .iter()
            .map(|atom| Edge { label: atom.label, terms: atom.instantiate(binding) });
        let mut edges = Vec::from_iter(own.chain(moved.iter().map(|&edge| store.edge(edge))));
        edges
            .iter_mut()
            .flat_map(|edge| &mut edge.terms)
            .for_each(|term| *term = self.apply(*term));
        edges
    }

    pub fn apply(&self, term: Term) -> Term {
        self.0.iter().fold(term, |term, &(node, into)| if term == node { into } else { term })
    }
}
