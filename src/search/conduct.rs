//! The stages of a whole search, and the time that each gets.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::inquiry::Inquiry;
use super::prepared::Prepared;
use super::rounds::BRIEF_ROUNDS;
use super::state::{Purpose, Search};
use super::subject::Subject;
use super::{Findings, Run, Settings, Verdict};

use crate::budget::{Budget, Resources};
use crate::grammar::{Bounds, Goal};

use crate::rewrite::Rulebook;

/// The search leaves this share of the time for packing, and at most so much.
const TIME_TO_PACK: (u32, Duration) = (10, Duration::from_secs(6));
const TIME_TO_REPORT_A_GOAL: Duration = Duration::from_micros(4);
/// Past the time limit, for telling what the last tests force.
const GRACE: Duration = Duration::from_millis(300);

/// `kept` are tests that exist already. They stay, and only the other goals are searched.
pub fn find_tests(
    book: &Rulebook,
    goals: &[Goal],
    kept: Vec<Run>,
    settings: &Settings,
) -> Findings {
    let time = settings.timeout.saturating_sub(TIME_TO_REPORT_A_GOAL * goals.len() as u32);
    let reserve = (time / TIME_TO_PACK.0).min(TIME_TO_PACK.1);
    let searching = time - if goals.len() > 1 { reserve } else { Duration::ZERO };
    let resources = Resources::until(&settings.stop, searching, settings.max_memory);
    let packing = time_to_pack(time, settings);
    Prepared::with(book, |prepared| search(prepared, goals, kept, settings, (&resources, packing)))
}

fn search(
    prepared: &Prepared,
    goals: &[Goal],
    kept: Vec<Run>,
    settings: &Settings,
    (resources, packing): (&Arc<Resources>, [Budget; 2]),
) -> Findings {
    let subject = Subject::new(prepared, goals.iter().collect(), settings.bounds);
    let mut search = Search::new(&subject, settings.clone(), Purpose::Verdicts, resources, packing);
    let count = kept.len();
    search.keep(kept);
    search.run(u32::MAX);
    search.polish();
    search.pack_all();
    let mut findings = search.findings(count);
    let bounded =
        findings.verdicts.iter().positions(|it| *it == Verdict::NoneInBounds).collect_vec();
    let reasons =
        obstacles(prepared, bounded.iter().map(|&it| &goals[it]).collect(), settings, resources);
    for (goal, reason) in bounded.into_iter().zip(reasons) {
        findings.verdicts[goal] =
            reason.map_or(Verdict::NoneInBounds, |reason| Verdict::Infeasible { reason });
    }
    findings
}

/// Shares these tests out among the goals and drops those that none needs. It searches for no more.
pub fn choose_tests(
    book: &Rulebook,
    goals: &[Goal],
    runs: Vec<Run>,
    settings: &Settings,
) -> Findings {
    Prepared::with(book, |prepared| {
        let subject = Subject::new(prepared, goals.iter().collect(), settings.bounds);
        let packing = time_to_pack(Duration::MAX, settings);
        let mut search =
            Search::new(&subject, settings.clone(), Purpose::Verdicts, &Arc::default(), packing);
        search.keep(runs);
        search.findings(0)
    })
}

/// For each goal, why it is infeasible, if a brief search proves that within the time.
pub fn prove_infeasible(book: &Rulebook, goals: &[Goal], time: Duration) -> Vec<Option<String>> {
    let resources = Resources::new(time, None);
    Prepared::with(book, |it| {
        obstacles(it, goals.iter().collect(), &Settings::default(), &resources)
    })
}

fn obstacles<'a>(
    prepared: &'a Prepared<'a>,
    goals: Vec<&'a Goal>,
    settings: &Settings,
    resources: &Arc<Resources>,
) -> Vec<Option<String>> {
    let settings = Settings { bounds: Bounds::default(), smallest: false, ..settings.clone() };
    let subject = Subject::new(prepared, goals, settings.bounds);
    let packing = time_to_pack(Duration::ZERO, &settings);
    let mut search = Search::new(&subject, settings, Purpose::Proofs, resources, packing);
    search.run(BRIEF_ROUNDS);
    search.asked().iter().map(Inquiry::obstacle).collect()
}

fn time_to_pack(time: Duration, settings: &Settings) -> [Budget; 2] {
    [time, time.saturating_add(GRACE)]
        .map(|time| Budget::new(0, &Resources::until(&settings.stop, time, None)))
}
