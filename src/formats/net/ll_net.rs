//! Writes PEP's low-level net format, with the read arcs that Cunf added to it.

use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;

use super::flat::{FlatTransition, Sink, flatten};
use crate::petri::{Petri, PlaceIndex};
use crate::stream::{Stream, push_number};

/// A longer section waits in a temporary file.
const MAX_SECTION_IN_MEMORY: usize = 1 << 24;

pub fn write_ll_net(net: &dyn Petri, out: &mut dyn Write) -> io::Result<()> {
    let mut sections = Sections {
        places: Stream::new(out),
        later: [(); 4].map(|()| Stream::new(SpooledTempFile::new(MAX_SECTION_IN_MEMORY))),
    };
    sections.places.text += "PEP\nPTNet\nFORMAT_N\nPL\n";
    flatten(net, &mut sections);
    let out = sections.places.finish()?;
    for (heading, section) in ["TR", "TP", "PT", "RA"].into_iter().zip(sections.later) {
        let mut section = section.finish()?;
        // A net with no read arc is also one for the tools that know no such section.
        if heading != "RA" || section.stream_position()? > 0 {
            writeln!(out, "{heading}")?;
        }
        section.rewind()?;
        io::copy(&mut io::BufReader::with_capacity(1 << 16, section), out)?;
    }
    Ok(())
}

struct Sections<'a> {
    places: Stream<&'a mut dyn Write>,
    /// The transitions, and the arcs that make, take and read.
    later: [Stream<SpooledTempFile>; 4],
}

impl Sink for Sections<'_> {
    fn place(&mut self, index: PlaceIndex, name: &str, marked: bool) {
        named(&mut self.places, index, name, if marked { "M1\n" } else { "\n" });
    }

    fn transition(&mut self, index: usize, transition: &FlatTransition) {
        let [names, makes, takes, reads] = &mut self.later;
        named(names, index, &transition.name, "\n");
        transition.makes.iter().for_each(|&place| arc(makes, index, '<', place));
        transition.takes.iter().for_each(|&place| arc(takes, place, '>', index));
        transition.reads.iter().for_each(|&place| arc(reads, index, '<', place));
    }
}

/// The format has no escapes. Names are spelled as in the rule language, so they hold no line break.
fn named(out: &mut Stream<impl Write>, index: usize, name: &str, end: &str) {
    push_number(&mut out.text, index + 1);
    out.text.push('"');
    if name.contains('"') {
        out.text += &name.replace('"', "'")
    } else {
        out.text += name
    }
    out.text.push('"');
    out.text += end;
    out.drain();
}

fn arc(out: &mut Stream<impl Write>, left: usize, arrow: char, right: usize) {
    push_number(&mut out.text, left + 1);
    out.text.push(arrow);
    push_number(&mut out.text, right + 1);
    out.text.push('\n');
    out.drain();
}
