//! Takes all runs of an input through the phases.

use fastrand::Rng;

use super::explorer::Explorer;
use super::factors::Factor;
use super::finding::Finding;
use super::groups::Group;
use super::histories::{Histories, Way};
use super::net::Net;
use super::orders::Orders;
use super::paths::Paths;
use super::unfolding::{run_once, unfold};
use super::witness::Run;
use crate::budget::{Budget, Within};
use crate::graph::BitSet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Schedule {
    /// The runs in which partial phases go on as long as they can.
    Eager,
    /// Also those in which they end early.
    Free,
    /// One eager run, drawn with this seed.
    Drawn(u64),
}

pub struct Survey<'a> {
    pub start: &'a Run<'a>,
    pub net: Net<'a>,
    pub factors: Vec<Factor>,
    schedule: Schedule,
    /// The first level that has not been surveyed to its end.
    level: usize,
    histories: Histories,
    /// What has happened outside the factors.
    past: Way,
    orders: Orders,
    explorer: Explorer,
}

impl<'a> Survey<'a> {
    /// It goes as far as the budget allows.
    pub fn of(start: &'a Run<'a>, schedule: Schedule, budget: &mut Budget) -> Survey<'a> {
        let mut survey = Survey {
            start,
            net: start.net(),
            factors: Vec::new(),
            schedule,
            level: 1,
            histories: Histories::default(),
            past: Way { events: start.happened.clone(), ..Way::default() },
            orders: Orders::default(),
            explorer: Explorer::new(start.most_steps),
        };
        while !survey.is_complete() && survey.cross_phase(budget).is_ok() {
            survey.level += 1;
        }
        survey
    }

    pub fn level(&self) -> usize {
        self.level
    }

    pub fn is_complete(&self) -> bool {
        self.level == self.net.book.grammar.levels.len()
    }

    pub fn into_finding(mut self) -> Finding {
        let is_complete = self.is_complete();
        let Survey { mut histories, orders, .. } = self;
        self.past.after.extend(self.factors.iter().map(|factor| factor.history(&mut histories)));
        let runs = histories.add(vec![self.past]);
        let levels = if matches!(self.schedule, Schedule::Drawn(_)) { 0 } else { self.level };
        Finding { histories, runs, levels, is_complete, orders, sees_order: true }
    }

    fn cross_phase(&mut self, budget: &mut Budget) -> Within<()> {
        let (net, level) = (&mut self.net, self.level);
        net.enter(level, self.factors.iter().flat_map(Factor::tokens), budget)?;
        if net.transitions.is_empty() {
            return Ok(());
        }
        let may_end_early =
            self.schedule == Schedule::Free && net.events.early_ends.contains(&level);
        self.explorer.may_end_early = may_end_early;
        let mut random = match self.schedule {
            Schedule::Drawn(seed) => Some(Rng::with_seed(seed)),
            Schedule::Eager | Schedule::Free => None,
        };
        let run = run_once(net, &self.factors, random.as_mut(), self.start.most_steps, budget)?;
        let is_looked_at = |(place, _)| !net.site(place).guards.is_empty();
        let is_only_run = !may_end_early
            && !net.events.watched_levels.contains(level)
            && !self.factors.iter().flat_map(Factor::tokens).any(is_looked_at)
            && net.is_free_of_conflict();
        if is_only_run || random.is_some() {
            self.past.events.extend(run.events);
        } else {
            run.undo(net);
            let explored = unfold(net, &mut self.explorer, &self.factors, budget)?;
            self.commit(explored, budget)?;
        }
        for factor in &mut self.factors {
            factor.simplify(&mut self.net, &mut self.histories, budget)?;
        }
        let settled = self.factors.extract_if(.., |factor| factor.0.len() == 1);
        self.past.after.extend(settled.map(|factor| factor.0[0].history));
        Ok(())
    }

    fn commit(&mut self, mut explored: Vec<(Paths, Group)>, budget: &mut Budget) -> Within<()> {
        let Survey { net, factors, histories, orders, explorer, .. } = self;
        explored
            .iter()
            .flat_map(|it| &it.0.at_entry)
            .for_each(|&event| orders.certain.insert(event));
        // What a small group makes certain need not be watched in a large one.
        explored.sort_by_key(|(_, group)| group.transitions.len());
        let (mut used, mut made, mut common) = (BitSet::default(), Vec::new(), Vec::new());
        for (paths, group) in explored {
            group.factors.iter().for_each(|&factor| used.insert(factor));
            let stakes =
                if explorer.may_end_early { Vec::new() } else { orders.stakes(net, &group) };
            if let Some((events, change)) = paths.only().filter(|_| stakes.is_empty()) {
                common.extend_from_slice(events);
                change.iter().for_each(|&(place, count)| net.add_tokens(place, count));
                continue;
            }
            let ends = made.push_mut(paths.into_factor(histories));
            if !stakes.is_empty() {
                orders.settle(
                    stakes,
                    ends,
                    (net, explorer, histories),
                    (&group, factors),
                    budget,
                )?;
            }
        }
        let kept = std::mem::replace(factors, made).into_iter().enumerate();
        factors.extend(kept.filter(|&(number, _)| !used.contains(number)).map(|it| it.1));
        self.past.events.extend(common);
        Ok(())
    }
}
