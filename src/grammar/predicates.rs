//! Derived predicates: their cases, and what they depend on.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;
use rustc_hash::FxBuildHasher;

use super::{Atom, Rule};
use crate::diagnostic::Diagnostic;
use crate::graph::Label;

#[derive(Clone, Debug, Default)]
pub struct Predicates {
    /// In file order. Each keeps its body and makes its head.
    pub cases: Vec<Rule>,
    /// Those that are defined through each other have one number.
    groups: IndexMap<Label, usize, FxBuildHasher>,
}

/// A label that a rule sees through its predicates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sight {
    pub label: Label,
    /// Whether more of it can make the rule apply. If not, more of it can stop the rule.
    pub helps: bool,
}

impl Predicates {
    pub(super) fn new(cases: Vec<Rule>) -> Predicates {
        let mut groups: IndexMap<_, _, _> = cases.iter().map(|case| (head(case), 0)).collect();
        let mut calls = DiGraph::<(), ()>::new();
        groups.keys().for_each(|_| _ = calls.add_node(()));
        let node = |label| groups.get_index_of(&label).map(|index| index as u32);
        for case in &cases {
            calls.extend_with_edges(
                case.calls().filter_map(|call| node(head(case)).zip(node(call.label))),
            );
        }
        for (group, members) in tarjan_scc(&calls).into_iter().enumerate() {
            members.into_iter().for_each(|member| groups[member.index()] = group);
        }
        Predicates { cases, groups }
    }

    /// What would leave a predicate with no meaning, or with endless answers.
    pub(super) fn faults(&self) -> Vec<Diagnostic> {
        let mut faults = Vec::new();
        for case in &self.cases {
            let recurs = |call: &&Atom| self.group(call.label) == self.group(head(case));
            for call in case.nacs.iter().flat_map(|nac| &nac.calls).filter(recurs) {
                let message = format!("`{}` is defined through its own absence", case.name);
                let help = "`unless` can name only a predicate that does not lead back to this one";
                faults.push(Diagnostic::error(&call.span, message).help(help));
            }
            if case.computed().next().is_some() && case.left.calls.iter().any(|it| recurs(&it)) {
                let message = format!(
                    "a recursive case of `{}` cannot compute a term of its head",
                    case.name
                );
                faults.push(
                    Diagnostic::error(&case.span, message).help("on a cycle it would never end"),
                );
            }
        }
        faults
    }

    /// `None` for a label of edges.
    pub fn group(&self, label: Label) -> Option<usize> {
        self.groups.get(&label).copied()
    }

    pub fn cases_of(&self, label: Label) -> impl Iterator<Item = &Rule> {
        self.cases.iter().filter(move |case| head(case) == label)
    }

    /// The edges that the cases look at.
    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.cases.iter().flat_map(Rule::patterns).flat_map(|pattern| &pattern.atoms)
    }

    /// The predicates that the rule calls, and all predicates and edges that those look at.
    pub fn sights(&self, rule: &Rule) -> Vec<Sight> {
        let mut seen: IndexSet<_, FxBuildHasher> =
            direct_sights(rule, true).filter(|it| self.group(it.label).is_some()).collect();
        let mut next = 0;
        while let Some(&Sight { label, helps }) = seen.get_index(next) {
            seen.extend(self.cases_of(label).flat_map(|case| direct_sights(case, helps)));
            next += 1;
        }
        seen.into_iter().collect_vec()
    }
}

fn head(case: &Rule) -> Label {
    case.make[0].label
}

fn direct_sights(rule: &Rule, helps: bool) -> impl Iterator<Item = Sight> {
    rule.patterns().enumerate().flat_map(move |(number, pattern)| {
        let atoms = pattern.atoms.iter().chain(&pattern.calls);
        atoms.map(move |atom| Sight { label: atom.label, helps: helps == (number == 0) })
    })
}
