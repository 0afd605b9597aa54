//! Tests in the making, and the two searches that begin one: for a donor, and for a forcing input.

use std::sync::Arc;

use itertools::Itertools;

use super::standing::Standing;
use crate::budget::{Budget, Within};
use crate::explore::{Change, Derivation, Focus, Specimen, Workshop};
use crate::grammar::{ClauseId, RuleId};
use crate::rewrite::Trace;
use crate::search::Forced;
use crate::search::lookout::Lookout;

/// An input and one of its runs.
#[derive(Clone)]
pub struct Draft {
    pub derivation: Arc<Derivation>,
    pub trace: Trace,
    /// Whether the solver gave the trace as it stands.
    pub is_solved: bool,
    pub standing: Standing,
    /// For each rule that fires, the generating step that its first step came from.
    sources: Vec<(RuleId, u32)>,
}

pub struct Drafter<'a> {
    pub shop: Workshop<'a>,
    pub lookout: &'a Lookout<'a>,
}

/// A forcing input may be this much larger than the one that only allows a goal.
pub const ROOM_TO_FORCE: usize = 10;

impl Draft {
    pub fn size(&self) -> usize {
        self.derivation.size()
    }

    pub fn source_of(&self, lookout: &Lookout, clause: ClauseId) -> Focus {
        let rules = lookout.set.clauses[clause].rules();
        self.sources.iter().filter(|(rule, _)| rules.contains(rule)).map(|it| it.1).collect()
    }

    pub fn specimen(&self, lookout: &Lookout, clauses: &[ClauseId]) -> Specimen {
        let focus = clauses.iter().flat_map(|&it| self.source_of(lookout, it)).collect();
        Specimen { derivation: Arc::clone(&self.derivation), focus }
    }

    pub fn meets(&self, clauses: &[ClauseId]) -> bool {
        clauses.iter().all(|&it| self.standing.met.contains(it))
    }

    pub fn forces(&self, clauses: &[ClauseId]) -> bool {
        self.meets(clauses) && self.standing.forces(clauses.iter().copied()) == Forced::Yes
    }
}

impl Drafter<'_> {
    /// Lets the rules of these clauses go first where a phase leaves the order open.
    pub fn favour(&mut self, clauses: impl IntoIterator<Item = ClauseId>) {
        let rules = clauses.into_iter().flat_map(|it| self.lookout.alone(it).required());
        self.shop.machine.preference.first = rules.unique().collect();
    }

    /// Its standing is the best that it can be, until [`Drafter::judge`] has seen it.
    pub fn draft(
        &mut self,
        (parent, change): (&Derivation, Change),
        max_size: usize,
        is_of_use: impl Fn(ClauseId) -> bool,
        budget: &mut Budget,
    ) -> Within<Option<Draft>> {
        let Some(derivation) = self.shop.build(parent, change, max_size, budget)? else {
            return Ok(None);
        };
        self.shop.run(
            &derivation,
            &[],
            (self.lookout.book.grammar.last_level(), usize::MAX),
            budget,
        )?;
        let trace = self.shop.trace();
        let met = (self.shop.machine.fuel() > 0).then(|| self.lookout.glance(&trace, is_of_use));
        Ok(met.flatten().map(|met| Draft {
            derivation: Arc::new(derivation),
            trace,
            is_solved: false,
            standing: Standing::at_best(met),
            sources: self.shop.trial.first_sources(),
        }))
    }

    /// A test that the solver gave for these clauses.
    pub fn adopt(&mut self, trace: &Trace, clauses: &[ClauseId], budget: &mut Budget) -> Draft {
        let derivation = self.shop.derivation_of(trace);
        self.favour(clauses.iter().copied());
        let again = self.draft((&derivation, Change::NONE), usize::MAX, |_| false, budget);
        Draft {
            derivation: Arc::new(derivation),
            trace: trace.clone(),
            is_solved: true,
            standing: Standing::at_best(clauses.iter().copied().collect()),
            sources: again.ok().flatten().map(|it| it.sources).unwrap_or_default(),
        }
    }

    pub fn judge(&self, mut draft: Draft, budget: &mut Budget) -> Draft {
        draft.standing = Standing::of(self.lookout, &draft.trace, draft.standing.met, budget);
        draft
    }

    /// A variation that forces the clauses. It is run against their rules first, which is cheaper
    /// than asking, and rules out most that do not.
    pub fn force(
        &mut self,
        allowing: &Draft,
        clauses: &[ClauseId],
        max_size: usize,
        budget: &mut Budget,
    ) -> Option<Draft> {
        let (grammar, lookout) = (self.lookout.book.grammar, self.lookout);
        let rules = clauses.iter().flat_map(|&it| lookout.alone(it).required()).collect_vec();
        let mut parents = vec![allowing.specimen(lookout, clauses)];
        let is_of_use = |clause| clauses.contains(&clause);
        loop {
            let parent = parents[self
                .shop
                .random
                .usize(..parents.len())
                .min(self.shop.random.usize(..parents.len()))]
            .clone();
            let change = self.shop.any_change(
                &parent,
                &parents[0],
                max_size.saturating_sub(parent.derivation.size()),
            );
            let last = self
                .shop
                .random
                .choice(&rules)
                .map_or(0, |&rule| rule + 1 - grammar.levels[grammar[rule].level].rules.start);
            self.favour([]);
            let against = Derivation { rotation: last, ..Derivation::clone(&parent.derivation) };
            let Some(draft) = self.draft((&against, change), max_size, is_of_use, budget).ok()?
            else {
                continue;
            };
            if draft.meets(clauses) {
                let draft = self.judge(draft, budget);
                if draft.forces(clauses) {
                    return Some(draft);
                }
                parents.push(draft.specimen(lookout, clauses));
            }
        }
    }
}
