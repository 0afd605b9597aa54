//! Measuring a suite's own inputs confirms what the suite claims.

use clap::ValueEnum;
use itertools::Itertools;
use ruleprobe::coverage::{Coverage, Origin, Sample, Standing};
use ruleprobe::criteria::{Criterion, Selection, goals_of};
use ruleprobe::grammar::{Goal, Grammar};
use ruleprobe::graph::{Graph, Term};
use ruleprobe::rewrite::Rulebook;
use ruleprobe::search::{Strategy, Verdict};
use ruleprobe::suite::{Suite, Test};

use crate::case::{Case, for_each_case_of_both};
use crate::mix::Mix;

#[test]
fn coverage_confirms_every_goal_of_a_suite() {
    let mut mix = Mix::default();
    for_each_case_of_both(0..20, |case| check(case, &case.grammar, case.goals.clone(), &mut mix));
    mix.require("covered", 15);
    mix.require("none", 5);
}

#[test]
fn coverage_confirms_every_criterion_over_generating_rules() {
    let mut mix = Mix::default();
    for_each_case_of_both(25..50, |case| {
        let mut generator = case.grammar.clone();
        generator.levels.truncate(1);
        generator.rules.truncate(generator.levels[0].rules.end);
        check(case, &generator, Vec::new(), &mut mix);
    });
    mix.require("covered", 15);
    mix.require("none", 5);
}

fn check(case: &Case, grammar: &Grammar, mut goals: Vec<Goal>, mix: &mut Mix) {
    // The derivations of an input are not recovered where generating rules have actions.
    if grammar.rules.iter().any(|rule| rule.level == 0 && !rule.actions.is_empty()) {
        return;
    }
    goals.extend(goals_of(grammar, Criterion::value_variants(), &Selection::default()).unwrap());
    let suite = Suite::generate(grammar, goals.clone(), &case.settings(Strategy::Directed, false));
    let sample = |test: &Test| Sample { name: test.name.clone(), graph: disguised(&test.input) };
    let inputs = suite.tests.iter().map(sample).collect();
    let coverage = Coverage::measure(&Rulebook::new(grammar), goals, inputs, 1);
    for input in &coverage.inputs {
        assert!(matches!(input.origin, None | Some(Origin::Derived)), "{}", input.graph);
    }
    for (number, (goal, verdict)) in suite.goals.iter().enumerate() {
        match *verdict {
            Verdict::Covered { test, .. } => {
                let (standing, test) = (coverage.inputs[test].standing(number), &suite.tests[test]);
                let steps = test.derivation.iter().map(|step| &step.rule).join(" ");
                assert!(standing >= Standing::May, "{}: {standing:?} on {steps}", goal.text);
                mix.add(["covered"]);
            }
            Verdict::Infeasible { .. } => {
                assert!(coverage.standings[number] < Standing::May, "{} is met", goal.text);
                mix.add([coverage.standings[number].word()]);
            }
            _ => {}
        }
    }
}

/// The same graph, with nothing left of the names and the order that its derivation gave it.
fn disguised(graph: &Graph) -> Graph {
    let count = graph.nodes.len() as u32;
    let mut edges = graph.edges.iter().rev().cloned().collect_vec();
    for term in edges.iter_mut().flat_map(|edge| &mut edge.terms) {
        *term = term.as_node().map_or(*term, |node| Term::node(count - 1 - node));
    }
    Graph { nodes: graph.nodes.clone(), edges }
}
