//! One attempt at a goal: sketches from planning and from exploring, each completed by the solver.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::inquiry::Finding;
use super::obstacles::searched_obstacle;
use super::prepared::Prepared;
use crate::analysis::{Basics, Estimate};
use crate::budget::{Budget, Within};
use crate::explore::{Elites, Exploration, Library};
use crate::grammar::{Bounds, Goal};
use crate::plan::{First, Outcome, Problem, Style, plan};
use crate::rewrite::{Replay, Trace};
use crate::solve::complete;

/// Each with its eighths of the effort.
const STYLES: [(Style, u64); 4] = [
    (
        Style { first: First::Data, greed_percent: 120, reuse_percent: 130, defers_threats: false },
        3,
    ),
    (
        Style {
            first: First::LatePhases,
            greed_percent: 120,
            reuse_percent: 100,
            defers_threats: false,
        },
        2,
    ),
    (
        Style {
            first: First::NearGoal,
            greed_percent: 100,
            reuse_percent: 0,
            defers_threats: false,
        },
        1,
    ),
    (
        Style {
            first: First::LatePhases,
            greed_percent: 200,
            reuse_percent: 50,
            defers_threats: true,
        },
        2,
    ),
];

/// How many sketches that could not be completed are explored around.
const NEAR_MISSES: usize = 4;
/// A sketch that leaves this many nonterminals open is a problem for the solver in its own right.
const MANY_HOLES: usize = 8;

#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub prepared: &'a Prepared<'a>,
    pub start: usize,
    pub estimate: &'a Estimate,
    pub goal: &'a Goal,
    pub bounds: Bounds,
    /// What a planned test may cost.
    pub max_cost: usize,
}

#[derive(Default)]
pub struct Yield {
    pub finding: Option<(Finding, Method)>,
    /// What the library should learn.
    pub discoveries: Library,
}

#[derive(Clone, Copy)]
pub enum Method {
    Planning,
    Exploring,
}

/// The sketches that were tried.
type Sketches = IndexSet<Trace, FxBuildHasher>;

