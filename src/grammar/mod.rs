//! Rules, phases and goals, with every name resolved.

mod arities;
mod booleans;
mod checks;
mod condition;
mod declarations;
pub mod draft;
mod expr;
mod function;
mod goal;
mod goal_set;
mod kinds;
mod loops;
mod predicates;
mod resolve;
mod rule;
mod truth;

use std::ops::{Index, Range};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::graph::{Graph, Label};

pub use arities::Arities;
pub use condition::{Comparison, Condition, Table, Values};
pub use declarations::{Declarations, Named, Slot, TermKind, Vocabulary};
pub use expr::{Expr, Operator, Var};
pub use function::Function;
pub use goal::{Bounds, Clause, Goal};
pub use goal_set::{ClauseId, GoalSet};
pub use predicates::{Predicates, Sight};
pub use rule::{Action, Atom, Pattern, Purpose, Rule};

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
    /// Level 0 generates. Each further one is a phase, or holds the checks of the one before.
    pub levels: Vec<Level>,
    /// Sorted by level, then in file order.
    pub rules: Vec<Rule>,
    pub declarations: Declarations,
    pub predicates: Predicates,
    /// The `syntax` blocks, as written.
    pub syntaxes: Vec<Span>,
    /// Unary labels that every node carries, so that rules read from a format with bare nodes can
    /// match one. They are no part of the graph that users see.
    pub node_markers: Vec<Label>,
    /// The labels that keep the turns of `looped` phases. Users do not see them either.
    pub turn_keepers: Vec<Label>,
    /// That of the tool whose file the translator was read from.
    pub hosts: Option<Arc<dyn HostFormat>>,
    /// What the readers passed over or left out.
    pub remarks: Vec<Diagnostic>,
}

/// How another tool stores the graphs that one of its grammars runs on.
pub trait HostFormat: std::fmt::Debug + Send + Sync {
    fn extension(&self) -> &'static str;
    fn read(&self, source: &Arc<Source>) -> Result<Graph>;
    /// The error says what the format cannot hold.
    fn write(&self, graph: &Graph) -> std::result::Result<String, String>;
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

    pub fn is_hidden(&self, label: Label) -> bool {
        self.node_markers.contains(&label) || self.turn_keepers.contains(&label)
    }

    pub fn syntax_texts(&self) -> impl Iterator<Item = String> {
        self.syntaxes.iter().map(|block| block.text().replace("\r\n", "\n"))
    }

    /// Without its phases, and without the predicates that only they call.
    pub fn generator(mut self) -> Grammar {
        self.rules.truncate(self.levels[0].rules.end);
        self.levels.truncate(1);
        let callers = self.rules.iter().chain(&self.forbidden);
        let seen: Vec<_> =
            callers.flat_map(|it| self.predicates.sights(it)).map(|it| it.label).collect();
        self.predicates.cases.retain(|case| seen.contains(&case.make[0].label));
        self
    }

    pub fn last_level(&self) -> usize {
        self.levels.len() - 1
    }

    /// In a relaxed grammar they are more than [`Level::rules`].
    pub(crate) fn rules_at(&self, level: usize) -> impl Iterator<Item = RuleId> + Clone {
        let shadows = self.levels[self.last_level()].rules.end..self.rules.len();
        self.levels[level].rules.clone().chain(shadows.filter(move |&it| self[it].level == level))
    }

    /// The levels that the user wrote as phases, with their numbers.
    pub fn phases(&self) -> impl Iterator<Item = (usize, &Level)> {
        let levels = self.levels.iter().enumerate().skip(1);
        levels.filter(|&(number, _)| self.checks_at(number).is_empty())
    }

    /// The rules of a level, if it holds checks.
    pub fn checks_at(&self, level: usize) -> &[Rule] {
        let rules = self.levels.get(level).map_or(&[][..], |it| &self.rules[it.rules.clone()]);
        if rules.iter().all(|rule| rule.purpose == Purpose::Check) { rules } else { &[] }
    }

    /// Whether no rule up to that level has an action or a predicate.
    pub fn is_local_up_to(&self, level: usize) -> bool {
        self.rules[..self.levels[level].rules.end].iter().chain(&self.forbidden).all(Rule::is_local)
    }

    /// The rules that coverage is about: those that translate, or all if there is no phase.
    pub fn rules_under_test(&self) -> Range<RuleId> {
        self.levels.get(1).map_or(0, |first_phase| first_phase.rules.start)..self.rules.len()
    }

    /// Every label that a start graph or a rule mentions, with repeats.
    pub fn labels(&self) -> impl Iterator<Item = Label> {
        let start_edges = self.starts.iter().flat_map(|start| &start.graph.edges);
        let atoms = self.rules.iter().chain(&self.forbidden).flat_map(Rule::atoms);
        let in_actions = self.rules.iter().flat_map(|rule| &rule.actions).flat_map(Action::atoms);
        let atoms = atoms.chain(in_actions).chain(self.predicates.atoms());
        start_edges.map(|edge| edge.label).chain(atoms.map(|atom| atom.label))
    }
}

impl Index<RuleId> for Grammar {
    type Output = Rule;

    fn index(&self, rule: RuleId) -> &Rule {
        &self.rules[rule]
    }
}
