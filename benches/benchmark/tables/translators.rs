//! The large translators in `grammars/`: all of their rules, and the interactions of those.

use std::path::Path;

use itertools::Itertools;

use super::compilers::generate;
use crate::Bench;
use crate::markdown::{NOT_RUN, judged, megabytes, row, seconds, table};
use crate::solvers::{Generated, Goal, random};

/// Each with the criteria of its interactions, if it has a target for those.
const ENTRIES: [(&str, Option<&str>); 14] = [
    ("dvf/automata-cfil", None),
    ("dvf/cfil-promela", None),
    ("dvf/cfil-java", None),
    ("dvf/statechart-promela", Some("feeds,nacs,nesting,pairs")),
    ("dvf/statechart-java", None),
    ("dvf/web-promela", None),
    ("dvf/web-java", None),
    ("dvf/validate", None),
    ("uml/promela", Some("feeds,nacs")),
    ("uml/petri", Some("feeds,nacs")),
    ("uml/csp", Some("feeds,nacs")),
    ("uml/smv", Some("feeds,nacs")),
    ("blocks/c", Some("feeds,nacs")),
    ("phrases/dependency", Some("feeds,nacs")),
];

struct Target {
    seconds: f64,
    bytes: f64,
    percent_decided: f64,
    /// A miss should show by how much.
    timeout: f64,
}

const RULES: Target = Target { seconds: 10.0, bytes: 1e9, percent_decided: 100.0, timeout: 20.0 };
/// The rest of the minute is for writing the tests.
const INTERACTIONS: Target =
    Target { seconds: 60.0, bytes: 2e9, percent_decided: 99.0, timeout: 57.0 };
const MAX_NAMES: usize = 3;

pub fn print(bench: &Bench) {
    let caption = format!(
        "Targets: `rules` are all decided within 10 s and 1 GB, and 99% of the interactions within \
         60 s and 2 GB. The last column counts the rules that random inputs fire in {} s.",
        bench.limit
    );
    let columns = [
        "grammar",
        "criteria",
        "time",
        "memory",
        "covered",
        "infeasible",
        "unknown",
        "decided",
        "tests",
        "random",
    ];
    table("Translators", &caption, &columns);
    for (name, interactions) in ENTRIES.into_iter().filter(|(name, _)| bench.wants(name)) {
        let path = Path::new("grammars").join(name).with_extension("rules");
        let rules = generate(bench, &path, &["--cover", "rules"], RULES.timeout).run();
        let fired = random(&path, None, bench.limit).stdout;
        let is_fired = |it: &&Goal| fired.lines().contains(it.goal.as_str());
        let by_chance = rules.suite.goals.iter().filter(is_fired).count();
        print_row((name, "rules"), &rules, &RULES, &by_chance.to_string());
        if let Some(criteria) = interactions {
            let suite = generate(bench, &path, &["--cover", criteria], INTERACTIONS.timeout).run();
            print_row((name, criteria), &suite, &INTERACTIONS, NOT_RUN);
        }
    }
}

fn print_row(
    (name, criteria): (&str, &str),
    Generated { run, suite, .. }: &Generated,
    target: &Target,
    by_chance: &str,
) {
    let [covered, infeasible, unknown] = ["covered", "infeasible", "unknown"]
        .map(|verdict| suite.goals.iter().filter(|it| it.verdict == verdict).collect_vec());
    let percent = 100.0 * (covered.len() + infeasible.len()) as f64 / suite.goals.len() as f64;
    let unknown = match unknown.len() {
        count @ 1..=MAX_NAMES => {
            format!("{count}: {}", unknown.iter().map(|it| &it.goal).join(", "))
        }
        count => count.to_string(),
    };
    row([
        name.to_owned(),
        criteria.to_owned(),
        judged(seconds(run.seconds), run.seconds <= target.seconds),
        judged(megabytes(run.bytes), run.bytes <= target.bytes),
        covered.len().to_string(),
        infeasible.len().to_string(),
        unknown,
        judged(format!("{percent:.1}%"), percent >= target.percent_decided),
        suite.tests.len().to_string(),
        by_chance.to_owned(),
    ]);
}
