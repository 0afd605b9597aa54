//! All that is known of one failure.

use std::borrow::Cow;

use itertools::Itertools;
use ruleprobe::formats::{JunitCase, JunitRemark};
use ruleprobe::graph::spell_name;
use ruleprobe::harness::{Case, Choice, Command, Failure, Fault, Trial, Verdict, excerpt};

const MOST_RULES: usize = 40;
const MOST_GOALS: usize = 5;

pub fn first(count: usize, trials: &[Trial], command: &Command) -> String {
    let failed = trials.iter().filter_map(|trial| Some((trial, trial.failure()?)));
    let block = |(trial, failure): (&Trial, &Failure)| {
        let (name, cause) = (&trial.case.name, cause(trial, failure.fault));
        format!("FAILED {name}: {cause}\n{}\n", details(trial.case, &failure.evidence, command))
    };
    failed.take(count).map(block).collect()
}

pub fn for_junit<'a>(trials: &[Trial<'a>], command: &Command) -> Vec<JunitCase<'a>> {
    let case = |trial: &Trial<'a>| {
        let remark = match &trial.verdict {
            Verdict::Failed(failure) | Verdict::Inconclusive(failure) => Some(JunitRemark {
                is_failure: trial.failure().is_some(),
                message: cause(trial, failure.fault),
                details: details(trial.case, &failure.evidence, command),
            }),
            Verdict::Passed | Verdict::Blessed { .. } => None,
        };
        JunitCase { name: &trial.case.name, time: trial.time, remark }
    };
    trials.iter().map(case).collect()
}

pub fn cause(trial: &Trial, fault: Fault) -> String {
    match fault {
        Fault::BadEnd => trial.symptom.end.to_string(),
        Fault::OtherEnd { blessed } => {
            format!("{}, where {blessed} was blessed", trial.symptom.end)
        }
        Fault::NotAsBlessed => "not the blessed output".into(),
        Fault::NotAsExpected => {
            let doubt = match trial.case.outputs {
                Choice::One => "",
                Choice::Several => ", but the rules allow several",
                Choice::Undecided => ", though the rules may allow others",
            };
            format!("not the expected output{doubt}")
        }
    }
}

pub fn details(case: &Case, evidence: &[(&str, String)], command: &Command) -> String {
    let rules = |names: &[String]| listed(names.iter().map(|it| spell_name(it)), MOST_RULES);
    let about_input = [
        ("input", excerpt(case.shown())),
        ("made by", rules(&case.generating)),
        ("rules", rules(&case.translating)),
        ("goals", listed(case.goals.iter().map(Cow::from), MOST_GOALS)),
    ];
    let repeat = ("repeat", command.line_for(&case.file));
    fields(about_input.iter().chain(evidence).chain([&repeat]))
}

/// Texts beside their headings. An empty one is left out.
fn fields<'a>(fields: impl IntoIterator<Item = &'a (&'a str, String)>) -> String {
    let mut text = String::new();
    for (heading, lines) in fields {
        // Within quotes, an indented line would change the command.
        let indent = if *heading == "repeat" { "\n" } else { "\n           " };
        if !lines.is_empty() {
            text += &format!("  {heading:9}{}\n", lines.replace('\n', indent));
        }
    }
    text
}

pub fn listed(items: impl IntoIterator<Item: std::fmt::Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(most).join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown}, and {more} more"),
    }
}
