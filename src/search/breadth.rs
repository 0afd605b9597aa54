//! Attempts at goals in complete prefixes of growing size.

use rayon::prelude::*;

use super::inquiry::Finding;
use super::state::Search;
use crate::budget::Budget;
use crate::grammar::{Bounds, Goal};
use crate::solve::search_prefix;
use crate::unfold::{Limits, Prefix};

/// Keeps a prefix to about a gigabyte.
const MAX_EVENTS: usize = 8_000_000;

impl Search<'_> {
    /// The goals share each prefix, so they must have the same last level.
    /// `short_runs` limits the translating steps, where no bound does.
    pub fn by_size(
        &mut self,
        start: usize,
        goals: Vec<usize>,
        last_level: usize,
        short_runs: Option<usize>,
        work: u64,
    ) {
        // Its events would have to foresee each edge that an action or a predicate can meet.
        if !self.basics.book.grammar.is_local_up_to(last_level) {
            return;
        }
        let mut growth = self.budget(work.saturating_mul(goals.len().isqrt() as u64));
        let mut goals: Vec<_> = goals.into_iter().map(|goal| (goal, self.budget(work))).collect();
        let mut size = 0;
        loop {
            goals.retain(|(goal, budget)| {
                let wanted = self.inquiries[*goal].wanted(start, &self.settings);
                budget.left() > 0
                    && wanted.is_some_and(|it| it.generate.is_none_or(|most| size <= most))
            });
            let least =
                goals.iter().map(|(goal, _)| self.inquiries[*goal].starts[start].least_size);
            let Some(least) = least.min() else { return };
            size = size.max(least);
            // With no bound on translating steps, their limit rises with the size and the effort.
            let guess = (2 * size + 4).saturating_mul((work / 100_000).isqrt().max(1) as usize);
            let translating = self.settings.bounds.translate.or(short_runs).unwrap_or(guess);
            let limits = Limits {
                generating: size,
                translating,
                last_level,
                events: MAX_EVENTS,
                ..Limits::NONE
            };
            let (book, closing) = (self.basics.book, &self.basics.closing);
            let Ok(prefix) = Prefix::grow(book, closing, start, limits, &mut growth) else {
                return;
            };
            let ask = |(goal, budget): &mut (usize, Budget)| {
                let inquiry = &self.inquiries[*goal];
                let wanted = inquiry.wanted(start, &self.settings)?;
                let is_news = inquiry.starts[start].least_size <= size || !prefix.cut_generating;
                is_news.then(|| self.ask(&prefix, size, inquiry.goal, wanted, budget)).flatten()
            };
            let findings: Vec<_> = goals.par_iter_mut().map(ask).collect();
            let is_stuck = !prefix.cut_generating && findings.iter().all(Option::is_none);
            for (&(goal, _), finding) in goals.iter().zip(findings) {
                finding.into_iter().for_each(|finding| self.record(goal, start, finding));
            }
            if is_stuck {
                return;
            }
            size += usize::from(prefix.cut_generating);
        }
    }

    fn ask(
        &self,
        prefix: &Prefix,
        size: usize,
        goal: &Goal,
        wanted: Bounds,
        budget: &mut Budget,
    ) -> Option<Finding> {
        let generate = match prefix.cut_generating {
            true => Some(wanted.generate.map_or(size, |most| most.min(size))),
            false => wanted.generate,
        };
        let bounds = Bounds { generate, ..wanted };
        match search_prefix(&prefix.net, &self.basics.closing, goal, bounds, budget).ok()? {
            Some(trace) => Some(Finding::Test(trace)),
            None if prefix.cut_translating && wanted.translate.is_none() => None,
            None if bounds == Bounds::default() => Some(Finding::Infeasible(format!(
                "the whole unfolding is finite, and no run of its {} events meets `{}`",
                prefix.net.event_count(),
                goal.text
            ))),
            None => Some(Finding::NoneUpTo(generate)),
        }
    }
}
