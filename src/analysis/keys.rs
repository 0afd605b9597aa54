//! Positions that tell an edge from every other edge of its label that a test ever holds.
//!
//! `Expr(e)` is such an edge if each rule that makes one gives it a fresh node.

use itertools::Itertools;

use crate::grammar::{Expr, Rule};
use crate::graph::{ByLabel, Label};
use crate::rewrite::Rulebook;

pub struct Keys(ByLabel<Vec<usize>>);

impl Keys {
    pub fn new(book: &Rulebook) -> Keys {
        let mut keys = Keys(ByLabel::default());
        for label in book.grammar.labels().unique() {
            let is_key = |&position: &usize| {
                let mut starts = book.grammar.starts.iter().map(|start| &start.graph.edges);
                let mut makers = book.making(label, 0..usize::MAX).iter();
                starts.all(|edges| {
                    edges
                        .iter()
                        .filter(|it| it.label == label)
                        .map(|it| it.terms[position])
                        .all_unique()
                }) && makers.all(|it| makes_fresh(&book[it.rule].rule, label, position))
            };
            keys.0[label] = (0..label.arity()).filter(is_key).collect();
        }
        keys
    }

    pub fn of(&self, label: Label) -> &[usize] {
        &self.0[label]
    }
}

fn makes_fresh(rule: &Rule, label: Label, position: usize) -> bool {
    let terms = || {
        rule.make.iter().filter(|it| it.label == label).map(|it| Expr::as_var(&it.terms[position]))
    };
    terms().all_unique() && terms().all(|var| var.is_some_and(|var| rule.fresh.contains(var)))
}
