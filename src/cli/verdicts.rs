//! A suite's verdicts, for the terminal and for the exit status.

use std::path::Path;

use itertools::Itertools;
use ruleprobe::grammar::Goal;
use ruleprobe::runs::Outputs;
use ruleprobe::search::{Forced, Verdict};
use ruleprobe::suite::{Stored, Suite};

use super::Status;
use super::output::counted;

/// With more goals, only some of those that have no test get a line.
const MAX_LINES: usize = 300;
const LINES_PER_VERDICT: usize = 20;
const WIDEST_GOAL: usize = 40;
const MAX_NAMES: usize = 10;

/// The first `given` goals need a test. For the others a proof that there is none will do, and
/// for one that must not happen nothing else will.
pub fn status(suite: &Suite, given: usize) -> Status {
    let is_settled = |(index, (goal, verdict)): (usize, &(Goal, Verdict))| match verdict {
        Verdict::Covered { .. } => !goal.must_not_happen,
        Verdict::Infeasible { .. } => index >= given || goal.must_not_happen,
        Verdict::NoneInBounds | Verdict::Unknown { .. } => false,
    };
    if suite.goals.iter().enumerate().all(is_settled) { Status::Done } else { Status::LeftOpen }
}

pub fn stale_lines(stored: &Stored) -> String {
    stored.stale.iter().map(|(name, why)| format!("{:<14}  {name}  {why}\n", "stale")).collect()
}

pub fn table(suite: &Suite, folder: &Path) -> String {
    let mut shown = suite.goals.iter().collect_vec();
    if shown.len() > MAX_LINES {
        shown.retain(|it| word(it) != "covered");
        let by_verdict = shown.into_iter().into_group_map_by(|it| word(it));
        let groups = by_verdict.into_iter().sorted_by_key(|(word, _)| *word);
        shown = groups.flat_map(|(_, goals)| goals.into_iter().take(LINES_PER_VERDICT)).collect();
    }
    let widths = shown.iter().map(|(goal, _)| goal.text.chars().count());
    let width = widths.max().unwrap_or(0).min(WIDEST_GOAL);
    let lines = shown.iter().map(|entry @ (goal, verdict)| {
        format!("{:<14}  {:<width$}  {}", word(entry), goal.text, detail(suite, verdict))
    });
    let left_out = Some(suite.goals.len() - shown.len()).filter(|&count| count > 0);
    let left_out = left_out.map(|count| format!("suite.json has the other {count} goals"));
    lines
        .chain(left_out)
        .chain(counterexamples(suite))
        .chain(endless(suite))
        .chain(diverging(suite))
        .chain([summary(suite, folder)])
        .map(|line| line + "\n")
        .collect()
}

fn word((goal, verdict): &(Goal, Verdict)) -> &'static str {
    if goal.must_not_happen && matches!(verdict, Verdict::Covered { .. }) {
        "failed"
    } else {
        verdict.word()
    }
}

fn counterexamples(suite: &Suite) -> impl Iterator<Item = String> {
    let shown = |(goal, verdict): &(Goal, Verdict)| match *verdict {
        Verdict::Covered { test, .. } if goal.must_not_happen => {
            let test = &suite.tests[test];
            Some(format!(
                "`{}` must not happen, but does on {}: {}",
                goal.text,
                test.name,
                test.input.excerpt()
            ))
        }
        _ => None,
    };
    suite.goals.iter().filter_map(shown).take(LINES_PER_VERDICT)
}

/// The smallest input for each way not to end.
fn endless(suite: &Suite) -> impl Iterator<Item = String> {
    let tests = suite.tests.iter().filter_map(|test| Some((test, test.no_end.as_ref()?)));
    let tests = tests
        .sorted_by_key(|(test, _)| test.size())
        .unique_by(|(_, it)| (&it.phase, &it.repeating));
    tests.take(MAX_NAMES).map(|(test, no_end)| format!("on {}, {no_end}", test.name))
}

fn detail(suite: &Suite, verdict: &Verdict) -> String {
    match verdict {
        Verdict::Covered { test, further, forced, smallest } => {
            let test = &suite.tests[*test];
            let parts = [
                Some(format!("{}, size {}", test.name, test.size())),
                (*smallest == Some(false)).then(|| "not proved smallest".into()),
                (*forced == Forced::No).then(|| "not forced".into()),
                (*forced == Forced::Undecided).then(|| "not proved forced".into()),
                (!further.is_empty()).then(|| format!("and {} more", further.len())),
            ];
            parts.into_iter().flatten().join(", ")
        }
        Verdict::Infeasible { reason } | Verdict::Unknown { reason } => reason.clone(),
        Verdict::NoneInBounds => "no test within the bounds".to_owned(),
    }
}

fn diverging(suite: &Suite) -> Option<String> {
    let tests =
        suite.tests.iter().filter(|test| matches!(test.outputs, Outputs::Several(_))).collect_vec();
    let names = tests.iter().take(MAX_NAMES).map(|test| &test.name).join(", ");
    let rest = if tests.len() > MAX_NAMES {
        format!(" and {} more", tests.len() - MAX_NAMES)
    } else {
        String::new()
    };
    (!tests.is_empty())
        .then(|| format!("the order of the steps changes the output of {names}{rest}"))
}

fn summary(suite: &Suite, folder: &Path) -> String {
    let verdicts = || suite.goals.iter().map(|(_, verdict)| verdict);
    let words = suite.goals.iter().map(word).sorted().dedup_with_count();
    let tally = words.map(|(count, word)| format!(", {count} {word}")).join("");
    let forced =
        verdicts().filter(|it| matches!(it, Verdict::Covered { forced: Forced::Yes, .. })).count();
    let (goals, tests) = (counted(suite.goals.len(), "goal"), counted(suite.tests.len(), "test"));
    let kept = if suite.kept > 0 { format!(", {} kept", suite.kept) } else { String::new() };
    format!("{goals}{tally}; {tests} in {}{kept}; {forced} forced", folder.display())
}
