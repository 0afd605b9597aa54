//! Events a second, and bytes an event.

use super::throughput::{Call, LIMIT};
use crate::Bench;
use crate::markdown::{NOT_RUN, judged, millions, row, table};
use crate::process::{Process, Run};

const MAX_BYTES_PER_EVENT: f64 = 200.0;
const FORMATS: [&str; 4] = ["ll_net", "pnml", "gxl", "dot"];

/// A grammar in `benches/grammars/unfold`, the depth that gives it ten million events, and in how
/// many of the formats it is written. The last three take several gigabytes each.
const SHAPES: [(&str, usize, usize); 5] = [
    ("trees", 9, 1),
    ("folding", 11, 1),
    ("stack", 14, 1),
    ("list", 2_500_001, 4),
    ("lockstep", 6_666_667, 1),
];

pub fn print(bench: &Bench) {
    let caption = format!(
        "Targets: a million events a second, and {MAX_BYTES_PER_EVENT} bytes an event. The first \
         figures are those of building the prefix, the others those of the whole command."
    );
    let columns = ["shape", "events", "library", ".ll_net", ".pnml", ".gxl", ".dot"];
    table("Unfold", &caption, &columns);
    for (shape, depth, formats) in SHAPES.into_iter().filter(|(shape, ..)| bench.wants(shape)) {
        let (grammar, depth) =
            (format!("benches/grammars/unfold/{shape}.rules"), depth.to_string());
        let call =
            match Call::measure(Process::job("library-unfold", LIMIT).args([&grammar, &depth])) {
                Ok(call) => call,
                Err(cell) => {
                    row([shape, NOT_RUN, &cell]);
                    continue;
                }
            };
        let figures = |run: &Run| {
            let bytes = run.bytes / call.count;
            let memory = judged(format!("{bytes:.0} B"), bytes <= MAX_BYTES_PER_EVENT);
            format!("{}, {memory}", call.rate(run))
        };
        let mut cells = vec![shape.to_owned(), millions(call.count), figures(&call.run)];
        for format in &FORMATS[..formats] {
            let file = bench.scratch(format!("net.{format}"));
            let flags = [&grammar, "--depth", &depth, "--width", "1", "-o"];
            cells.push(figures(&Process::ruleprobe("unfold", LIMIT).args(flags).arg(&file).run()));
            let _ = std::fs::remove_file(file);
        }
        cells.resize(columns.len(), NOT_RUN.to_owned());
        row(cells);
    }
}
