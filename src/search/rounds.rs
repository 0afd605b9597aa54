//! Shares the time among the goals, in rounds of growing effort.

use std::sync::Arc;

use itertools::Itertools;

use super::attempt::Method;
use super::inquiry::{Finding, Inquiry, Polish};
use super::obstacles::{counted_obstacle, plain_obstacle};
use super::state::{Purpose, Search};
use super::{Findings, Settings, Strategy, Verdict};
use crate::analysis::Analysis;
use crate::budget::Resources;
use crate::grammar::{Bounds, Clause, Goal};
use crate::plan::Schemas;
use crate::rewrite::Rulebook;

const FIRST_EFFORT: u64 = 200_000;
const EFFORT_GROWTH: u64 = 4;
/// Effort stays at this round's, which bounds the memory of an attempt.
const LAST_GROWING_ROUND: u32 = 7;
/// A formula that takes more than this is unlikely to fit in memory.
const MAX_EFFORT_BY_SIZE: u64 = 400_000_000;
/// Finer facts that take more than this round offers are too many to tell anything.
const LAST_REFINING_ROUND: u32 = 3;
/// The rounds of a brief try at proving goals infeasible.
const BRIEF_ROUNDS: u32 = 2;

/// For the last round of polishing, and all of its goals together.
const POLISH_EFFORT: u64 = 16_000_000;
const SMALL_TEST: usize = 16;

fn effort_of(round: u32) -> u64 {
    FIRST_EFFORT * EFFORT_GROWTH.pow(round.min(LAST_GROWING_ROUND))
}

pub fn find_tests(book: &Rulebook, goals: &[Goal], settings: &Settings) -> Findings {
    let resources = Resources::new(settings.timeout, settings.max_memory);
    let analysis = Analysis::new(book);
    let prepared = (&analysis, &Schemas::new(&analysis));
    let mut search =
        Search::new(prepared, goals.iter(), settings.clone(), Purpose::Verdicts, &resources);
    search.run(u32::MAX);
    if !settings.smallest {
        search.polish();
    }
    let mut findings = search.findings();
    let bounded =
        findings.verdicts.iter().positions(|it| *it == Verdict::NoneInBounds).collect_vec();
    let reasons = obstacles(prepared, bounded.iter().map(|&it| &goals[it]), settings, &resources);
    for (goal, reason) in bounded.into_iter().zip(reasons) {
        findings.verdicts[goal] =
            reason.map_or(Verdict::NoneInBounds, |reason| Verdict::Infeasible { reason });
    }
    findings
}

/// For each goal, why it is infeasible, if a brief search proves that within the time.
pub fn prove_infeasible(
    book: &Rulebook,
    goals: &[Goal],
    time: std::time::Duration,
) -> Vec<Option<String>> {
    let analysis = Analysis::new(book);
    let prepared = (&analysis, &Schemas::new(&analysis));
    obstacles(prepared, goals.iter(), &Settings::default(), &Resources::new(time, None))
}

pub fn obstacles<'a>(
    prepared: (&'a Analysis<'a>, &'a Schemas),
    goals: impl Iterator<Item = &'a Goal>,
    settings: &Settings,
    resources: &Arc<Resources>,
) -> Vec<Option<String>> {
    let settings = Settings { bounds: Bounds::default(), smallest: false, ..settings.clone() };
    let mut search = Search::new(prepared, goals, settings, Purpose::Proofs, resources);
    search.run(BRIEF_ROUNDS);
    search.inquiries.iter().map(Inquiry::obstacle).collect()
}

