//! Every case of every family, beside the peers.

use crate::Bench;
use crate::families::{self, Case};
use crate::jobs::load;
use crate::markdown::{NOT_RUN, judged, megabytes, row, table};
use crate::process::Run;
use crate::solvers::{Clingo, Generate, Generated, Steps, TARGET, random};

const MAX_BYTES: f64 = 500e6;
const MAX_EXCESS: f64 = 1.25;
const SPEED_UP: f64 = 100.0;
/// ruleprobe gets this long even where the peers get less, so that a near miss has a figure.
const MIN_LIMIT: f64 = 10.0;

pub fn print(bench: &Bench) {
    let (clingo, limit) = (Clingo::find(bench), bench.limit);
    let caption = format!(
        "Targets: 1 s (options 200: 5 s), 500 MB, {MAX_EXCESS} times the smallest size, and \
         {SPEED_UP} times clingo's speed where it needs over a second. Each peer gets {limit} s. \
         A solver that fails a case is not run on the larger ones of that family ({NOT_RUN})."
    );
    let peer = format!("clingo {}", clingo.as_ref().map_or("(not found)", |it| &it.version));
    let columns =
        ["case", "time", "memory", "size / smallest", &peer, "speed-up", "breadth", "random"];
    table("Families", &caption, &columns);
    for family in families::all(bench) {
        let mut ladders = Ladders::default();
        family.cases.iter().for_each(|case| row(ladders.cells(bench, clingo.as_ref(), case)));
    }
}

/// One solver's way up the cases of a family.
#[derive(Default)]
struct Ladder {
    has_failed: bool,
}

impl Ladder {
    fn climb(&mut self, run: impl FnOnce() -> Run) -> Option<Run> {
        let run = (!self.has_failed).then(run)?;
        self.has_failed = !run.succeeded;
        Some(run)
    }
}

#[derive(Default)]
struct Ladders {
    directed: Ladder,
    clingo: Ladder,
    breadth: Ladder,
    random: Ladder,
}

impl Ladders {
    fn cells(&mut self, bench: &Bench, clingo: Option<&Clingo>, case: &Case) -> Vec<String> {
        let (grammar, limit) = (&case.grammar, bench.limit);
        let mut found = None;
        let ours = self.directed.climb(|| {
            let Generated { run, suite, .. } =
                Generate::target(bench, grammar, &[], limit.max(MIN_LIMIT)).run();
            found = suite.target();
            run
        });
        let theirs = (clingo.zip(clingo_bounds(case, found)))
            .and_then(|(clingo, steps)| self.clingo.climb(|| clingo.run(grammar, steps, limit)));
        // These two share the time, on a thread each. No target rests on them.
        let breadth = Generate::target(bench, grammar, &["--strategy", "breadth"], limit);
        let (breadth, random) = rayon::join(
            || self.breadth.climb(|| breadth.threads(1).run().run),
            || self.random.climb(|| random(grammar, Some(TARGET), limit)),
        );
        let time = |run: &Option<Run>| run.as_ref().map_or(NOT_RUN.to_owned(), Run::time);
        let max_seconds = if case.name == "options 200" { 5.0 } else { 1.0 };
        let in_time = ours.as_ref().is_some_and(|it| it.succeeded && it.seconds <= max_seconds);
        let memory = ours.as_ref().map(|it| judged(megabytes(it.bytes), it.bytes <= MAX_BYTES));
        let size = found.map(|Steps { generating, .. }| {
            let is_small = generating as f64 <= MAX_EXCESS * case.smallest as f64;
            judged(format!("{generating} / {}", case.smallest), is_small)
        });
        let speed_up = ours.as_ref().zip(theirs.as_ref()).and_then(speed_up);
        let [memory, size, speed_up] =
            [memory, size, speed_up].map(|cell| cell.unwrap_or(NOT_RUN.to_owned()));
        let (name, ours) = (case.name.clone(), judged(time(&ours), in_time));
        vec![name, ours, memory, size, time(&theirs), speed_up, time(&breadth), time(&random)]
    }
}

/// Where the family does not tell the translating steps, a smallest test of ruleprobe's does.
fn clingo_bounds(case: &Case, found: Option<Steps>) -> Option<Steps> {
    let told = case.translating.map(|translating| Steps { generating: case.smallest, translating });
    // The baseline knows no ordered phases.
    let is_understood = load(&case.grammar).levels.iter().all(|level| !level.ordered);
    told.or(found.filter(|steps| steps.generating == case.smallest)).filter(|_| is_understood)
}

fn speed_up((ours, theirs): (&Run, &Run)) -> Option<String> {
    let ratio = theirs.seconds / ours.seconds;
    match (ours.succeeded, theirs.succeeded) {
        (true, true) => {
            Some(judged(format!("{ratio:.0}"), theirs.seconds <= 1.0 || ratio >= SPEED_UP))
        }
        // A lower bound below the target is marked too: it does not show the target met.
        (true, false) if theirs.timed_out => {
            Some(judged(format!("> {ratio:.0}"), ratio >= SPEED_UP))
        }
        _ => None,
    }
}
