//! Shares the time among the goals, in rounds of growing effort.

use itertools::Itertools;

use super::Strategy;
use super::inquiry::Turn;
use super::state::{Purpose, Search};
use super::subject::MAX_DEPTH;
use crate::grammar::Bounds;

const FIRST_EFFORT: u64 = 200_000;
const EFFORT_GROWTH: u64 = 4;
/// Effort stays at this round's, which bounds the memory of an attempt.
const LAST_GROWING_ROUND: u32 = 7;
/// A formula that takes more than this is unlikely to fit in memory.
const MAX_EFFORT_BY_SIZE: u64 = 400_000_000;
/// The rounds of a brief try at proving goals infeasible.
pub const BRIEF_ROUNDS: u32 = 2;

pub fn effort_of(round: u32) -> u64 {
    FIRST_EFFORT * EFFORT_GROWTH.pow(round.min(LAST_GROWING_ROUND))
}

impl Search<'_> {
    pub fn run(&mut self, rounds: u32) {
        for round in 0..rounds {
            for start in 0..self.estimates.len() {
                if self.is_over() {
                    return;
                }
                self.round(round, start);
            }
        }
    }

    fn round(&mut self, round: u32, start: usize) {
        let effort = effort_of(round);
        self.estimate(round, start, effort);
        self.rule_out_small_tests(start, effort);
        self.inherit(start);
        // The first round leaves few goals, and words better reasons for those that it proves.
        if round == 1 {
            self.rule_out_by_counting(start, &self.open_at(start));
        }
        let (mut effort_by_size, is_bounded) = (effort, self.settings.bounds != Bounds::default());
        if self.settings.strategy == Strategy::Directed {
            self.parts_first(round, start, effort);
            // Going through everything rarely finds what those miss, but it decides bounded goals.
            effort_by_size /= if is_bounded || self.settings.smallest { 2 } else { 16 };
        }
        let last_level =
            |&goal: &usize| self.inquiries[goal].goal.last_level(self.basics.book.grammar);
        let by_level = self.due_at(start).into_iter().into_group_map_by(last_level);
        for (last_level, goals) in by_level.into_iter().sorted() {
            // A prefix for long runs may outgrow every effort, and so hide the tests with short ones.
            if round >= BRIEF_ROUNDS && self.settings.bounds.translate.is_none() {
                let share = effort_by_size / u64::from(round);
                for steps in 1..=round as usize {
                    self.by_size(start, goals.clone(), last_level, Some(steps), share);
                }
            }
            self.by_size(start, goals, last_level, None, effort_by_size.min(MAX_EFFORT_BY_SIZE));
        }
        if round > 0 {
            // Its effort has no end, since its memory does not grow with it.
            let further = EFFORT_GROWTH.saturating_pow(round.saturating_sub(LAST_GROWING_ROUND));
            let work = effort_by_size.saturating_mul(further) / if is_bounded { 1 } else { 2 };
            self.graph_by_graph(start, 1 << (round / 2 + 1).min(8), work);
        }
        self.inherit(start);
    }

    fn parts_first(&mut self, round: u32, start: usize, effort: u64) {
        let efforts = self.shares_of(effort);
        for depth in 0..=MAX_DEPTH {
            let at_depth = |search: &Self, turn: Turn| {
                let mut goals = search.open_at(start);
                goals.retain(|&it| {
                    search.inquiries[it].turn == turn && search.subject.depth(it) == depth
                });
                goals
            };
            if depth == 1 && round == 0 {
                // Packing would otherwise try again and again for pairs that exclude each other.
                self.rule_out_by_counting(start, &at_depth(self, Turn::Due));
                self.inherit(start);
            }
            if depth == 1 && self.purpose == Purpose::Verdicts {
                self.scout(round, start, effort);
                self.harvest();
            }
            self.assemble(&at_depth(self, Turn::Due));
            // A goal may be easier to refute than its part is.
            let mut goals = [Turn::Due, Turn::Waiting].map(|turn| at_depth(self, turn)).concat();
            goals.retain(|&goal| self.suits_induction(goal, round));
            self.by_induction(round, start, &goals);
            self.toward_goals(round, start, at_depth(self, Turn::Due), efforts);
            self.inherit(start);
        }
    }
}
