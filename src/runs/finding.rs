//! What a set of runs shows about a goal.

use smallvec::SmallVec;

use super::events::{Demand, Event};
use super::histories::{Histories, History, Way};
use super::orders::Orders;
use crate::budget::{Budget, Within};
use crate::graph::BitSet;

pub struct Finding {
    pub histories: Histories,
    /// Each of them is a run or the beginning of one.
    pub runs: History,
    /// In so many levels, they stand for all runs.
    pub levels: usize,
    /// Whether they are complete runs.
    pub is_complete: bool,
    pub orders: Orders,
    /// Whether they list the events that depend on the order.
    pub sees_order: bool,
}

impl Finding {
    pub fn of_one_run(events: Vec<Event>, is_complete: bool) -> Finding {
        let (mut histories, orders) = (Histories::default(), Orders::default());
        let runs = histories.add(vec![Way { events, ..Way::default() }]);
        Finding { histories, runs, levels: 0, is_complete, orders, sees_order: false }
    }

    pub fn seen(&self) -> &BitSet {
        &self.histories.get(self.runs).in_some
    }

    fn is_exact_for(&self, demand: &Demand) -> bool {
        demand.level < self.levels && self.orders.is_exact_for(demand.event)
    }

    /// That some run meets all the demands.
    pub fn shows(&self, demands: &[Demand], budget: &mut Budget) -> bool {
        (self.is_complete || !demands.iter().any(Demand::is_ban))
            && self.has_run(demands.iter(), budget) == Ok(true)
    }

    /// That none does, by those of the demands that are `of_use`.
    pub fn refutes(
        &self,
        demands: &[Demand],
        of_use: impl Fn(&Demand) -> bool,
        budget: &mut Budget,
    ) -> bool {
        self.has_run(demands.iter().filter(|it| self.is_exact_for(it) && of_use(it)), budget)
            == Ok(false)
    }

    /// That every complete run meets the demand.
    pub fn forces(&self, demand: &Demand, budget: &mut Budget) -> bool {
        self.is_exact_for(demand) && self.all_meet(demand, budget) == Ok(true)
    }

    /// That some complete run does not.
    pub fn avoids(&self, demand: &Demand, budget: &mut Budget) -> bool {
        self.is_complete
            && (self.sees_order || !demand.depends_on_order || demand.level == 0)
            && self.all_meet(demand, budget) == Ok(false)
    }

    fn all_meet(&self, demand: &Demand, budget: &mut Budget) -> Within<bool> {
        self.histories.standing(self.runs, demand, budget).map(|[_, all]| all)
    }

    fn has_run<'d>(
        &self,
        demands: impl Iterator<Item = &'d Demand>,
        budget: &mut Budget,
    ) -> Within<bool> {
        let mut open = SmallVec::<Demand, 3>::new();
        for demand in demands {
            match self.histories.standing(self.runs, demand, budget)? {
                [false, _] => return Ok(false),
                [true, false] => open.push(*demand),
                [true, true] => {}
            }
        }
        if open.len() < 2 {
            Ok(true)
        } else {
            self.histories.meet_together(self.runs, &open, budget)
        }
    }
}
