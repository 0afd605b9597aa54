//! Closes the goals that estimates, counting or their own parts rule out.

use itertools::Itertools;
use rayon::prelude::*;

use super::attempt::Method;
use super::inquiry::{Finding, Inquiry, Turn};
use super::obstacles::{counted_obstacle, plain_obstacle};
use super::state::Search;
use crate::grammar::Clause;

/// Finer facts that take more than this round offers are too many to tell anything.
const LAST_REFINING_ROUND: u32 = 3;

impl Search<'_> {
    pub fn rule_out_small_tests(&mut self, start: usize, effort: u64) {
        let (open, graph) = (self.open_at(start), &self.analysis.book.grammar.starts[start].graph);
        let sizes = open
            .iter()
            .filter_map(|&it| self.inquiries[it].wanted(start, &self.settings)?.generate);
        let (Some(size), mut budget) = (sizes.max(), self.budget(effort)) else { return };
        self.estimates[start].raise_floor(self.analysis, graph, size, &mut budget);
        for inquiry in open {
            let Some(floor) = &self.estimates[start].floor else { return };
            let firings = self.inquiries[inquiry].goal.clauses.iter().flat_map(Clause::firings);
            if let Some(least @ 1..) = firings.map(|(rule, _)| floor.least_size(rule)).max() {
                self.record(inquiry, start, Finding::NoneUpTo(Some(least - 1)));
            }
        }
    }

    /// Readies the estimates for the open goals, and closes those that they rule out.
    pub fn estimate(&mut self, round: u32, start: usize, effort: u64) {
        let graph = &self.analysis.book.grammar.starts[start].graph;
        let open = self.open_at(start);
        // Most goals need no wider estimate, or are proved infeasible without one.
        let helps = round > 0 && self.wins[Method::Exploring as usize] == 0;
        let lacks = |it: &Inquiry| helps && it.best.is_none() && it.turn == Turn::Due;
        let lacking = open.iter().filter(|&&it| lacks(&self.inquiries[it]));
        let lacking = lacking.map(|&goal| self.inquiries[goal].goal).collect_vec();
        let mut budget = self.budget(if round == 0 { u64::MAX } else { effort });
        self.estimates[start].widen(self.analysis, graph, &lacking, &mut budget);
        if (1..=LAST_REFINING_ROUND).contains(&round) {
            let mut budget = self.budget(effort);
            self.estimates[start].refine(self.analysis, graph, &mut budget);
        }
        let nestings = self.open_nestings(start).len() as u64;
        if nestings > 0 {
            let mut budget = self.budget(effort * nestings);
            self.estimates[start].chart_nesting(
                self.analysis,
                self.basics.book.grammar,
                graph,
                &mut budget,
            );
        }
        for inquiry in open {
            let goal = self.inquiries[inquiry].goal;
            if let Some(reason) =
                plain_obstacle(self.subject.prepared, graph, &self.estimates[start], goal)
            {
                self.record(inquiry, start, Finding::Infeasible(reason));
            }
        }
    }

    pub fn rule_out_by_counting(&mut self, start: usize, goals: &[usize]) {
        let obstacle = |&inquiry: &usize| {
            let goal = (!self.resources.are_used_up()).then_some(self.inquiries[inquiry].goal)?;
            Some((inquiry, counted_obstacle(self.analysis, goal)?))
        };
        for (inquiry, reason) in goals.par_iter().filter_map(obstacle).collect::<Vec<_>>() {
            self.record(inquiry, start, Finding::Infeasible(reason));
        }
    }

    /// Passes what is known of parts on to their goals, and tells which goals are worth a try now:
    /// those whose parts all have tests, and that are asked for or are part of one that is.
    pub fn inherit(&mut self, start: usize) {
        let subject = self.subject;
        let mut is_needed: Vec<bool> = self.inquiries.iter().map(|it| it.is_asked).collect();
        let open = self
            .open_at(start)
            .into_iter()
            .sorted_by_cached_key(|&it| subject.depth(it))
            .collect_vec();
        for &goal in &open {
            for part in subject.parts_of(goal) {
                let known = self.inquiries[part].starts[start].clone();
                let own = &mut self.inquiries[goal].starts[start];
                own.least_size = own.least_size.max(known.least_size);
                own.obstacle = own.obstacle.take().or(known.obstacle);
            }
        }
        for &goal in open.iter().rev() {
            let is_due = is_needed[goal] && self.inquiries[goal].is_open(&self.settings);
            let waits = subject.parts_of(goal).any(|part| self.inquiries[part].best.is_none());
            subject.parts_of(goal).for_each(|part| is_needed[part] |= is_due);
            self.inquiries[goal].turn = match (is_due, waits) {
                (false, _) => Turn::Needless,
                (true, true) => Turn::Waiting,
                (true, false) => Turn::Due,
            };
        }
    }
}
