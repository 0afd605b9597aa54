//! Random derivations and runs.

use fastrand::Rng;
use itertools::Itertools;
use ruleprobe::grammar::Grammar;

use super::Dice;
use crate::reference::{State, World};

const MAX_STATES: usize = 12;

/// The states on the way, from a start graph on.
pub fn random_walk(rng: &mut Rng, grammar: &Grammar) -> Vec<State> {
    let world = World { grammar, clauses: &[] };
    let start = world.begin(&rng.pick(&grammar.starts).graph, 0);
    let wander = |state: &State| {
        let steps = world.steps(state);
        match world.next_level(state) {
            next if steps.is_empty() => next,
            Some(next) if rng.percent(35) => Some(next),
            _ => Some(world.after(state, rng.pick(&steps.iter().collect_vec()))),
        }
    };
    std::iter::successors(Some(start), wander).take(MAX_STATES).collect()
}
