//! The estimates of one start graph, made wider as goals need it.

use crate::analysis::{Analysis, Estimate, Facts, Floor, Nesting};
use crate::budget::Budget;
use crate::grammar::{Goal, Grammar, RuleId};
use crate::graph::Graph;

const WIDTHS: [usize; 5] = [32, 128, 512, 2048, 8192];

#[derive(Default)]
pub struct Estimates {
    /// Narrowest first.
    made: Vec<Estimate>,
    widths_tried: usize,
    /// Whether every goal wants the widest, since a narrow one may know only a long way round.
    pub spares_nothing: bool,
    /// Facts over finer sorts, once it is known whether they can be had.
    refined: Option<Option<Facts>>,
    pub nesting: Option<Nesting>,
    pub floor: Option<Floor>,
    /// The least size for which no floor can be had.
    floor_fails_at: Option<usize>,
}

impl Estimates {
    /// Makes a first estimate, and then wider ones for as long as one of the goals is beyond them.
    pub fn widen(
        &mut self,
        analysis: &Analysis,
        start: &Graph,
        goals: &[&Goal],
        budget: &mut Budget,
    ) {
        let is_wanted = |widest: &Estimate| {
            !widest.is_exact()
                && (self.spares_nothing || !goals.iter().all(|it| charts(widest, it)))
        };
        while self.made.last().is_none_or(is_wanted)
            && let Some(&width) = WIDTHS.get(self.widths_tried)
        {
            let estimate = Estimate::new(analysis, start, width, budget);
            if budget.left() == 0 {
                return;
            }
            self.made.extend(estimate);
            self.widths_tried += 1;
        }
    }

    /// Tries for facts that keep apart nodes of one sort by what they stem from.
    pub fn refine(&mut self, analysis: &Analysis, start: &Graph, budget: &mut Budget) {
        if self.refined.is_none() {
            self.refined = Facts::by_lineage(analysis, start, budget).ok();
        }
    }

    pub fn chart_nesting(
        &mut self,
        analysis: &Analysis,
        real: &Grammar,
        start: &Graph,
        budget: &mut Budget,
    ) {
        if self.nesting.is_none() {
            self.nesting = Nesting::new(analysis, real, start, budget).ok();
        }
    }

    /// Tries for a floor that can rule out tests of up to this size.
    pub fn raise_floor(
        &mut self,
        analysis: &Analysis,
        start: &Graph,
        size: usize,
        budget: &mut Budget,
    ) {
        let is_known = self.floor.as_ref().is_some_and(|floor| floor.max_size >= size);
        if !is_known && self.floor_fails_at.is_none_or(|failed| size < failed) {
            match Floor::new(analysis, start, size, budget) {
                Ok(None) => self.floor_fails_at = Some(size),
                Ok(floor) => self.floor = floor,
                Err(_) => {}
            }
        }
    }

    pub fn are_exact(&self) -> bool {
        self.made.last().is_some_and(Estimate::is_exact)
    }

    /// All that is possible.
    pub fn bounding_facts(&self) -> Option<&Facts> {
        self.made.last().map(Estimate::possible)
    }

    /// False only if the rule never has a match.
    pub fn may_match(&self, rule: RuleId) -> bool {
        self.all_bounding_facts().all(|facts| facts.rule_cost(rule).is_some())
    }

    /// False only if no match of the second rule ever has an edge from the first.
    pub fn may_feed(&self, maker: RuleId, user: RuleId) -> bool {
        self.all_bounding_facts().all(|facts| facts.may_feed(maker, user))
    }

    fn all_bounding_facts(&self) -> impl Iterator<Item = &Facts> {
        self.bounding_facts().into_iter().chain(self.refined.iter().flatten())
    }

    /// The narrowest that prices the goal's rules, or else the widest.
    pub fn for_goal(&self, goal: &Goal) -> Option<&Estimate> {
        self.made
            .iter()
            .find(|estimate| !self.spares_nothing && charts(estimate, goal))
            .or(self.made.last())
    }
}

fn charts(estimate: &Estimate, goal: &Goal) -> bool {
    goal.required().all(|rule| estimate.cheap.rule_cost(rule).is_some())
}
