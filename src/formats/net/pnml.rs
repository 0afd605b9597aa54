//! Writes a PNML place/transition net of the 2009 grammar.

use super::flat::{FlatNet, flatten};
use crate::diagnostic::Result;
use crate::formats::xml::Writer;
use crate::petri::{PetriGraph, PlaceIndex};

const NAMESPACE: &str = "http://www.pnml.org/version-2009/grammar/pnml";
const NET_TYPE: &str = "http://www.pnml.org/version-2009/grammar/ptnet";

pub fn write_pnml(net: &PetriGraph) -> Result<String> {
    Ok(Writer::document("pnml", &[("xmlns", NAMESPACE)], |out| {
        out.element("net", &[("id", "net"), ("type", NET_TYPE)], |out| {
            out.element("page", &[("id", "page")], |out| page_content(out, &flatten(net)));
        });
    }))
}

fn page_content(out: &mut Writer, net: &FlatNet) {
    for (index, place) in net.places.iter().enumerate() {
        out.line("place", &[("id", &place_id(index))], |out| {
            annotation(out, "name", &place.name);
            if place.marked {
                annotation(out, "initialMarking", "1");
            }
        });
    }
    for (number, transition) in (1..).zip(&net.transitions) {
        let id = format!("t{number}");
        out.line("transition", &[("id", &id)], |out| annotation(out, "name", &transition.name));
        // PNML has no read arcs, so such a token is taken and written back.
        for &place in transition.takes.iter().chain(&transition.reads) {
            arc(out, &place_id(place), &id);
        }
        for &place in transition.makes.iter().chain(&transition.reads) {
            arc(out, &id, &place_id(place));
        }
    }
}

fn annotation(out: &mut Writer, name: &str, text: &str) {
    out.line(name, &[], |out| out.text_element("text", text));
}

fn arc(out: &mut Writer, source: &str, target: &str) {
    let id = format!("{source}-{target}");
    out.empty("arc", &[("id", &id), ("source", source), ("target", target)]);
}

fn place_id(place: PlaceIndex) -> String {
    format!("p{}", place + 1)
}
