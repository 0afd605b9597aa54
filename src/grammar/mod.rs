//! Rules, phases and goals, with every name resolved.

mod arities;
pub mod draft;
mod expr;
mod goal;
mod goal_set;
mod resolve;
mod rule;

use std::ops::{Index, Range};

use crate::diagnostic::Span;
use crate::graph::{Graph, Label};

pub use arities::Arities;
pub use expr::{Comparison, Condition, Expr, Operator, Values, Var};
pub use goal::{Bounds, Clause, Goal};
pub use goal_set::{ClauseId, GoalSet};
pub use rule::{Atom, Pattern, Rule};

/// An index into [`Grammar::rules`].
pub type RuleId = usize;

/// A source language and its translator.
#[derive(Clone, Debug)]
pub struct Grammar {
    /// At least one. A derivation begins at any of them.
    pub starts: Vec<Start>,
    pub nonterminals: Vec<Nonterminal>,
    /// Each `forbid` pattern, as a rule of level 0 that keeps those edges and does nothing.
    pub forbidden: Vec<Rule>,
    /// Level 0 generates, and each further level is a phase.
    pub levels: Vec<Level>,
    /// Sorted by level, then in file order.
    pub rules: Vec<Rule>,
    /// The `syntax` blocks, as written.
    pub syntaxes: Vec<String>,
    /// Unary labels that every node carries, so that rules read from a format with bare nodes can
    /// match one. They are no part of the graph that users see.
    pub node_markers: Vec<Label>,
}

#[derive(Clone, Debug)]
pub struct Start {
    /// Empty where the grammar has no alternatives.
    pub name: String,
    pub graph: Graph,
}

#[derive(Clone, Debug)]
pub struct Nonterminal {
    pub label: Label,
    pub span: Span,
}

/// The generator or one phase.
#[derive(Clone, Debug)]
pub struct Level {
    pub name: String,
    pub ordered: bool,
    /// Whether it may end while one of its rules still applies, as the generator always may.
    pub partial: bool,
    pub rules: Range<RuleId>,
}

impl Grammar {
    pub fn rule_named(&self, name: &str) -> Option<RuleId> {
        self.rules.iter().position(|rule| rule.name == name)
    }

    pub fn is_nonterminal(&self, label: Label) -> bool {
        self.nonterminals.iter().any(|nonterminal| nonterminal.label == label)
    }

    pub fn last_level(&self) -> usize {
        self.levels.len() - 1
    }

    /// The rules that coverage is about: those that translate, or all if there is no phase.
    pub fn rules_under_test(&self) -> Range<RuleId> {
        self.levels.get(1).map_or(0, |first_phase| first_phase.rules.start)..self.rules.len()
    }

    /// Every label that a start graph or a rule mentions, with repeats.
    pub fn labels(&self) -> impl Iterator<Item = Label> {
        let start_edges = self.starts.iter().flat_map(|start| &start.graph.edges);
        let atoms = self.rules.iter().chain(&self.forbidden).flat_map(Rule::atoms);
        start_edges.map(|edge| edge.label).chain(atoms.map(|atom| atom.label))
    }
}

impl Index<RuleId> for Grammar {
    type Output = Rule;

    fn index(&self, rule: RuleId) -> &Rule {
        &self.rules[rule]
    }
}
