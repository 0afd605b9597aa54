//! All that a search knows, and how findings add to it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::estimates::Estimates;
use super::inquiry::{Best, Finding, Inquiry, Turn};

use super::pack::Pack;
use super::prepared::Prepared;
use super::refuting::Induction;
use super::subject::Subject;
use super::{Run, Settings};
use crate::analysis::{Analysis, Basics};
use crate::budget::{Budget, Resources};
use crate::explore::Library;
use crate::graph::BitSet;
use crate::rewrite::Trace;

pub struct Search<'a> {
    pub subject: &'a Subject<'a>,
    pub basics: &'a Basics<'a>,
    pub analysis: &'a Analysis<'a>,
    pub settings: Settings,
    pub purpose: Purpose,
    /// By goal of the subject.
    pub inquiries: Vec<Inquiry<'a>>,
    /// By start graph.
    pub estimates: Vec<Estimates>,
    pub libraries: Vec<Library>,
    pub inductions: Vec<Induction>,
    /// How many goals each [`Method`](super::attempt::Method) has decided lately.
    pub wins: [u64; 2],
    pub resources: Arc<Resources>,

    pub runs: Vec<Run>,
    /// By clause.
    pub smallest_runs: Vec<Option<Best>>,
    pub pack: Pack<'a>,
    last_report: Instant,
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
        subject: &'a Subject<'a>,
        settings: Settings,
        purpose: Purpose,
        resources: &Arc<Resources>,
        packing: [Budget; 2],
    ) -> Search<'a> {
        let Prepared { basics, analysis, .. } = subject.prepared;
        let starts = &basics.book.grammar.starts;
        let debts = starts.iter().map(|start| basics.closing.debt_of(basics.book, &start.graph));
        let least_sizes = debts.map(Option::unwrap_or_default).collect_vec();
        let inquiry =
            |(number, goal)| Inquiry::new(goal, number < subject.asked.len(), &least_sizes);
        Search {
            subject,
            basics,
            analysis,
            pack: Pack::new(subject, &settings, packing),
            settings,
            purpose,
            inquiries: subject.goals().enumerate().map(inquiry).collect(),
            estimates: starts.iter().map(|_| Estimates::default()).collect(),
            libraries: starts.iter().map(|_| Library::default()).collect(),
            inductions: starts.iter().map(|_| Induction::default()).collect(),
            wins: [0; 2],
            resources: Arc::clone(resources),

            runs: Vec::new(),
            smallest_runs: vec![None; subject.lookout.set.clauses.len()],
            last_report: Instant::now(),
        }
    }

    pub fn asked(&self) -> &[Inquiry<'a>] {
        &self.inquiries[..self.subject.asked.len()]
    }

    pub fn budget(&self, work: u64) -> Budget {
        Budget::new(work, &self.resources)
    }

    pub fn is_over(&self) -> bool {
        let open = self.asked().iter().filter(|inquiry| inquiry.is_open(&self.settings)).count();
        if self.purpose == Purpose::Verdicts {
            self.settings.progress.report(self.asked().len() - open);
        }
        open == 0 || self.resources.are_used_up()
    }

    /// Counting takes a pass over all goals.
    pub fn report_progress_now_and_then(&mut self) {
        if self.last_report.elapsed() > Duration::from_millis(250) {
            self.is_over();
            self.last_report = Instant::now();
        }
    }

    pub fn due_at(&self, start: usize) -> Vec<usize> {
        let mut goals = self.open_at(start);
        goals.retain(|&goal| self.inquiries[goal].turn == Turn::Due);
        goals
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
                let (book, goal) = (self.basics.book, self.inquiries[inquiry].goal);
                if Best::of(self.runs.len(), &trace, book)
                    .beats(self.inquiries[inquiry].best, &self.settings)
                {
                    let run = Run::finish(book, trace, goal, self.settings.max_run_steps);
                    let lookout = &self.subject.lookout;
                    let met =
                        lookout.replay(&run.trace, |_| true).expect("the solver's test is legal");
                    assert!(
                        lookout.set.clauses_of(inquiry).all(|it| met.contains(it)),
                        "the solver's test meets its goal"
                    );
                    self.credit(run, &met);
                }
            }
        }
    }

    /// Gives a run to each clause and goal that it meets, and that has no better one.
    pub fn credit(&mut self, run: Run, met: &BitSet) {
        let own = Best::of(self.runs.len(), &run.trace, self.basics.book);
        let improve = |best: &mut Option<Best>| {
            if own.beats(*best, &self.settings) {
                *best = Some(own);
            }
        };
        met.iter().for_each(|clause| improve(&mut self.smallest_runs[clause]));
        for goal in self.subject.lookout.set.met_by(met) {
            debug_assert!(
                self.inquiries[goal].starts[run.trace.start].obstacle.is_none(),
                "no test meets a goal that is infeasible"
            );
            improve(&mut self.inquiries[goal].best);
        }
        self.runs.push(run);
    }
}
