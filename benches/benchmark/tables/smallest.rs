//! Proofs of the least size.

use crate::markdown::{judged, row, seconds, table};
use crate::solvers::{Generate, Generated};
use crate::{Bench, families};

const LIMIT: f64 = 10.0;

pub fn print(bench: &Bench) {
    let caption = format!("Target: `--smallest` proves the known size within {LIMIT} s.");
    table("Smallest tests", &caption, &["case", "time", "size / smallest", "proved"]);
    let flags = ["--smallest", "--timeout", &LIMIT.to_string()];
    for case in families::all(bench).iter().flat_map(|family| family.cases.iter().take(2)) {
        let Generated { run, suite, .. } =
            Generate::target(bench, &case.grammar, &flags, 2.0 * LIMIT).run();
        let size = suite.target().map(|steps| steps.generating);
        let spelled = size.map_or("none".to_owned(), |size| size.to_string());
        let is_proved = suite.goals.iter().any(|goal| goal.smallest == Some(true));
        row([
            case.name.clone(),
            judged(seconds(run.seconds), run.seconds <= LIMIT),
            judged(format!("{spelled} / {}", case.smallest), size == Some(case.smallest)),
            judged(if is_proved { "yes" } else { "no" }, is_proved),
        ]);
    }
}
