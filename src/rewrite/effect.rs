//! What a step's actions do to the edges outside its patterns.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Lookup;
use crate::grammar::{Action, Atom, Grammar, Rule};
use crate::graph::{Edge, EdgeId, Label, Store, Term};

/// Both lists are sorted. Each edge in them goes, and for each that is moved the step makes one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effect {
    pub removed: Vec<EdgeId>,
    pub moved: Vec<EdgeId>,
}

impl Effect {
    /// `find` gives the edges of a lookup that are still there once the step has taken its own.
    pub fn of<I: IntoIterator<Item = EdgeId>>(
        grammar: &Grammar,
        (rule, binding): (&Rule, &[Term]),
        store: &Store,
        mut find: impl FnMut(Lookup) -> I,
    ) -> Effect {
        let (mut effect, mut dropped) = (Effect::default(), Vec::new());
        for action in &rule.actions {
            match *action {
                Action::Drop(var) => dropped.push(binding[var]),
                Action::Delete(var) if binding[var].as_node().is_some() => {
                    effect.removed.extend(find(Lookup::Holders(binding[var])))
                }
                Action::Delete(_) | Action::Merge(..) => {}
                Action::Remove(ref atom) => effect.removed.extend(find(fitting(atom, binding))),
                Action::Relabel(ref old, _) => effect.moved.extend(find(fitting(old, binding))),
            }
        }
        let mut seen = FxHashSet::default();
        while let Some(node) = dropped.pop() {
            if node.as_node().is_some() && seen.insert(node) {
                let holders = find(Lookup::Holders(node)).into_iter();
                for edge in holders.filter(|&it| store.terms(it)[0] == node) {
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
        let merged = Renaming::of(rule, binding).nodes.into_iter();
        for edge in merged.flat_map(|(node, _)| find(Lookup::Holders(node))) {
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

fn fitting(atom: &Atom, binding: &[Term]) -> Lookup {
    Lookup::Fitting(Edge { label: atom.label, terms: atom.instantiate(binding) })
}

/// What a step's `merge` and `relabel` make of an edge.
#[derive(Default)]
pub struct Renaming {
    /// Each that it merges away, with the term that stands for it afterwards.
    nodes: SmallVec<(Term, Term), 1>,
    labels: Vec<(Lookup, Label)>,
}

impl Renaming {
    pub fn of(rule: &Rule, binding: &[Term]) -> Renaming {
        let mut renaming = Renaming::default();
        for action in &rule.actions {
            if let Action::Relabel(old, new) = action {
                renaming.labels.push((fitting(old, binding), new.label));
            } else if let Action::Merge(node, into) = *action {
                let [node, into] = [node, into].map(|var| renaming.apply(binding[var]));
                if node != into && node.as_node().is_some() {
                    renaming.nodes.push((node, into));
                }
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
        let own = rule.make.iter().map(|atom| self.edge(atom.label, &atom.instantiate(binding)));
        own.chain(moved.iter().map(|&edge| self.moved(store, edge))).collect()
    }

    pub fn moved(&self, store: &Store, edge: EdgeId) -> Edge {
        let relabelled = self.labels.iter().find(|(lookup, _)| lookup.fits(store, edge));
        self.edge(relabelled.map_or(store.label(edge), |it| it.1), store.terms(edge))
    }

    pub fn apply(&self, term: Term) -> Term {
        self.nodes.iter().fold(term, |term, &(node, into)| if term == node { into } else { term })
    }

    fn edge(&self, label: Label, terms: &[Term]) -> Edge {
        Edge { label, terms: terms.iter().map(|&term| self.apply(term)).collect() }
    }
}
