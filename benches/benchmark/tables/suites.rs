//! Whole suites: how many goals are decided, and by how few tests.

use super::compilers;
use crate::Bench;
use crate::families::outside_grammar;
use crate::markdown::{judged, megabytes, row, seconds, table};
use crate::solvers::{Generated, Suite};

/// The rules of `wide`, its pairs that can and cannot be covered, and the tests of a greedy design.
const WIDE: [(usize, usize, usize, usize); 3] =
    [(20, 174, 16, 10), (50, 1125, 100, 63), (200, 18_300, 1600, 876)];
const SECONDS: f64 = 10.0;
const BYTES: f64 = 500e6;
const CRITERIA: [&str; 6] = ["pairs", "triples", "feeds", "conflicts", "nacs", "nesting"];

pub fn print(bench: &Bench) {
    let caption = format!(
        "Targets for wide: {SECONDS} s, 500 MB, every pair decided, and no more tests than a plain \
         greedy design takes. The compilers get {SECONDS} s, and have no target."
    );
    let columns = [
        "grammar",
        "criterion",
        "time",
        "memory",
        "covered",
        "forced",
        "infeasible",
        "unknown",
        "tests",
    ];
    table("Suites", &caption, &columns);
    for (rules, feasible, infeasible, greedy) in WIDE.into_iter().filter(|_| bench.wants("wide")) {
        let Some(grammar) = outside_grammar(bench, "wide", rules) else { continue };
        let flags = ["--cover", "pairs", "--max-generate", "10"];
        let Generated { run, suite, .. } = compilers::generate(bench, &grammar, &flags, 60.0).run();
        let [covered, forced, proved, unknown] = counts(&suite);
        row([
            format!("wide {rules}"),
            "pairs".to_owned(),
            judged(seconds(run.seconds), run.seconds <= SECONDS),
            judged(megabytes(run.bytes), run.bytes <= BYTES),
            judged(covered.to_string(), covered == feasible),
            forced.to_string(),
            judged(proved.to_string(), proved == infeasible),
            judged(unknown.to_string(), unknown == 0),
            judged(format!("{} / {greedy}", suite.tests.len()), suite.tests.len() <= greedy),
        ]);
    }
    for (name, grammar) in compilers::all(bench).into_iter().filter(|(name, _)| *name != "regvm") {
        for criterion in CRITERIA {
            let generate = compilers::generate(bench, &grammar, &["--cover", criterion], SECONDS);
            let Generated { run, suite, .. } = generate.run();
            let figures =
                counts(&suite).into_iter().chain([suite.tests.len()]).map(|it| it.to_string());
            row([name.into(), criterion.into(), seconds(run.seconds), megabytes(run.bytes)]
                .into_iter()
                .chain(figures));
        }
    }
}

/// The goals that are covered, forced, infeasible and unknown.
fn counts(suite: &Suite) -> [usize; 4] {
    let with = |verdict: &str| suite.goals.iter().filter(|goal| goal.verdict == verdict).count();
    let forced = suite.goals.iter().filter(|goal| goal.forced.as_deref() == Some("yes"));
    [with("covered"), forced.count(), with("infeasible"), with("unknown")]
}
