//! One attempt at a goal, in nets that grow from plans.

use super::inquiry::Finding;
use super::obstacles::searched_obstacle;
use crate::analysis::{Analysis, Estimate};
use crate::budget::{Budget, Within};
use crate::explore::{Exploration, Library, Trail};
use crate::grammar::{Bounds, Goal};
use crate::plan::{Outcome, Problem, Schemas, Style, plan};
use crate::rewrite::{Replay, Trace};
use crate::solve::complete;

const STYLES: [Style; 4] = [
    Style {
        greed_percent: 120,
        reuse_percent: 100,
        patience: usize::MAX,
        dive: 0,
        order: 0,
        threats: 0,
        learn: true,
    },
    Style {
        greed_percent: 120,
        reuse_percent: 100,
        patience: usize::MAX,
        dive: 0,
        order: 1,
        threats: 0,
        learn: true,
    },
    Style {
        greed_percent: 100,
        reuse_percent: 0,
        patience: 1,
        dive: 0,
        order: 4,
        threats: 0,
        learn: true,
    },
    Style {
        greed_percent: 200,
        reuse_percent: 50,
        patience: usize::MAX,
        dive: 30,
        order: 1,
        threats: 1,
        learn: true,
    },
];

/// What it may take to complete a sketch that is merely unfinished.
fn work_to_complete(sketch: &Trace) -> u64 {
    3000 * (10 + sketch.steps.len() as u64)
}

/// How many sketches that could not be completed are explored around.
const NEAR_MISSES: usize = 4;

pub struct Attempt<'a> {
    pub analysis: &'a Analysis<'a>,
    pub schemas: &'a Schemas,
    pub start: usize,
    pub estimate: &'a Estimate,
    pub library: &'a Library,
    pub goal: &'a Goal,
    pub bounds: Bounds,
    pub seed: u64,
    /// Whether only a proof is of use, which exploring cannot give.
    pub wants_proof: bool,
}

impl Attempt<'_> {
    /// Plans, and then explores. Also returns what the library should learn.
    pub fn run(
        &self,
        round: u32,
        trail: &mut Trail,
        budget: &Budget,
    ) -> (Option<Finding>, Library) {
        let mut near_misses = Vec::new();
        let planned = self.plan_in_styles(round, &mut near_misses, &mut budget.clone());
        if self.wants_proof {
            return (planned, Library::default());
        }
        let (start, goal) = ((self.start, self.library), (self.goal, trail));
        let mut exploration = Exploration::new(self.analysis, start, goal, self.bounds, self.seed);
        let finding = match planned {
            Some(Finding::Test(test)) => {
                exploration.learn_from(&test, &mut budget.clone());
                Some(Finding::Test(test))
            }
            None => {
                self.explore(&mut exploration, &near_misses, &mut budget.clone()).map(Finding::Test)
            }
            proof => proof,
        };
        (finding, exploration.discoveries)
    }

    fn explore(
        &self,
        exploration: &mut Exploration,
        near_misses: &[Trace],
        budget: &mut Budget,
    ) -> Option<Trace> {
        let sketch = exploration.search(near_misses, budget).ok()?;
        let budget = &mut budget.with_work(work_to_complete(&sketch));
        self.complete(&sketch, budget).ok()?
    }

    fn plan_in_styles(
        &self,
        round: u32,
        near_misses: &mut Vec<Trace>,
        budget: &mut Budget,
    ) -> Option<Finding> {
        let shares = [2, 2, 2, 1];
        (0..STYLES.len()).find_map(|turn| {
            let style = STYLES[(round as usize / 4 + turn) % STYLES.len()];
            let outcome = budget
                .lend(budget.left() / shares[turn], |budget| self.plan(style, near_misses, budget));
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

    fn plan(
        &self,
        style: Style,
        near_misses: &mut Vec<Trace>,
        budget: &mut Budget,
    ) -> Within<Outcome> {
        let Attempt { analysis, schemas, start, estimate, goal, bounds, .. } = *self;
        let problem = Problem::new((analysis, schemas), (start, estimate), goal, bounds, style);
        let mut share = budget.left();
        plan(&problem, budget, |sketch, budget| {
            if near_misses.len() < NEAR_MISSES {
                near_misses.push(sketch.clone());
            }
            // The first sketch may be the only one, and leave the solver a hard problem.
            share /= 2;
            Ok(budget
                .lend(share.max(work_to_complete(sketch)), |it| self.complete(sketch, it))?
                .flatten())
        })
    }

    fn complete(&self, sketch: &Trace, budget: &mut Budget) -> Within<Option<Trace>> {
        let test = complete(
            self.analysis.book,
            &self.analysis.closing,
            self.goal,
            self.bounds,
            sketch,
            budget,
        )?;
        Ok(test.filter(|test| self.is_within_bounds(test)))
    }

    fn is_within_bounds(&self, test: &Trace) -> bool {
        self.bounds == Bounds::default()
            || Replay::of(self.analysis.book, test, [self.goal])
                .is_ok_and(|replay| replay.meets_within(self.goal, self.bounds).is_some())
    }
}
