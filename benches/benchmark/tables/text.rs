//! Reading and printing DSL text, beside the plain list of the same edges.

use crate::Bench;
use crate::markdown::{judged, megabytes, row, table};
use crate::process::Process;

const GRAMMAR: &str = "grammars/stackvm/stackvm.rules";
const BYTES: [usize; 2] = [300_000, 3_000_000];
const MAX_EXPONENT: f64 = 1.3;
const LIMIT: f64 = 60.0;

/// Its name, and the text before, in and after the part that repeats.
const SHAPES: [(&str, [&str; 3]); 3] = [
    ("statements", ["param n: int;\n", STATEMENTS, ""]),
    ("a sum", ["print 1", " + 1", ";"]),
    ("conditionals", ["print ", "true ? 1 : ", "1;"]),
];
const STATEMENTS: &str =
    "let sum: int = n;\nfor i in 0..n { if i > 3 && sum != 7 { break; } sum += i * 2; }\n";

pub fn print(bench: &Bench) {
    let caption = format!(
        "Target: from {} to {} bytes, the time of `convert` grows by an exponent of {MAX_EXPONENT} \
         at most. The last column converts the same graph from a list of edges to another.",
        BYTES[0], BYTES[1]
    );
    let columns = ["shape", "reading", "exponent", "printing", "exponent", "edges alone"];
    table("Text", &caption, &columns);
    let [text, edges, copy] = ["in.imp", "in.edges", "out.edges"].map(|name| bench.scratch(name));
    for (name, [head, part, tail]) in SHAPES.into_iter().filter(|it| bench.wants(it.0)) {
        let [small, large] = BYTES.map(|bytes| {
            let program = [head, &part.repeat(bytes / part.len()), tail].concat();
            std::fs::write(&text, program).expect("the scratch folder takes an input");
            [[&text, &edges], [&edges, &text], [&edges, &copy]].map(|[from, to]| {
                let command = Process::ruleprobe("convert", LIMIT).args(["--grammar", GRAMMAR]);
                command.arg(from).arg("-o").arg(to).run()
            })
        });
        let figures =
            |nth: usize| format!("{}, {}", large[nth].time(), megabytes(large[nth].bytes));
        let exponent = |nth: usize| {
            let exponent = (large[nth].seconds / small[nth].seconds).log10();
            judged(format!("{exponent:.2}"), large[nth].succeeded && exponent <= MAX_EXPONENT)
        };
        row([name.to_owned(), figures(0), exponent(0), figures(1), exponent(1), figures(2)]);
    }
}
