//! Writes PEP's low-level net format, with the read arcs that Cunf added to it.

use super::flat::{FlatTransition, flatten};
use crate::petri::{PetriGraph, PlaceIndex};

pub fn write_ll_net(net: &PetriGraph) -> String {
    let flat = flatten(net);
    let mut text = "PEP\nPTNet\nFORMAT_N\nPL\n".to_owned();
    for (number, place) in (1..).zip(&flat.places) {
        let marking = if place.marked { "M1" } else { "" };
        text += &format!("{number}{}{marking}\n", quoted(&place.name));
    }
    text += "TR\n";
    for (number, transition) in (1..).zip(&flat.transitions) {
        text += &format!("{number}{}\n", quoted(&transition.name));
    }
    let arcs = |places: fn(&FlatTransition) -> &Vec<PlaceIndex>| {
        let transitions = (1..).zip(&flat.transitions);
        transitions.flat_map(move |(number, it)| places(it).iter().map(move |p| (number, p + 1)))
    };
    text += "TP\n";
    text.extend(arcs(|it| &it.makes).map(|(transition, place)| format!("{transition}<{place}\n")));
    text += "PT\n";
    text.extend(arcs(|it| &it.takes).map(|(transition, place)| format!("{place}>{transition}\n")));
    // A net with no read arc is also one for the tools that know no such section.
    if flat.transitions.iter().any(|transition| !transition.reads.is_empty()) {
        text += "RA\n";
    }
    text.extend(arcs(|it| &it.reads).map(|(transition, place)| format!("{transition}<{place}\n")));
    text
}

/// The format has no escapes. Names are spelled as in the rule language, so they hold no line break.
fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "'"))
}
