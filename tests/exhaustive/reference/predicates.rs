//! All that the predicates say of a graph, derived from the bottom up.

use itertools::Itertools;
use ruleprobe::grammar::{Grammar, Rule};
use ruleprobe::graph::{Edge, Label};

use super::matching::{Scene, applicable, made_edges};

pub fn facts(grammar: &Grammar, edges: &[Edge]) -> Vec<Edge> {
    let cases = &grammar.predicates.cases;
    let mut scene = Scene { edges, facts: Vec::new() };
    let strata = Vec::from_iter(
        cases.iter().map(|case| negations_below(cases, case.make[0].label, cases.len())),
    );
    for stratum in strata.iter().copied().sorted().dedup() {
        let own = cases.iter().zip(&strata).filter(|it| *it.1 == stratum).map(|it| it.0);
        loop {
            let heads = |case| {
                applicable(case, &scene)
                    .into_iter()
                    .flat_map(move |it| made_edges(case, &it, 0).unwrap())
            };
            let new = own
                .clone()
                .flat_map(heads)
                .filter(|it| !scene.facts.contains(it))
                .unique()
                .collect_vec();
            if new.is_empty() {
                break;
            }
            scene.facts.extend(new);
        }
    }
    scene.facts
}

/// The most `unless` clauses on any chain of so many calls from the predicate.
fn negations_below(cases: &[Rule], label: Label, length: usize) -> usize {
    let own = cases.iter().filter(|case| case.make[0].label == label && length > 0);
    let calls = own.flat_map(|case| {
        let negated = case.nacs.iter().flat_map(|nac| &nac.calls).map(|call| (1, call));
        case.left.calls.iter().map(|call| (0, call)).chain(negated)
    });
    let further = calls.filter(|(_, call)| call.label != label);
    further
        .map(|(own, call)| own + negations_below(cases, call.label, length - 1))
        .max()
        .unwrap_or(0)
}
