//! Writes a PNML place/transition net of the 2009 grammar.

use std::io::{self, Write};

use super::flat::{FlatTransition, Sink, flatten};
use crate::formats::xml::Writer;
use crate::petri::{Petri, PlaceIndex};
use crate::stream::numbered;

const NAMESPACE: &str = "http://www.pnml.org/version-2009/grammar/pnml";
const NET_TYPE: &str = "http://www.pnml.org/version-2009/grammar/ptnet";

pub fn write_pnml(net: &dyn Petri, out: &mut dyn Write) -> io::Result<()> {
    Writer::document(out, "pnml", &[("xmlns", NAMESPACE)], |out| {
        out.element("net", &[("id", "net"), ("type", NET_TYPE)], |out| {
            out.element("page", &[("id", "page")], |out| flatten(net, out));
        });
    })
}

impl Sink for Writer<'_> {
    fn place(&mut self, index: PlaceIndex, name: &str, marked: bool) {
        self.line("place", &[("id", &place_id(index))], |out| {
            annotation(out, "name", name);
            if marked {
                annotation(out, "initialMarking", "1");
            }
        });
    }

    fn transition(&mut self, index: usize, transition: &FlatTransition) {
        let id = numbered("t", index + 1);
        self.line("transition", &[("id", &id)], |out| annotation(out, "name", &transition.name));
        // PNML has no read arcs, so such a token is taken and written back.
        for &place in transition.takes.iter().chain(&transition.reads) {
            arc(self, &place_id(place), &id);
        }
        for &place in transition.makes.iter().chain(&transition.reads) {
            arc(self, &id, &place_id(place));
        }
    }
}

fn annotation(out: &mut Writer, name: &str, text: &str) {
    out.line(name, &[], |out| out.text_element("text", text));
}

fn arc(out: &mut Writer, source: &str, target: &str) {
    let id = [source, "-", target].concat();
    out.empty("arc", &[("id", &id), ("source", source), ("target", target)]);
}

fn place_id(place: PlaceIndex) -> String {
    numbered("p", place + 1)
}
