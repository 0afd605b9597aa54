//! Steps a second.

use super::throughput::{Call, LIMIT};
use crate::Bench;
use crate::inputs::{SHAPES, Shape};
use crate::markdown::{NOT_RUN, megabytes, millions, row, table};
use crate::process::Process;

pub fn print(bench: &Bench) {
    let caption = "Target: a million steps a second, on an input of a million edges. The first \
        figure is that of translating. The others are those of the whole command, which reads and \
        writes that format.";
    table("Apply", caption, &["shape", "steps", "library", ".edges", ".gxl"]);
    SHAPES.iter().filter(|shape| bench.wants(shape.name)).for_each(|it| row(cells(bench, it)));
}

fn cells(bench: &Bench, shape: &Shape) -> Vec<String> {
    let [edges, gxl] = ["input.edges", "input.gxl"].map(|name| bench.scratch(name));
    std::fs::write(&edges, shape.input()).expect("the scratch folder takes an input");
    let (name, grammar) = (shape.name.to_owned(), shape.grammar());
    let call = match Call::measure(Process::job("library-apply", LIMIT).arg(&grammar).arg(&edges)) {
        Ok(call) => call,
        Err(cell) => return vec![name, NOT_RUN.to_owned(), cell],
    };
    Process::ruleprobe("convert", LIMIT).arg(&edges).arg("-o").arg(&gxl).run();
    let [edges, gxl] = [edges, gxl].map(|input| {
        let output = bench.scratch("output").with_extension(input.extension().unwrap_or_default());
        let command = Process::ruleprobe("apply", LIMIT).args([&grammar, "--input"]).arg(&input);
        let run = command.arg("-o").arg(&output).run();
        let _ = [input, output].map(std::fs::remove_file);
        format!("{}, {}", call.rate(&run), megabytes(run.bytes))
    });
    vec![name, millions(call.count), call.rate(&call.run), edges, gxl]
}
