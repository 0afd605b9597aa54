//! Writes a Petri graph as GXL 1.0: its hypergraph, and a second graph with the transitions.

use rustc_hash::FxHashSet;

use super::attr;
use super::write::{edge_content, graph_element, nodes};
use crate::diagnostic::Result;
use crate::formats::xml::Writer;
use crate::petri::{PetriGraph, PlaceIndex, Transition};

/// Each transition is a `rel` whose ends are its arcs, to the `rel`s that are the places.
pub fn write_petri_gxl(net: &PetriGraph) -> Result<String> {
    Ok(Writer::document("gxl", &[], |out| {
        graph_element(out, "graph", "graph-1", |out| places(out, net));
        out.element("graph", &[("id", "net-1"), ("hypergraph", "true")], |out| {
            net.goal_rules.iter().for_each(|rule| attr::write_name(out, "goal", rule));
            for (number, transition) in net.transitions.iter().enumerate() {
                let id = format!("transition-{}", number + 1);
                out.element("rel", &[("id", &id)], |out| transition_content(out, transition));
            }
        });
    }))
}

fn places(out: &mut Writer, net: &PetriGraph) {
    let node_ids = nodes(out, "", &net.graph);
    let marked: FxHashSet<_> = net.marked.iter().collect();
    for (place, edge) in net.graph.edges.iter().enumerate() {
        out.element("rel", &[("id", &place_id(place))], |out| {
            if marked.contains(&place) {
                attr::write_bool(out, "marked", true);
            }
            edge_content(out, edge, &node_ids);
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
    format!("place-{}", place + 1)
}
