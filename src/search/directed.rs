//! One attempt at a goal, in nets that grow from plans.

use super::inquiry::Finding;
use super::obstacles::searched_obstacle;
use crate::analysis::{Analysis, Estimate};
use crate::budget::Budget;
use crate::grammar::{Bounds, Goal};
use crate::plan::{Outcome, Problem, Schemas, Style, plan};
use crate::rewrite::{Replay, Trace};
use crate::solve::complete;

const STYLES: [Style; 4] = [
    Style { greed_percent: 120, reuse_percent: 100, patience: usize::MAX },
    Style { greed_percent: 200, reuse_percent: 50, patience: 3 },
    Style { greed_percent: 150, reuse_percent: 150, patience: usize::MAX },
    Style { greed_percent: 100, reuse_percent: 0, patience: 1 },
];

/// What it may take to complete a sketch that is merely unfinished, for each of its steps.
const WORK_PER_SKETCHED_STEP: u64 = 3000;

pub struct Attempt<'a> {
    pub analysis: &'a Analysis<'a>,
    pub schemas: &'a Schemas,
    pub start: usize,
    pub estimate: &'a Estimate,
    pub goal: &'a Goal,
    pub bounds: Bounds,
}

impl Attempt<'_> {
    /// Tries each style in turn, from the one that `rotation` names.
    pub fn run(&self, rotation: usize, budget: &mut Budget) -> Option<Finding> {
        let shares = [2, 2, 2, 1];
        (0..STYLES.len()).find_map(|turn| {
            let style = STYLES[(rotation + turn) % STYLES.len()];
            let outcome =
                budget.lend(budget.left() / shares[turn], |budget| self.plan(style, budget));
            match outcome.ok()?? {
                Outcome::Test(trace) => Some(Finding::Test(trace)),
                Outcome::NoTest { within_bounds_only: true, .. } => {
                    Some(Finding::NoneUpTo(self.bounds.generate))
                }
                Outcome::NoTest { causes, .. } => {
                    Some(Finding::Infeasible(searched_obstacle(self.analysis.book, &causes)))
                }
                Outcome::Undecided => None,
            }
        })
    }

    fn plan(&self, style: Style, budget: &mut Budget) -> crate::budget::Within<Outcome> {
        let Attempt { analysis, schemas, start, estimate, goal, bounds } = *self;
        let problem = Problem::new((analysis, schemas), (start, estimate), goal, bounds, style);
        let mut share = budget.left();
        plan(&problem, budget, |sketch, budget| {
            // The first sketch may be the only one, and leave the solver a hard problem.
            share /= 2;
            let work = share.max(WORK_PER_SKETCHED_STEP * (10 + sketch.steps.len() as u64));
            let test = budget
                .lend(work, |it| complete(analysis.book, &analysis.closing, goal, sketch, it))?;
            Ok(test.flatten().filter(|test| self.is_within_bounds(test)))
        })
    }

    fn is_within_bounds(&self, test: &Trace) -> bool {
        self.bounds == Bounds::default()
            || Replay::of(self.analysis.book, test, [self.goal])
                .is_ok_and(|replay| replay.meets_within(self.goal, self.bounds).is_some())
    }
}
