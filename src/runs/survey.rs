//! Takes all runs of an input through the phases.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use itertools::Itertools;

use super::events::Event;
use super::factors::Factor;
use super::finding::Finding;
use super::groups::{Group, groups};
use super::histories::{Histories, Way};
use super::net::{Net, TransitionId};
use super::paths::{Explorer, Loops, Paths};
use super::witness::Run;
use crate::budget::{Budget, Exhausted, Within};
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
    /// The events of which some orders were left out, and those that are known to happen anyway.
    doubted: BitSet,
    certain: BitSet,
    explorer: Explorer,
}

/// The orders of one group's steps get at most this part of the work that is left.
const SHARE_OF_ORDERS: u64 = 16;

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
            doubted: BitSet::default(),
            certain: BitSet::default(),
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
        for Factor(alternatives) in &self.factors {
            let histories = alternatives.iter().map(|it| it.history).collect_vec();
            self.past.after.push(self.histories.any_of(&histories));
        }
        let Survey { mut histories, doubted, certain, .. } = self;
        let runs = histories.add(vec![self.past]);
        let levels = if matches!(self.schedule, Schedule::Drawn(_)) { 0 } else { self.level };
        Finding { histories, runs, levels, is_complete, doubted, certain, sees_order: true }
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
        if let Schedule::Drawn(seed) = self.schedule {
            let mut random = Rng::with_seed(seed);
            return run_once(net, || random.u32(..), self.start, &mut self.past.events, budget)
                .map(drop);
        }
        let mut events = Vec::new();
        let guesses = self.factors.iter().flat_map(|it| &it.0[0].tokens).copied().collect_vec();
        guesses.iter().for_each(|&(place, count)| net.add_tokens(place, count));
        let steps = run_once(net, || 0, self.start, &mut events, budget)?;
        guesses.iter().for_each(|&(place, count)| net.add_tokens(place, -count));
        let is_looked_at = |(place, _)| !net.site(place).guards.is_empty();
        if may_end_early
            || net.events.watched_levels.contains(level)
            || self.factors.iter().flat_map(Factor::tokens).any(is_looked_at)
            || !net.is_free_of_conflict()
        {
            steps.into_iter().rev().for_each(|id| net.undo(id));
            let explored = self.explore_until_complete(budget)?;
            self.commit(explored, budget)?;
        } else {
            self.past.events.extend(events);
        }
        for factor in &mut self.factors {
            factor.simplify(&mut self.net, &mut self.histories, budget)?;
        }
        let settled = self.factors.extract_if(.., |factor| factor.0.len() == 1);
        self.past.after.extend(settled.map(|factor| factor.0[0].history));
        Ok(())
    }

    /// Once a pass adds nothing to the net, the net holds every step of every run.
    fn explore_until_complete(&mut self, budget: &mut Budget) -> Within<Vec<(Group, Paths)>> {
        let Survey { net, factors, explorer, .. } = self;
        // Where one component ends early, no step of a later rank may have fired in another.
        let is_indivisible = explorer.may_end_early && net.book.grammar.levels[net.level].ordered;
        loop {
            let growth = net.growth;
            budget.spend(4 * net.guards.len())?;
            let mut explored = Vec::new();
            for group in groups(net, factors, is_indivisible) {
                let paths = explorer.explore(net, &group, factors, budget)?;
                explored.push((group, paths));
            }
            if net.growth == growth {
                return Ok(explored);
            }
        }
    }

    fn commit(&mut self, mut explored: Vec<(Group, Paths)>, budget: &mut Budget) -> Within<()> {
        for &event in explored.iter().flat_map(|(_, paths)| &paths.at_entry) {
            self.certain.insert(event);
        }
        // What a small group makes certain need not be watched in a large one.
        explored.sort_by_key(|(group, _)| group.transitions.len());
        let (mut used, mut made, mut common) = (BitSet::default(), Vec::new(), Vec::new());
        for (group, mut paths) in explored {
            let watched = self.explore_orders(&group, &mut paths, budget)?;
            group.factors.iter().for_each(|&factor| used.insert(factor));
            let mut note_certain = |is_certain: &dyn Fn(Event) -> bool| {
                watched
                    .iter()
                    .filter(|&&it| is_certain(it))
                    .for_each(|&it| self.certain.insert(it));
            };
            if let Some((events, change)) = paths.only() {
                note_certain(&|event| events.contains(&event));
                common.extend_from_slice(events);
                change.iter().for_each(|&(place, count)| self.net.add_tokens(place, count));
            } else {
                let factor = paths.into_factor(&mut self.histories);
                let ends = factor.0.iter().map(|it| &self.histories.get(it.history).in_all);
                note_certain(&|event| ends.clone().all(|it| it.contains(event)));
                made.push(factor);
            }
        }
        let kept = std::mem::replace(&mut self.factors, made).into_iter().enumerate();
        self.factors.extend(kept.filter(|&(number, _)| !used.contains(number)).map(|it| it.1));
        self.past.events.extend(common);
        Ok(())
    }

    /// Explores the group again where the order of its steps matters to a clause. Returns the
    /// events for which that succeeded.
    fn explore_orders(
        &mut self,
        group: &Group,
        paths: &mut Paths,
        budget: &mut Budget,
    ) -> Within<Vec<Event>> {
        let Survey { net, factors, explorer, .. } = self;
        let mut events = Vec::new();
        if !net.events.watched_levels.contains(net.level) {
            return Ok(events);
        }
        let has_twins = net.may_have_twins(&group.transitions);
        for &id in &group.transitions {
            for event in net.stakes(id, has_twins).filter(|&it| !self.certain.contains(it)) {
                explorer.stubborn.watched.insert(id as usize);
                events.push(event);
            }
        }
        events.sort_unstable();
        events.dedup();
        let growth = net.growth;
        let result = match events.is_empty() || explorer.may_end_early {
            true => Ok(None),
            false => budget
                .lend(budget.left() / SHARE_OF_ORDERS, |budget| {
                    explorer.explore(net, group, factors, budget)
                })
                .map(Some),
        };
        explorer.stubborn.watched.clear();
        match result? {
            _ if net.growth != growth => return Err(Exhausted),
            Some(Some(in_all_orders)) => *paths = in_all_orders,
            Some(None) => events.drain(..).for_each(|event| self.doubted.insert(event)),
            None => {}
        }
        Ok(events)
    }
}

/// Fires transitions until none is enabled, within a rank by their `luck`. Returns the steps.
fn run_once(
    net: &mut Net,
    mut luck: impl FnMut() -> u32,
    start: &Run,
    events: &mut Vec<Event>,
    budget: &mut Budget,
) -> Within<Vec<TransitionId>> {
    let all = 0..net.transitions.len() as TransitionId;
    events.extend(all.clone().filter_map(|id| net.blocking(id)));
    net.woken = all.collect();
    let (mut steps, mut waiting, mut loops) = (Vec::new(), BinaryHeap::new(), Loops::default());
    loop {
        for id in net.woken.drain(..).filter(|&id| net.transitions[id as usize].is_enabled()) {
            waiting.push(Reverse((net.transitions[id as usize].rank, luck(), id)));
        }
        let Some(Reverse((.., id))) = waiting.pop() else { return Ok(steps) };
        if net.transition(id).is_enabled() {
            loops.visit(net.digest)?;
            if steps.len() >= start.most_steps {
                return Err(Exhausted);
            }
            net.fire(id, events, budget)?;
            steps.push(id);
            net.woken.push(id);
        }
    }
}
