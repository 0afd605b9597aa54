//! What the generating rules do with each label, and which of their steps commute.

use itertools::{Itertools, iproduct};

use crate::grammar::{Atom, Expr, Pattern, Rule, RuleId, Sight};
use crate::graph::{ByLabel, Label};
use crate::rewrite::Rulebook;

#[derive(Default)]
pub struct Habits {
    labels: ByLabel<Handling>,
    /// By rule: those whose NACs may see an edge that it makes, or whose predicates it may turn.
    hindered: Vec<Vec<RuleId>>,
}

#[derive(Clone, Copy, Default)]
struct Handling {
    is_in_start: bool,
    is_made: bool,
    /// By a rule that takes nothing.
    is_made_freely: bool,
    is_kept: bool,
    is_transient: bool,
}

impl Habits {
    pub fn of(book: &Rulebook) -> Habits {
        let (grammar, mut habits) = (book.grammar, Habits::default());
        let (rules, labels) = (&grammar.rules[grammar.levels[0].rules.clone()], &mut habits.labels);
        let start_edges = grammar.starts.iter().flat_map(|start| &start.graph.edges);
        start_edges.for_each(|edge| labels[edge.label].is_in_start = true);
        grammar.nonterminals.iter().for_each(|it| labels[it.label].is_transient = true);
        for rule in rules {
            rule.take().iter().for_each(|atom| labels[atom.label].is_transient = true);
            let seen = grammar
                .predicates
                .sights(rule)
                .into_iter()
                .filter(|it| it.helps)
                .map(|it| it.label);
            rule.keep()
                .iter()
                .map(|atom| atom.label)
                .chain(seen)
                .for_each(|label| labels[label].is_kept = true);
            for atom in &rule.make {
                labels[atom.label].is_made = true;
                labels[atom.label].is_made_freely |= rule.taken == 0;
            }
        }
        habits.hindered = (0..rules.len()).map(|rule| habits.hindered_by(book, rule)).collect();
        habits
    }

    fn hindered_by(&self, book: &Rulebook, id: RuleId) -> Vec<RuleId> {
        let rule = &book[id].rule;
        let sightings = rule.make.iter().flat_map(|made| {
            iproduct!([made], book.blocking(made.label, 0..1)).filter(|&(made, &(nac, it))| {
                it.rule != id
                    || !self.is_lasting(made.label)
                    || !guards(rule, &rule.nacs[nac], made)
            })
        });
        let is_changed = |it: Sight| {
            if it.helps { rule.take() } else { &rule.make[..] }
                .iter()
                .any(|atom| atom.label == it.label)
        };
        let callers = book.grammar.rules_at(0).filter(|&it| {
            book.grammar.predicates.sights(&book[it].rule).into_iter().any(is_changed)
        });
        sightings.map(|(_, (_, it))| it.rule).chain(callers).sorted().dedup().collect()
    }

    /// Whether every edge of the label is part of the input.
    pub fn is_lasting(&self, label: Label) -> bool {
        !self.labels[label].is_transient
    }

    pub fn is_made(&self, label: Label) -> bool {
        self.labels[label].is_made
    }

    pub fn is_made_freely(&self, label: Label) -> bool {
        self.labels[label].is_made_freely
    }

    pub fn can_appear(&self, label: Label) -> bool {
        self.is_made(label) || self.labels[label].is_in_start
    }

    pub fn hinders(&self, rule: RuleId, other: RuleId) -> bool {
        self.hindered[rule].contains(&other)
    }

    /// Whether a step of the rule, once it applies, can be moved before any other steps.
    pub fn may_go_first(&self, book: &Rulebook, rule: RuleId) -> bool {
        self.hindered[rule].is_empty()
            && book[rule].rule.take().iter().all(|atom| !self.labels[atom.label].is_kept)
    }
}

/// As in `unless Done(x) make Done(x)`. Two such steps block each other in both orders or in none.
fn guards(rule: &Rule, nac: &Pattern, made: &Atom) -> bool {
    let ([atom], []) = (&nac.atoms[..], &nac.conditions[..]) else { return false };
    let is_blank = |term: &Expr| term.as_var().is_some_and(|&var| !rule.matches_variable(var));
    atom.variables().all_unique()
        && atom.terms.iter().zip(&made.terms).all(|(term, own)| term == own || is_blank(term))
}