impl Search<'_> {
    fn run(&mut self, rounds: u32) {
        for round in 0..rounds {
            for start in 0..self.estimates.len() {
                if self.is_over() {
                    return;
                }
                self.round(round, start);
            }
        }
    }

    /// Gives the tests that may be needlessly large a last turn, which is brief for small ones.
    fn polish(&mut self) {
        (self.purpose, self.wins) = (Purpose::Polish, [0; 2]);
        for round in 0.. {
            for inquiry in self.inquiries.iter_mut().filter(|it| it.polish != Polish::Needless) {
                let is_due = inquiry.best.is_some_and(|best| round <= 1 || best.size > SMALL_TEST);
                inquiry.polish = if is_due { Polish::Going } else { Polish::Needless };
            }
            let count = self.inquiries.iter().filter(|it| it.polish == Polish::Going).count();
            if count == 0 || count as u64 * effort_of(round) > POLISH_EFFORT {
                return self.inquiries.iter_mut().for_each(|it| it.polish = Polish::Needless);
            }
            for start in 0..self.estimates.len() {
                self.rule_out_small_tests(start, effort_of(round) / 4);
                if !self.open_at(start).is_empty() {
                    self.estimates[start].spares_nothing = true;
                    if round > 0 {
                        self.estimate(round, start, effort_of(round));
                    }
                    self.toward_goals(round, start, effort_of(round));
                }
            }
        }
    }

    fn round(&mut self, round: u32, start: usize) {
        let effort = effort_of(round);
        self.estimate(round, start, effort);
        self.rule_out_small_tests(start, effort);
        let (mut effort_by_size, is_bounded) = (effort, self.settings.bounds != Bounds::default());
        if self.settings.strategy == Strategy::Directed {
            self.toward_goals(round, start, effort);
            // Going through everything rarely finds what those miss, but it decides bounded goals.
            effort_by_size /= if is_bounded || self.settings.smallest { 2 } else { 16 };
        }
        let last_level =
            |&goal: &usize| self.inquiries[goal].goal.last_level(self.analysis.book.grammar);
        let by_level = self.open_at(start).into_iter().into_group_map_by(last_level);
        for (last_level, goals) in by_level.into_iter().sorted() {
            // A prefix for long runs may outgrow every effort, and so hide the tests with short ones.
            if round >= BRIEF_ROUNDS && self.settings.bounds.translate.is_none() {
                let share = effort_by_size / u64::from(round);
                for steps in 1..=round as usize {
                    self.by_size(start, goals.clone(), last_level, Some(steps), share);
                }
            }
            self.by_size(start, goals, last_level, None, effort_by_size.min(MAX_EFFORT_BY_SIZE));
        }
        if round > 0 {
            // Its effort has no end, since its memory does not grow with it.
            let further = EFFORT_GROWTH.saturating_pow(round.saturating_sub(LAST_GROWING_ROUND));
            let work = effort_by_size.saturating_mul(further) / if is_bounded { 1 } else { 2 };
            self.graph_by_graph(start, 1 << (round / 2 + 1).min(8), work);
        }
    }

    fn rule_out_small_tests(&mut self, start: usize, effort: u64) {
        let (open, graph) = (self.open_at(start), &self.analysis.book.grammar.starts[start].graph);
        let sizes = open
            .iter()
            .filter_map(|&it| self.inquiries[it].wanted(start, &self.settings)?.generate);
        let (Some(size), mut budget) = (sizes.max(), self.budget(effort)) else { return };
        self.estimates[start].raise_floor(self.analysis, graph, size, &mut budget);
        for inquiry in open {
            let Some(floor) = &self.estimates[start].floor else { return };
            let firings = self.inquiries[inquiry].goal.clauses.iter().flat_map(Clause::firings);
            if let Some(least @ 1..) = firings.map(|(rule, _)| floor.least_size(rule)).max() {
                self.record(inquiry, start, Finding::NoneUpTo(Some(least - 1)));
            }
        }
    }

    /// Readies the estimates for the open goals, and closes those that they rule out.
    fn estimate(&mut self, round: u32, start: usize, effort: u64) {
        let graph = &self.analysis.book.grammar.starts[start].graph;
        let open = self.open_at(start);
        // Most goals need no wider estimate, or are proved infeasible without one.
        let helps = round > 0 && self.wins[Method::Exploring as usize] == 0;
        let lacking = open.iter().filter(|&&it| helps && self.inquiries[it].best.is_none());
        let lacking = lacking.map(|&goal| self.inquiries[goal].goal).collect_vec();
        let mut budget = self.budget(if round == 0 { u64::MAX } else { effort });
        self.estimates[start].widen(self.analysis, graph, &lacking, &mut budget);
        if (1..=LAST_REFINING_ROUND).contains(&round) {
            let mut budget = self.budget(effort);
            self.estimates[start].refine(self.analysis, graph, &mut budget);
        }
        for inquiry in open {
            let reason = plain_obstacle(
                self.analysis,
                graph,
                &self.estimates[start],
                self.inquiries[inquiry].goal,
            );
            // The first round leaves few goals, and words better reasons for those that it proves.
            let counted = || {
                (round == 1)
                    .then(|| counted_obstacle(self.analysis.book, self.inquiries[inquiry].goal))
            };
            let reason = reason.or_else(|| counted()?);
            reason
                .into_iter()
                .for_each(|reason| self.record(inquiry, start, Finding::Infeasible(reason)));
        }
    }
}
