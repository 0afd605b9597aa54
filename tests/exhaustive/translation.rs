//! `apply` gives an output that a complete run gives.

use fastrand::Rng;
use ruleprobe::graph::{Edge, Graph, Label, Term};
use ruleprobe::rewrite::apply;

use crate::case::{Case, for_each_case_of_both};
use crate::mix::Mix;
use crate::random::random_walk;
use crate::reference::{State, is_output};

const MAX_STEPS: usize = 8;
const WALKS: usize = 10;

#[test]
fn apply_gives_the_output_of_a_complete_run() {
    let mut mix = Mix::default();
    for_each_case_of_both(0..50, |case| check(case, &mut mix));
    mix.require("changed", 25);
}

fn check(case: &Case, mix: &mut Mix) {
    // `apply` lets a partial phase go on as long as it can.
    let mut exhaustive = case.grammar.clone();
    exhaustive.levels[1..].iter_mut().for_each(|phase| phase.partial = false);
    let rng = &mut Rng::with_seed(case.seed);
    let input = |_| random_walk(rng, &case.grammar).into_iter().find(|state| state.level == 1);
    for input in (0..WALKS).filter_map(input).map(pinned) {
        let Ok(output) = apply(&case.grammar, input.clone(), MAX_STEPS) else {
            mix.add(["no end"]);
            continue;
        };
        let verdict = is_output(&exhaustive, &input, &output, MAX_STEPS);
        assert_ne!(verdict, Ok(false), "no run leads from\n{input}to\n{output}");
        let is_changed = verdict.is_ok() && input.to_string() != output.to_string();
        mix.add(is_changed.then_some("changed"));
    }
}

/// Numbers the nodes by edges that no rule touches, so that an isomorphism cannot swap them.
fn pinned(State { mut edges, next_node, .. }: State) -> Graph {
    let pin = |node: u32| Edge {
        label: Label::new("Pin", 2),
        terms: [Term::node(node), Term::int(node.into())].into_iter().collect(),
    };
    edges.extend((0..next_node).map(pin));
    Graph { nodes: (0..next_node).map(|node| format!("v{node}")).collect(), edges }
}
