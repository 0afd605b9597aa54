//! Shares the time among the goals.
//!
//! Attempts run in parallel in batches of a fixed size, and their findings are recorded in the
//! order of the goals. So the result does not depend on the number of threads.

use std::time::Instant;

use itertools::Itertools;
use rayon::prelude::*;

use super::directed::Attempt;
use super::estimates::Estimates;
use super::inquiry::{Best, Finding, Inquiry, Knowledge};
use super::obstacles::plain_obstacle;
use super::{Run, Settings, Strategy};
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::explore::{Library, Trail};
use crate::grammar::{Bounds, Goal};
use crate::plan::Schemas;
use crate::rewrite::{Replay, Rulebook};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// `test` is an index. `smallest` says whether none is smaller, if that was asked.
    Covered {
        test: usize,
        smallest: Option<bool>,
    },
    Infeasible {
        reason: String,
    },
    NoneInBounds,
    Unknown,
}

pub struct Findings {
    /// By goal.
    pub verdicts: Vec<Verdict>,
    /// In the order of the first goal that each covers.
    pub tests: Vec<Run>,
}

const BATCH: usize = 8;
const FIRST_EFFORT: u64 = 200_000;
const EFFORT_GROWTH: u64 = 4;
/// Effort stays at this round's, which bounds the memory of an attempt.
const LAST_GROWING_ROUND: u32 = 7;
/// The rounds of a brief try at proving goals infeasible.
const BRIEF_ROUNDS: u32 = 2;

pub fn find_tests(book: &Rulebook, goals: &[Goal], settings: &Settings) -> Findings {
    let analysis = Analysis::new(book);
    let schemas = Schemas::new(&analysis);
    let deadline = Instant::now().checked_add(settings.timeout);
    let mut search = Search::new(&analysis, &schemas, goals.iter(), settings.clone(), deadline);
    search.run(u32::MAX);
    let mut findings = search.findings();
    let bounded =
        findings.verdicts.iter().positions(|it| *it == Verdict::NoneInBounds).collect_vec();
    let reasons =
        obstacles(&analysis, &schemas, bounded.iter().map(|&it| &goals[it]), settings, deadline);
    for (goal, reason) in bounded.into_iter().zip(reasons) {
        findings.verdicts[goal] =
            reason.map_or(Verdict::NoneInBounds, |reason| Verdict::Infeasible { reason });
    }
    findings
}

/// For each goal, why it is infeasible, if a brief search proves that.
pub fn obstacles<'a>(
    analysis: &'a Analysis<'a>,
    schemas: &'a Schemas,
    goals: impl Iterator<Item = &'a Goal>,
    settings: &Settings,
    deadline: Option<Instant>,
) -> Vec<Option<String>> {
    let settings = Settings { bounds: Bounds::default(), smallest: false, ..settings.clone() };
    let mut search = Search::new(analysis, schemas, goals, settings, deadline);
    search.wants_proofs = true;
    search.run(BRIEF_ROUNDS);
    search.inquiries.iter().map(Inquiry::obstacle).collect()
}

pub struct Search<'a> {
    pub analysis: &'a Analysis<'a>,
    schemas: &'a Schemas,
    pub settings: Settings,
    deadline: Option<Instant>,
    pub inquiries: Vec<Inquiry<'a>>,
    /// By start graph.
    estimates: Vec<Estimates>,
    libraries: Vec<Library>,
    runs: Vec<Run>,
    wants_proofs: bool,
}

