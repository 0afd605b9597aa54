//! Makes one suite of several, such as the shards of one job.

use std::path::PathBuf;

use itertools::Itertools;

use super::manifest::GoalEntry;
use super::{Provenance, Shard, Stored, Suite};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::grammar::{Bounds, Grammar};
use crate::language::parse_goal;
use crate::rewrite::Rulebook;
use crate::search::{Settings, Verdict, choose_tests};

impl Suite {
    /// Every test is replayed, and those that no goal needs are dropped.
    pub fn merge(grammar: &Grammar, folders: &[PathBuf]) -> Result<Suite> {
        let mut suites: Vec<_> =
            folders.iter().map(|it| Stored::read(it, grammar)).try_collect()?;
        let made_with = common_provenance(grammar, folders, &suites)?;
        suites.sort_by_key(|suite| suite.made_with.shard.map(|shard| shard.number));
        let entries = in_order(&suites);
        let goals: Vec<_> =
            entries.iter().map(|same| parse_goal(&same[0].goal, grammar)).try_collect()?;
        let settings = Settings {
            bounds: Bounds { generate: made_with.max_generate, translate: made_with.max_translate },
            smallest: made_with.smallest,
            only_forced: made_with.forced,
            tests_per_goal: made_with.per_goal.unwrap_or(1).max(1),
            ..Settings::default()
        };
        let runs = suites.iter().flat_map(|suite| &suite.tests).map(|(_, run)| run.clone());
        let book = Rulebook::new(grammar);
        let mut findings = choose_tests(&book, &goals, runs.collect(), &settings);
        for (verdict, same) in findings.verdicts.iter_mut().zip(&entries) {
            carry_over(verdict, same);
        }
        Ok(Suite::of(&book, goals, findings, Stored::default(), made_with))
    }
}

/// Proofs carry over unchecked, so they must be about the same rules and bounds.
fn common_provenance(
    grammar: &Grammar,
    folders: &[PathBuf],
    suites: &[Stored],
) -> Result<Provenance> {
    let whole = |suite: &Stored| Provenance { shard: None, ..suite.made_with.clone() };
    let common = suites.first().map(whole).unwrap_or_default();
    for (folder, suite) in folders.iter().zip(suites) {
        let fault = match suite.stale.first() {
            _ if suite.made_with.grammar != Provenance::digest(grammar) => {
                "it was made from other rules".to_owned()
            }
            _ if whole(suite) != common => {
                format!("it was made with other flags than {}", folders[0].display())
            }
            Some((name, why)) => format!("{name} does not replay: {why}"),
            None => continue,
        };
        return Err(Error::io("merge", folder, fault));
    }
    let shards = suites.iter().filter_map(|suite| suite.made_with.shard).collect_vec();
    let mut wanted = shards
        .iter()
        .flat_map(|&Shard { of, .. }| (1..=of).map(move |number| Shard { number, of }));
    match wanted.find(|shard| !shards.contains(shard)) {
        Some(Shard { number, of }) => {
            Err(Diagnostic::unplaced(format!("shard {number}/{of} is missing")).into())
        }
        None => Ok(common),
    }
}

/// What each suite says of each goal. Shards take turns, as they did when the goals were dealt.
fn in_order(suites: &[Stored]) -> Vec<Vec<&GoalEntry>> {
    let numbered = suites.iter().flat_map(|suite| {
        let turn = move |nth: usize| suite.made_with.shard.map(|_| nth);
        suite.goals.iter().enumerate().map(move |(nth, entry)| (turn(nth), entry))
    });
    let mut by_goal = indexmap::IndexMap::<&str, Vec<_>>::new();
    for (_, entry) in numbered.sorted_by_key(|&(turn, _)| turn) {
        by_goal.entry(&entry.goal).or_default().push(entry);
    }
    by_goal.into_values().collect()
}

fn carry_over(verdict: &mut Verdict, entries: &[&GoalEntry]) {
    let with = |word: &str| entries.iter().find(|entry| entry.verdict == word);
    let reason = |entry: &&GoalEntry| entry.reason.clone().unwrap_or_default();
    if let Verdict::Covered { smallest, .. } = verdict {
        *smallest = smallest.map(|_| entries.iter().any(|entry| entry.smallest == Some(true)));
    } else if let Some(entry) = with("infeasible") {
        *verdict = Verdict::Infeasible { reason: reason(entry) };
    } else if with("none-in-bounds").is_some() {
        *verdict = Verdict::NoneInBounds;
    } else {
        let reason = with("unknown").map_or("none of the suites' tests meets it".into(), reason);
        *verdict = Verdict::Unknown { reason };
    }
}
