//! A net with its inhibitor arcs spelled out, for writing to a file.

use itertools::Itertools;

use super::{EventId, Net, PlaceId};
use crate::budget::Budget;
use crate::petri::{PetriGraph, Transition};

/// `goal_rules` are the names of the rules under test.
pub fn petri_graph(net: &Net, goal_rules: Vec<String>) -> PetriGraph {
    PetriGraph {
        graph: net.places().to_graph(net.start_graph()),
        marked: (0..net.start_graph().edges.len()).collect(),
        transitions: (0..net.event_count()).map(|event| transition(net, event)).collect(),
        goal_rules,
    }
}

fn transition(net: &Net, event: EventId) -> Transition {
    let indices = |places: &[PlaceId]| places.iter().map(|&place| place as usize).collect_vec();
    let made = net.outputs(event);
    let occurrences = |nac| {
        let found = net.occurrences(net.places(), &net.step(event), nac, &mut Budget::unlimited());
        found.expect("the budget has no end")
    };
    let inhibitors = (0..net.rule(event).nacs.len())
        .flat_map(occurrences)
        .filter(|places| !places.iter().any(|place| made.contains(place)))
        .map(|places| indices(&places).into_iter().sorted().collect_vec())
        .unique()
        .collect();
    Transition {
        rule: net.rule(event).name.clone(),
        level: net.level(event),
        takes: indices(net.takes(event)),
        reads: indices(net.reads(event)),
        makes: made.clone().map(|place| place as usize).collect(),
        inhibitors,
    }
}
