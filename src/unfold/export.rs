//! A net with its inhibitor arcs spelled out, for writing to a file.

use itertools::Itertools;

use super::{EventId, Net, PlaceId};
use crate::budget::Budget;
use crate::graph::{Label, NodeNames, Term};
use crate::petri::{Petri, PlaceIndex, Transition};

/// `goal_rules` are the names of the rules under test.
pub fn petri_graph<'a>(net: &'a Net, goal_rules: Vec<String>) -> impl Petri + 'a {
    Export { net, goal_rules }
}

struct Export<'a> {
    net: &'a Net<'a>,
    goal_rules: Vec<String>,
}

impl Petri for Export<'_> {
    fn node_names(&self) -> NodeNames<'_> {
        NodeNames::new(&self.net.start_graph().nodes, self.net.node_count())
    }

    fn place_count(&self) -> usize {
        self.net.places().next_id() as usize
    }

    fn place(&self, place: PlaceIndex) -> (Label, &[Term]) {
        (self.net.places().label(place as PlaceId), self.net.places().terms(place as PlaceId))
    }

    fn is_marked(&self, place: PlaceIndex) -> bool {
        self.net.producer(place as PlaceId).is_none()
    }

    fn each_transition(&self, visit: &mut dyn FnMut(&Transition)) {
        let mut transition = Transition::default();
        for event in 0..self.net.event_count() {
            describe(self.net, event, &mut transition);
            visit(&transition);
        }
    }

    fn goal_rules(&self) -> &[String] {
        &self.goal_rules
    }
}

/// Overwrites the transition, to use its memory again.
fn describe(net: &Net, event: EventId, transition: &mut Transition) {
    let Transition { rule, level, takes, reads, makes, inhibitors } = transition;
    rule.clone_from(&net.rule(event).name);
    *level = net.level(event);
    for (list, places) in [(takes, net.takes(event)), (reads, net.reads(event))] {
        list.clear();
        list.extend(places.iter().map(|&place| place as usize));
    }
    makes.clear();
    makes.extend(net.outputs(event).map(|place| place as usize));
    *inhibitors =
        if net.rule(event).nacs.is_empty() { Vec::new() } else { inhibitors_of(net, event) };
}

fn inhibitors_of(net: &Net, event: EventId) -> Vec<Vec<PlaceIndex>> {
    let indices = |places: &[PlaceId]| places.iter().map(|&place| place as usize).collect_vec();
    let made = net.outputs(event);
    let occurrences = |nac| {
        let found = net.occurrences(net.places(), &net.step(event), nac, &mut Budget::unlimited());
        found.expect("the budget has no end")
    };
    (0..net.rule(event).nacs.len())
        .flat_map(occurrences)
        .filter(|places| !places.iter().any(|place| made.contains(place)))
        .map(|places| indices(&places).into_iter().sorted().collect_vec())
        .unique()
        .collect()
}
