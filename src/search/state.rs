//! All that a search knows, and how findings add to it.

use std::sync::Arc;

use itertools::Itertools;

use super::estimates::Estimates;
use super::inquiry::{Best, Finding, Inquiry};
use super::{Findings, Run, Settings, Verdict};
use crate::analysis::Analysis;
use crate::budget::{Budget, Resources};
use crate::explore::Library;
use crate::grammar::Goal;
use crate::plan::Schemas;
use crate::rewrite::{Replay, Trace};

pub struct Search<'a> {
    pub analysis: &'a Analysis<'a>,
    pub schemas: &'a Schemas,
    pub settings: Settings,
    pub purpose: Purpose,
    pub inquiries: Vec<Inquiry<'a>>,
    /// By start graph.
    pub estimates: Vec<Estimates>,
    pub libraries: Vec<Library>,
    /// How many goals each [`Method`](super::attempt::Method) has decided lately.
    pub wins: [u64; 2],
    resources: Arc<Resources>,
    runs: Vec<Run>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Verdicts,
    /// Only that a goal is infeasible is of use.
    Proofs,
    /// Only smaller tests are.
    Polish,
}

impl<'a> Search<'a> {
    pub fn new(
        (analysis, schemas): (&'a Analysis<'a>, &'a Schemas),
        goals: impl Iterator<Item = &'a Goal>,
        settings: Settings,
        purpose: Purpose,
        resources: &Arc<Resources>,
    ) -> Search<'a> {
        let starts = &analysis.book.grammar.starts;
        let debts =
            starts.iter().map(|start| analysis.closing.debt_of(analysis.book, &start.graph));
        let least_sizes = debts.map(Option::unwrap_or_default).collect_vec();
        Search {
            analysis,
            schemas,
            settings,
            purpose,
            inquiries: goals.map(|goal| Inquiry::new(goal, &least_sizes)).collect(),
            estimates: starts.iter().map(|_| Estimates::default()).collect(),
            libraries: starts.iter().map(|_| Library::default()).collect(),
            resources: Arc::clone(resources),
            runs: Vec::new(),
            wins: [0; 2],
        }
    }

    pub fn budget(&self, work: u64) -> Budget {
        Budget::new(work, &self.resources)
    }

    pub fn is_over(&self) -> bool {
        let open = self.inquiries.iter().filter(|inquiry| inquiry.is_open(&self.settings)).count();
        if self.purpose == Purpose::Verdicts {
            self.settings.progress.report(self.inquiries.len() - open);
        }
        open == 0 || self.resources.are_used_up()
    }

    pub fn open_at(&self, start: usize) -> Vec<usize> {
        self.inquiries.iter().positions(|it| it.wanted(start, &self.settings).is_some()).collect()
    }

    pub fn best_of(&self, inquiry: usize) -> Option<&Trace> {
        Some(&self.runs[self.inquiries[inquiry].best?.run].trace)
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

    pub fn findings(self) -> Findings {
        // For each run that a goal names, the steps that its goals need.
        let mut needed = indexmap::IndexMap::<usize, usize>::new();
        let mut verdict = |inquiry: &Inquiry| match (inquiry.best, inquiry.obstacle()) {
            (Some(best), _) => {
                let entry = needed.entry(best.run);
                let (test, steps) = (entry.index(), entry.or_default());
                *steps = (best.size + best.met_after).max(*steps);
                let smallest = self.settings.smallest.then(|| !inquiry.is_open(&self.settings));
                Verdict::Covered {
                    test,
                    smallest,
                    forced: super::Forced::Undecided,
                    further: Vec::new(),
                }
            }
            (None, Some(reason)) => Verdict::Infeasible { reason },
            (None, None) if inquiry.is_open(&self.settings) => {
                Verdict::Unknown { reason: "the time ran out".to_owned() }
            }
            (None, None) => Verdict::NoneInBounds,
        };
        let verdicts = self.inquiries.iter().map(&mut verdict).collect();
        let test = |(run, steps): (usize, usize)| {
            let mut run = self.runs[run].clone();
            run.trace.steps.truncate(if run.has_ended { usize::MAX } else { steps });
            run
        };
        Findings {
            verdicts,
            tests: needed.into_iter().map(test).collect(),
            is_out_of_memory: self.resources.is_out_of_memory(),
        }
    }
}