impl Attempt<'_> {
    pub fn plan_only(&self, budget: &Budget) -> Yield {
        let finding = self.plan(&mut Sketches::default(), budget);
        Yield { finding: finding.map(|it| (it, Method::Planning)), ..Yield::default() }
    }

    /// Plans and explores side by side. `known` is a test to do better than.
    pub fn run(
        &self,
        (library, elites): (&Library, &mut Elites),
        known: Option<&Trace>,
        seed: u64,
        [planning, exploring]: [Budget; 2],
    ) -> Yield {
        let budget = &planning;
        let exploration = |elites| {
            Exploration::new(
                &self.prepared.basics,
                (self.start, library),
                (self.goal, elites),
                self.bounds,
                seed,
            )
        };
        let (mut sketches, is_planned) = (Sketches::default(), Arc::new(AtomicBool::new(false)));
        let mut explorer = exploration(elites);
        let (planned, explored) = rayon::join(
            || {
                (budget.left() > 0)
                    .then(|| self.plan(&mut sketches, budget))?
                    .inspect(|_| is_planned.store(true, Relaxed))
            },
            || {
                let budget = &mut exploring.clone().until(&is_planned);
                match known {
                    Some(test) => explorer.improve(test, budget),
                    None => explorer.search(budget).ok(),
                }
            },
        );
        if let Some(finding) = planned {
            // How far the exploration had come depends on the threads, so it is forgotten.
            let mut explorer = explorer.restarted(seed);
            if let Finding::Test(test) = &finding {
                explorer.try_hint(test, &mut budget.clone());
            }
            return Yield {
                finding: Some((finding, Method::Planning)),
                discoveries: explorer.discoveries,
            };
        }
        let mut near_misses = sketches.iter().take(NEAR_MISSES);
        let sketch = explored.or_else(|| {
            near_misses.find_map(|it| explorer.follow_hint(it, &mut exploring.clone()))
        });
        let bounds =
            Bounds { generate: self.bounds.generate.filter(|_| known.is_none()), ..self.bounds };
        let test = sketch
            .and_then(|it| complete_whole(&self.prepared.basics, self.goal, bounds, &it, budget));
        Yield {
            finding: test.map(|it| (Finding::Test(it), Method::Exploring)),
            discoveries: explorer.discoveries,
        }
    }

    fn plan(&self, sketches: &mut Sketches, budget: &Budget) -> Option<Finding> {
        let Attempt { prepared, start, estimate, goal, bounds, .. } = *self;
        let (Prepared { analysis, schemas, .. }, goal) =
            (prepared, &prepared.twins().weakened(goal));
        let mut for_solver = Some(budget.with_work(budget.left().saturating_mul(4)));
        STYLES.into_iter().find_map(|(style, eighths)| {
            let problem = Problem::new((analysis, schemas), (start, estimate), goal, bounds, style);
            let outcome = plan(
                &problem,
                &mut budget.with_work(budget.left() / 8 * eighths),
                |sketch, budget| {
                    let sketch = &prepared.realised(sketch);
                    if !sketches.insert(sketch.clone()) {
                        return Ok(None);
                    }
                    if let Some(mut own) = for_solver.take_if(|_| self.holes(sketch) >= MANY_HOLES)
                    {
                        return Ok(self.complete(sketch, &mut own).ok().flatten());
                    }
                    // The plan may have taken most of the budget, and should not be lost for that.
                    let (share, granted) = (budget.left() / 2, work_to_complete(sketch));
                    let mut own =
                        budget.with_work(granted.max(share / sketches.len().pow(2) as u64));
                    let before = own.left();
                    match self.complete(sketch, &mut own) {
                        Ok(Some(test)) => Ok(Some(test)),
                        _ => budget.spend((before - own.left()) as usize).map(|()| None),
                    }
                },
            );
            match outcome.ok()? {
                Outcome::Test(trace) => Some(Finding::Test(trace)),
                Outcome::NoTest { within_bounds_only: true, .. } => {
                    Some(Finding::NoneUpTo(bounds.generate))
                }
                Outcome::NoTest { causes, .. } => {
                    Some(Finding::Infeasible(searched_obstacle(analysis.book, &causes)))
                }
                Outcome::Undecided => None,
            }
        })
    }

    /// The nonterminals that the sketch leaves open.
    fn holes(&self, sketch: &Trace) -> usize {
        let book = self.prepared.basics.book;
        let count = |atoms: &[crate::grammar::Atom]| {
            atoms.iter().filter(|it| book.is_nonterminal(it.label)).count()
        };
        let at_start = book.grammar.starts[self.start]
            .graph
            .edges
            .iter()
            .filter(|it| book.is_nonterminal(it.label));
        let rules = sketch.steps[..sketch.size(book)].iter().map(|step| &book[step.rule].rule);
        rules.fold(at_start.count(), |open, rule| open + count(&rule.make) - count(rule.take()))
    }

    fn complete(&self, sketch: &Trace, budget: &mut Budget) -> Within<Option<Trace>> {
        let basics = &self.prepared.basics;
        let test = complete_within(basics, self.goal, self.bounds, sketch, budget)?;
        Ok(test.filter(|it| it.cost(basics.book) <= self.max_cost))
    }
}

/// Hands the solver a sketch that is a whole test already, which takes little work.
pub fn complete_whole(
    basics: &Basics,
    goal: &Goal,
    bounds: Bounds,
    sketch: &Trace,
    budget: &Budget,
) -> Option<Trace> {
    let work = budget.left().max(10 * work_to_complete(sketch));
    complete_within(basics, goal, bounds, sketch, &mut budget.with_work(work)).ok()?
}

fn complete_within(
    Basics { book, closing, .. }: &Basics,
    goal: &Goal,
    bounds: Bounds,
    sketch: &Trace,
    budget: &mut Budget,
) -> Within<Option<Trace>> {
    let is_sure =
        bounds == Bounds::default() && book.grammar.is_local_up_to(goal.last_level(book.grammar));
    let is_within_bounds = |test: &Trace| {
        is_sure
            || Replay::of(book, test, [goal])
                .is_ok_and(|it| it.meets_within(goal, bounds).is_some())
    };
    Ok(complete(book, closing, goal, bounds, sketch, budget)?.filter(is_within_bounds))
}

/// What it may take to complete a sketch that is merely unfinished.
fn work_to_complete(sketch: &Trace) -> u64 {
    2000 * (10 + sketch.steps.len() as u64)
}
