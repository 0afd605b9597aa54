//! Settles many goals of nesting at once, which one at a time would each take a search.

use std::hash::BuildHasher;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::packing::MANY_GOALS;
use super::state::Search;
use crate::explore::{Library, Scout, Workshop};
use crate::grammar::{Clause, RuleId};

/// Each batch builds on what the earlier ones have found.
const BATCH: usize = 16;

impl Search<'_> {
    /// The open goals that only ask for one generating rule to be nested in another.
    pub fn open_nestings(&self, start: usize) -> Vec<(RuleId, RuleId)> {
        let grammar = self.basics.book.grammar;
        let nesting = |goal: usize| match self.inquiries[goal].goal.clauses[..] {
            [ref only] if self.inquiries[goal].best.is_none() => only.nesting(grammar),
            _ => None,
        };
        self.open_at(start).into_iter().filter_map(nesting).collect()
    }

    /// It only fills the library, from which the harvest makes tests.
    pub fn scout(&mut self, round: u32, start: usize, effort: u64) {
        let mut open = self.open_nestings(start);
        if open.len() < MANY_GOALS || self.settings.smallest {
            return;
        }
        open.retain(|&(a, b)| self.libraries[start].showing(&Clause::Reaches(a, b)).is_none());
        let by_source = open.into_iter().into_group_map().into_iter().sorted().collect_vec();
        for batch in by_source.chunks(BATCH) {
            let Some(nesting) = &self.estimates[start].nesting else { return };
            let search = |(source, targets): &(RuleId, Vec<RuleId>)| {
                let seed = FxBuildHasher.hash_one((self.settings.seed, round, source));
                let mut scout = Scout {
                    shop: Workshop::new(self.basics, start, seed),
                    library: &self.libraries[start],
                    nesting,
                    source: *source,
                    discoveries: Library::default(),
                };
                let _ =
                    scout.search(targets.clone(), &mut self.budget(effort * targets.len() as u64));
                scout.discoveries
            };
            let found: Vec<_> = batch.par_iter().with_max_len(1).map(search).collect();
            found.into_iter().for_each(|it| self.libraries[start].merge(it));
        }
    }
}
