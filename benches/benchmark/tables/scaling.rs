//! Time and memory at ten times the size.

use crate::Bench;
use crate::families::outside_grammar;
use crate::markdown::{judged, megabytes, row, table};
use crate::process::Run;
use crate::solvers::{Generate, Generated};

const CASES: [(&str, usize); 3] = [("nest", 128), ("stack", 64), ("dead", 32)];
const MAX_EXPONENT: f64 = 2.0;
/// Just past the default `--timeout`.
const LIMIT: f64 = 62.0;

pub fn print(bench: &Bench) {
    let caption = format!(
        "Target: time and memory grow with the test's size by an exponent of {MAX_EXPONENT} at \
         most. These cases need `families.py`."
    );
    let columns = ["cases", "size", "time", "exponent", "memory", "exponent"];
    table("Scaling", &caption, &columns);
    for (family, size) in CASES.into_iter().filter(|(family, _)| bench.wants(family)) {
        let measure = |size| {
            let grammar = outside_grammar(bench, family, size)?;
            let Generated { run, suite, .. } = Generate::target(bench, &grammar, &[], LIMIT).run();
            Some((run, suite.target().map(|steps| steps.generating as f64)))
        };
        let [Some((small, from)), Some((large, to))] = [size, 10 * size].map(measure) else {
            continue;
        };
        let exponent = |figure: fn(&Run) -> f64| match from.zip(to) {
            Some((from, to)) => {
                let exponent = (figure(&large) / figure(&small)).log(to / from);
                judged(format!("{exponent:.2}"), exponent <= MAX_EXPONENT)
            }
            None => judged("none", false),
        };
        let [from, to] = [from, to].map(|size| size.map_or("none".into(), |it| it.to_string()));
        row([
            format!("{family} {size}, {}", 10 * size),
            format!("{from}, {to}"),
            format!("{}, {}", small.time(), large.time()),
            exponent(|run| run.seconds),
            format!("{}, {}", megabytes(small.bytes), megabytes(large.bytes)),
            exponent(|run| run.bytes),
        ]);
    }
}
