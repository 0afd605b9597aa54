//! Lowers a `looped` phase to a plain one, in which predicates say whose turn it is.
//!
//! A hidden edge names the layer of the last step. A layer has its turn if none applies from that
//! one up to it, going round. So no step is added, and the phase ends when no rule applies.

use itertools::Itertools;

use super::draft::{Atom, Draft, Name, Pattern, Phase, Rule};
use super::{Action, Comparison, Condition, Expr};
use crate::graph::Term;

impl Draft {
    /// Returns the labels that it adds. Each has one term, a layer.
    pub(super) fn lower_loops(&mut self) -> Vec<String> {
        let mut hidden = Vec::new();
        for (number, phase) in self.phases.iter_mut().enumerate().filter(|(_, it)| it.looped) {
            let Some(first) = phase.rules.first() else { continue };
            let [last, applies, turn] = ["last layer", "applies", "turn"]
                .map(|word| Name { text: format!("<{word} in {number}>"), ..first.name.clone() });
            hidden.extend([&last, &applies, &turn].map(|it| it.text.clone()));
            Labels { last, applies, turn }.lower(phase, &mut self.cases);
        }
        hidden
    }
}

struct Labels {
    last: Name,
    applies: Name,
    turn: Name,
}

impl Labels {
    fn lower(&self, phase: &mut Phase, cases: &mut Vec<Rule>) {
        let layers = phase.groups().collect_vec();
        let count = layers.last().map_or(0, |last| last + 1);
        for (rule, layer) in phase.rules.iter_mut().zip(layers) {
            cases.push(self.applies_case(rule, layer));
            rule.keep.push(of_layer(&self.turn, layer));
            rule.actions.push(Action::Remove(self.any_last()));
            rule.make.push(of_layer(&self.last, layer));
        }
        for layer in 0..count {
            let mut at_first = self.turn_case(0, layer, count);
            at_first.nacs.push(Pattern::of([self.any_last()]));
            cases.push(at_first);
            cases.extend((0..count).map(|last| Rule {
                keep: vec![of_layer(&self.last, last)],
                ..self.turn_case(last, layer, count)
            }));
        }
    }

    fn applies_case(&self, rule: &Rule, layer: usize) -> Rule {
        let computed = rule.make.iter().flat_map(|it| &it.terms).filter(|it| it.is_computed());
        let has_value =
            |it: &Expr<_>| Condition::Compare(Comparison::Equal, it.clone(), it.clone());
        Rule {
            keep: [&rule.take[..], &rule.keep].concat(),
            conditions: rule.conditions.iter().cloned().chain(computed.map(has_value)).collect(),
            nacs: rule.nacs.clone(),
            ..Rule::case(of_layer(&self.applies, layer))
        }
    }

    fn turn_case(&self, last: usize, layer: usize, count: usize) -> Rule {
        let between = (last..).map(|it| it % count).take_while(|&it| it != layer);
        Rule {
            nacs: between.map(|it| Pattern::of([of_layer(&self.applies, it)])).collect(),
            ..Rule::case(of_layer(&self.turn, layer))
        }
    }

    fn any_last(&self) -> Atom {
        Atom { label: self.last.clone(), terms: vec![self.last.renamed("_").into()] }
    }
}

fn of_layer(label: &Name, layer: usize) -> Atom {
    Atom { label: label.clone(), terms: vec![Expr::Value(Term::int(layer as i64))] }
}
