//! What the results have in common, in a few lines however many tests fail.

use indexmap::IndexMap;
use itertools::Itertools;
use ruleprobe::graph::spell_name;
use ruleprobe::harness::{End, Standard, Suspect, Trial, Verdict, suspects};

use super::failures::{cause, listed};
use crate::cli::output::counted;

const MOST_NAMES: usize = 12;
/// Of single rules, and again of pairs.
const MOST_SUSPECTS: usize = 4;

pub fn of(trials: &[Trial], standard: &Standard) -> String {
    [ranking(trials), remarks(trials, standard), totals(trials, standard)].concat()
}

pub fn names<'a>(trials: impl IntoIterator<Item = &'a Trial<'a>>) -> String {
    listed(trials.into_iter().map(|trial| &trial.case.name), MOST_NAMES)
}

fn ranking(trials: &[Trial]) -> String {
    let mut seen = [0; 2];
    let best = suspects(trials).into_iter().filter(|suspect| {
        let seen = &mut seen[suspect.rules.len() - 1];
        *seen += 1;
        *seen <= MOST_SUSPECTS
    });
    let row = |Suspect { rules, failing, passing, score }| {
        let rules = rules.into_iter().map(spell_name).join(" and ");
        format!("{score:5.2}  {failing:7}  {passing:7}  {rules}\n")
    };
    match best.map(row).collect::<String>() {
        rows if rows.is_empty() => rows,
        rows => format!("score  failing  passing  suspect rules\n{rows}\n"),
    }
}

/// A line for each thing that some tests have to say, with their names.
fn remarks(trials: &[Trial], standard: &Standard) -> String {
    let lack = match standard {
        Standard::Expected => "judged by status alone, with no expected output",
        _ => "judged by status alone, with no record until --bless",
    };
    let mut groups: IndexMap<String, Vec<&Trial>> = IndexMap::new();
    for trial in trials {
        let remark = match &trial.verdict {
            Verdict::Failed(failure) => format!("failed ({})", cause(trial, failure.fault)),
            Verdict::Inconclusive(failure) => {
                format!("inconclusive ({})", cause(trial, failure.fault))
            }
            Verdict::Blessed { .. } if trial.symptom.end != End::SUCCESS => {
                format!("blessed with {}", trial.symptom.end)
            }
            Verdict::Blessed { .. } | Verdict::Passed => continue,
        };
        groups.entry(remark).or_default().push(trial);
    }
    groups.insert(lack.into(), trials.iter().filter(|trial| trial.lacks_reference).collect());
    groups.retain(|_, group| !group.is_empty());
    let line =
        |(remark, group): (String, Vec<_>)| format!("{} {remark}: {}\n", group.len(), names(group));
    groups.into_iter().map(line).collect()
}

fn totals(trials: &[Trial], standard: &Standard) -> String {
    let word = |trial: &Trial| match trial.verdict {
        Verdict::Passed => "passed",
        Verdict::Blessed { is_changed: true } => "blessed",
        Verdict::Blessed { is_changed: false } => "unchanged",
        Verdict::Inconclusive(_) => "inconclusive",
        Verdict::Failed(_) => "failed",
    };
    let counts = trials.iter().counts_by(word);
    let parts = ["passed", "blessed", "unchanged", "inconclusive", "failed"]
        .into_iter()
        .filter_map(|word| Some(format!(", {} {word}", counts.get(word)?)));
    let against = match standard {
        Standard::Expected => "; compared with the expected outputs",
        Standard::Blessed(_) => "; compared with the blessed records",
        Standard::Status | Standard::Blessing(_) => "",
    };
    format!("{}{}{against}\n", counted(trials.len(), "test"), String::from_iter(parts))
}
