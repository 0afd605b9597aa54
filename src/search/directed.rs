//! Attempts at goals in nets that grow toward them.
//!
//! Attempts run in parallel in batches of a fixed size, and their findings are recorded in the
//! order of the goals. So the result does not depend on the number of threads.

use std::hash::BuildHasher;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::attempt::{Attempt, Method, Yield};
use super::inquiry::Polish;
use super::state::{Purpose, Search};
use crate::explore::Elites;

const BATCH: usize = 16;
/// Short turns let each goal build soon on what the others have found.
const EXPLORING_PER_TURN: u64 = 3_000_000;

impl Search<'_> {
    pub fn toward_goals(
        &mut self,
        round: u32,
        start: usize,
        open: Vec<usize>,
        [planning, exploring]: [u64; 2],
    ) {
        let exploring = if self.purpose == Purpose::Proofs { 0 } else { exploring };
        let turns = exploring.div_ceil(EXPLORING_PER_TURN).max(1);
        for turn in 0..turns {
            // A plan cannot be taken up again, so each goal does all of its planning in one turn.
            let efforts = |nth: usize| {
                let plans = nth as u64 * turns / open.len() as u64 == turn;
                [if plans { planning } else { 0 }, exploring / turns]
            };
            let tasks = open.iter().enumerate().map(|(nth, &goal)| (goal, efforts(nth)));
            self.take_turn((round, turn), start, tasks);
        }
    }

    fn take_turn(
        &mut self,
        turn: (u32, u64),
        start: usize,
        mut waiting: impl Iterator<Item = (usize, [u64; 2])>,
    ) {
        while !self.resources.are_used_up() {
            let is_open = |(goal, _): &(usize, _)| {
                self.inquiries[*goal].wanted(start, &self.settings).is_some()
            };
            let batch = waiting.by_ref().filter(is_open).take(BATCH).collect_vec();
            if batch.is_empty() {
                return;
            }
            let elites = |&(goal, efforts): &(usize, _)| {
                (goal, efforts, std::mem::take(&mut self.inquiries[goal].elites[start]))
            };
            let mut batch = batch.iter().map(elites).collect_vec();
            let attempt = |(goal, efforts, elites): &mut (usize, _, Elites)| {
                self.attempt(turn, start, *goal, elites, *efforts)
            };
            let results: Vec<_> = batch.par_iter_mut().with_max_len(1).map(attempt).collect();
            for ((goal, _, elites), result) in batch.into_iter().zip(results) {
                let Yield { finding, discoveries } = result.unwrap_or_default();
                self.inquiries[goal].elites[start] = elites;
                self.libraries[start].merge(discoveries);
                if let Some((finding, method)) = finding {
                    self.wins[method as usize] += 1;
                    self.inquiries[goal].polish = match method {
                        _ if self.purpose == Purpose::Polish => Polish::Going,
                        Method::Planning if self.estimates[start].are_exact() => Polish::Needless,
                        _ => Polish::Due,
                    };
                    self.record(goal, start, finding);
                }
            }
            self.report_progress_now_and_then();
        }
    }

    /// For planning and for exploring. The one that decided more goals lately gets more.
    pub fn shares_of(&mut self, effort: u64) -> [u64; 2] {
        let [planning, exploring] = self.wins;
        self.wins = self.wins.map(|wins| wins / 8);
        let share =
            |own: u64, other: u64| (2 * effort * (own + 1) / (own + other + 2)).max(effort / 8);
        // Exploring does about three times the work in the same time.
        let pace = if self.purpose == Purpose::Polish { 1 } else { 3 };
        [share(planning, exploring), pace * share(exploring, planning)]
    }

    fn attempt(
        &self,
        turn: (u32, u64),
        start: usize,
        inquiry: usize,
        elites: &mut Elites,
        efforts: [u64; 2],
    ) -> Option<Yield> {
        let (prepared, goal) = (self.subject.prepared, self.inquiries[inquiry].goal);
        let bounds = self.inquiries[inquiry].wanted(start, &self.settings)?;
        let estimate = self.estimates[start].for_goal(goal)?;
        let best = self.inquiries[inquiry].best.filter(|_| self.purpose == Purpose::Polish);
        let max_cost = best.map_or(usize::MAX, |best| best.cost.saturating_sub(1));
        let attempt = Attempt { prepared, start, estimate, goal, bounds, max_cost };
        let seed = FxBuildHasher.hash_one((self.settings.seed, turn, inquiry as u64));
        if efforts[1] == 0 {
            return Some(attempt.plan_only(&self.budget(efforts[0])));
        }
        let known = self.best_of(inquiry).filter(|it| it.start == start);
        Some(attempt.run(
            (&self.libraries[start], elites),
            known,
            seed,
            efforts.map(|work| self.budget(work)),
        ))
    }
}