impl<'a> Search<'a> {
    fn new(
        analysis: &'a Analysis<'a>,
        schemas: &'a Schemas,
        goals: impl Iterator<Item = &'a Goal>,
        settings: Settings,
        deadline: Option<Instant>,
    ) -> Search<'a> {
        let starts = &analysis.book.grammar.starts;
        let debts =
            starts.iter().map(|start| analysis.closing.debt_of(analysis.book, &start.graph));
        let known = debts
            .map(|debt| Knowledge { least_size: debt.unwrap_or(0), obstacle: None })
            .collect_vec();
        let inquiries = goals
            .map(|goal| Inquiry {
                goal,
                best: None,
                starts: known.clone(),
                trails: starts.iter().map(|_| Trail::default()).collect(),
            })
            .collect();
        let estimates = starts.iter().map(|_| Estimates::default()).collect();
        Search {
            analysis,
            schemas,
            settings,
            deadline,
            inquiries,
            estimates,
            libraries: starts.iter().map(|_| Library::default()).collect(),
            runs: Vec::new(),
            wants_proofs: false,
        }
    }

    pub fn budget(&self, work: u64) -> Budget {
        Budget::new(work, self.deadline)
    }

    fn is_over(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || !self.inquiries.iter().any(|inquiry| inquiry.is_open(&self.settings))
    }

    fn open_at(&self, start: usize) -> Vec<usize> {
        self.inquiries.iter().positions(|it| it.wanted(start, &self.settings).is_some()).collect()
    }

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

    fn round(&mut self, round: u32, start: usize) {
        let effort = FIRST_EFFORT * EFFORT_GROWTH.pow(round.min(LAST_GROWING_ROUND));
        self.estimate(round, start, effort);
        let mut effort_by_size = effort;
        if self.settings.strategy == Strategy::Directed {
            self.toward_goals(round, start, effort);
            // A complete prefix rarely finds what plans miss, but it alone decides every bounded goal.
            let is_bounded = self.settings.bounds != Bounds::default() || self.settings.smallest;
            effort_by_size /= if is_bounded { 2 } else { 16 };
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
            self.by_size(start, goals, last_level, None, effort_by_size);
        }
    }

    /// Readies the estimates for the open goals, and closes those that they rule out.
    fn estimate(&mut self, round: u32, start: usize, effort: u64) {
        let graph = &self.analysis.book.grammar.starts[start].graph;
        let open = self.open_at(start);
        // Most goals need no wider estimate, or are proved infeasible without one.
        let lacking = open.iter().filter(|&&it| round > 0 && self.inquiries[it].best.is_none());
        let lacking = lacking.map(|&goal| self.inquiries[goal].goal).collect_vec();
        let mut budget = self.budget(if round == 0 { u64::MAX } else { 4 * effort });
        self.estimates[start].widen(self.analysis, graph, &lacking, &mut budget);
        if round > 0 {
            let mut budget = self.budget(effort);
            self.estimates[start].refine(self.analysis, graph, &mut budget);
        }
        for inquiry in open {
            let obstacle =
                |facts| plain_obstacle(self.analysis, graph, facts, self.inquiries[inquiry].goal);
            let reason = self.estimates[start].bounding_facts().find_map(obstacle);
            reason
                .into_iter()
                .for_each(|reason| self.record(inquiry, start, Finding::Infeasible(reason)));
        }
    }

    fn toward_goals(&mut self, round: u32, start: usize, effort: u64) {
        let mut waiting = self.open_at(start).into_iter();
        while !self.is_over() {
            let with_bounds =
                |it: usize| Some((it, self.inquiries[it].wanted(start, &self.settings)?));
            let batch = waiting.by_ref().filter_map(with_bounds).take(BATCH).collect_vec();
            if batch.is_empty() {
                return;
            }
            let take_trail = |it: usize| std::mem::take(&mut self.inquiries[it].trails[start]);
            let trails = batch.iter().map(|&(inquiry, _)| inquiry).map(take_trail).collect_vec();
            let attempt = |((inquiry, bounds), mut trail): ((usize, Bounds), Trail)| {
                let (analysis, schemas, goal) =
                    (self.analysis, self.schemas, self.inquiries[inquiry].goal);
                let (estimate, library) =
                    (self.estimates[start].for_goal(goal)?, &self.libraries[start]);
                let seed = FxBuildHasher.hash_one((self.settings.seed, round, inquiry as u64));
                let attempt = Attempt {
                    analysis,
                    schemas,
                    start,
                    estimate,
                    library,
                    goal,
                    bounds,
                    seed,
                    wants_proof: self.wants_proofs,
                };
                Some((inquiry, attempt.run(round, &mut trail, &self.budget(effort)), trail))
            };
            let results: Vec<_> =
                batch.into_par_iter().zip(trails).with_max_len(1).filter_map(attempt).collect();
            for (inquiry, (finding, discoveries), trail) in results {
                self.inquiries[inquiry].trails[start] = trail;
                self.libraries[start].merge(discoveries);
                finding.into_iter().for_each(|finding| self.record(inquiry, start, finding));
            }
        }
    }

    pub fn record(&mut self, inquiry: usize, start: usize, finding: Finding) {
        let knowledge = &mut self.inquiries[inquiry].starts[start];
        match finding {
            Finding::Infeasible(reason) => knowledge.obstacle = Some(reason),
            Finding::NoneUpTo(size) => {
                let least = size.map_or(usize::MAX, |size| size.saturating_add(1));
                knowledge.least_size = knowledge.least_size.max(least);
            }
            Finding::Test(trace) => {
                let (book, goal) = (self.analysis.book, self.inquiries[inquiry].goal);
                if self.inquiries[inquiry].best.is_none_or(|best| trace.size(book) < best.size) {
                    self.credit(
                        Run::finish(book, trace, goal, self.settings.max_run_steps),
                        inquiry,
                    );
                }
            }
        }
    }

    /// Replays a run, and gives it to each goal that it meets and that can use it.
    fn credit(&mut self, run: Run, owner: usize) {
        let (book, settings) = (self.analysis.book, &self.settings);
        let size = run.trace.size(book);
        let can_use = |&(index, inquiry): &(usize, &Inquiry)| match inquiry.best {
            Some(best) => size < best.size && (settings.smallest || index == owner),
            None => inquiry.starts[run.trace.start].obstacle.is_none(),
        };
        let takers =
            self.inquiries.iter().enumerate().filter(can_use).map(|(index, _)| index).collect_vec();
        let goals = takers.iter().map(|&index| self.inquiries[index].goal);
        let replay = Replay::of(book, &run.trace, goals).expect("the solver's test is legal");
        for index in takers {
            let inquiry = &mut self.inquiries[index];
            let met = replay.meets_within(inquiry.goal, settings.bounds);
            assert!(met.is_some() || index != owner, "the solver's test meets its goal");
            if let Some(met_after) = met {
                inquiry.best = Some(Best { run: self.runs.len(), size, met_after });
            }
        }
        self.runs.push(run);
    }

    fn findings(self) -> Findings {
        // For each run that a goal names, the steps that its goals need.
        let mut needed = indexmap::IndexMap::<usize, usize>::new();
        let mut verdict = |inquiry: &Inquiry| match (inquiry.best, inquiry.obstacle()) {
            (Some(best), _) => {
                let entry = needed.entry(best.run);
                let (test, steps) = (entry.index(), entry.or_default());
                *steps = (best.size + best.met_after).max(*steps);
                let smallest = self.settings.smallest.then(|| !inquiry.is_open(&self.settings));
                Verdict::Covered { test, smallest }
            }
            (None, Some(reason)) => Verdict::Infeasible { reason },
            (None, None) if inquiry.is_open(&self.settings) => Verdict::Unknown,
            (None, None) => Verdict::NoneInBounds,
        };
        let verdicts = self.inquiries.iter().map(&mut verdict).collect();
        let test = |(run, steps): (usize, usize)| {
            let mut run = self.runs[run].clone();
            run.trace.steps.truncate(if run.has_ended { usize::MAX } else { steps });
            run
        };
        Findings { verdicts, tests: needed.into_iter().map(test).collect() }
    }
}
