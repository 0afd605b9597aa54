//! The values that a grammar names, which are the ones that its rules can tell apart.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::grammar::{Condition, Expr, Grammar, Values};
use crate::graph::Term;

pub struct Constants {
    /// In the order in which they are written, and then the neighbours of the integers.
    values: IndexSet<Term, FxBuildHasher>,
    /// The largest absolute value among them.
    pub magnitude: u64,
}

impl Constants {
    pub fn of(grammar: &Grammar) -> Constants {
        let start_edges = grammar.starts.iter().flat_map(|start| &start.graph.edges);
        let in_starts = start_edges.flat_map(|edge| &edge.terms).copied();
        let mut values: IndexSet<_, _> = in_starts.filter(|it| it.as_node().is_none()).collect();
        for rule in grammar.rules.iter().chain(&grammar.forbidden).chain(&grammar.predicates.cases)
        {
            values.extend(
                rule.atoms()
                    .chain(rule.calls())
                    .flat_map(|atom| &atom.terms)
                    .flat_map(Expr::values),
            );
            let patterns = rule.nacs.iter().chain([&rule.left]);
            values.extend(patterns.flat_map(|it| &it.conditions).flat_map(Condition::values));
        }
        let integers = values.iter().filter_map(|value| value.as_int()).collect_vec();
        let neighbours = integers.iter().flat_map(|n| [n.saturating_add(1), n.saturating_sub(1)]);
        values.extend(neighbours.map(Term::int));
        let magnitudes = values.iter().filter_map(|value| value.as_int()).map(i64::unsigned_abs);
        Constants { magnitude: magnitudes.max().unwrap_or(0), values }
    }

    pub fn index_of(&self, value: Term) -> Option<usize> {
        self.values.get_index_of(&value)
    }

    pub fn count(&self) -> usize {
        self.values.len()
    }

    /// A few values to stand for too many: the first ones, and those that the grammar names.
    pub fn sample(&self, values: &Values, first: usize) -> Vec<Term> {
        let named = self.values.iter().copied().filter(|&value| values.contains(value));
        values.iter().take(first).chain(named).unique().collect()
    }
}
