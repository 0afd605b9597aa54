//! Writes a Petri graph as GXL 1.0: its hypergraph, and a second graph with the transitions.

use std::io::{self, Write};

use super::attr;
use super::write::{edge_content, graph_element, nodes};
use crate::formats::xml::Writer;
use crate::petri::{Petri, PlaceIndex, Transition};
use crate::stream::numbered;

/// Each transition is a `rel` whose ends are its arcs, to the `rel`s that are the places.
pub fn write_petri_gxl(net: &dyn Petri, out: &mut dyn Write) -> io::Result<()> {
    Writer::document(out, "gxl", &[], |out| {
        graph_element(out, "graph", "graph-1", |out| places(out, net));
        out.element("graph", &[("id", "net-1"), ("hypergraph", "true")], |out| {
            net.goal_rules().iter().for_each(|rule| attr::write_name(out, "goal", rule));
            let mut number = 0;
            net.each_transition(&mut |transition| {
                number += 1;
                let id = numbered("transition-", number);
                out.element("rel", &[("id", &id)], |out| transition_content(out, transition));
            });
        });
    })
}

fn places(out: &mut Writer, net: &dyn Petri) {
    let names = net.node_names();
    nodes(out, "", &names);
    for place in 0..net.place_count() {
        out.element("rel", &[("id", &place_id(place))], |out| {
            if net.is_marked(place) {
                attr::write_bool(out, "marked", true);
            }
            edge_content(out, "", net.place(place), &names);
        });
    }
}

fn transition_content(out: &mut Writer, transition: &Transition) {
    let Transition { rule, level, takes, reads, makes, inhibitors } = transition;
    attr::write_name(out, "rule", rule);
    attr::write_int(out, "level", *level as i64);
    for (role, places) in [("take", takes), ("read", reads), ("make", makes)] {
        for &place in places {
            out.empty("relend", &[("target", &place_id(place)), ("role", role)]);
        }
    }
    for (group, places) in (1..).zip(inhibitors) {
        for &place in places {
            let attributes = [("target", &*place_id(place)), ("role", "inhibitor")];
            out.line("relend", &attributes, |out| attr::write_int(out, "group", group));
        }
    }
}

fn place_id(place: PlaceIndex) -> String {
    numbered("place-", place + 1)
}
