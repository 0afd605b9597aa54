//! Tests in the making, and the two searches that begin one: for a donor, and for a forcing input.

use std::sync::Arc;

use itertools::Itertools;

use super::standing::Standing;
use crate::budget::{Budget, Within};
use crate::explore::{Change, Derivation, Focus, Specimen, Workshop};
use crate::grammar::{ClauseId, RuleId};
use crate::rewrite::{Trace, chain_ends};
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
    /// False where only clauses about the input count.
    pub translates: bool,
}

/// A forcing input may be this much larger than the one that only allows a goal.
pub const ROOM_TO_FORCE: usize = 10;
/// The room opens by a step after so many tries.
const TRIES_PER_STEP: usize = 12;
const TRIES_TO_SHRINK: usize = 60;

impl Draft {
    pub fn size(&self) -> usize {
        self.derivation.size()
    }

    pub fn surcharge(&self) -> usize {
        self.derivation.cost - self.size()
    }

    pub fn source_of(&self, lookout: &Lookout, clause: ClauseId) -> Focus {
        let clause = &lookout.set.clauses[clause];
        if clause.nesting(lookout.book.grammar).is_some() {
            return chain_ends(clause, &*self.derivation)
                .into_iter()
                .take(1)
                .map(|it| it as u32)
                .collect();
        }
        let rules = clause.rules();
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
    pub fn favour(&mut self, clauses: impl IntoIterator<Item = ClauseId>) {
        self.shop.favour(clauses.into_iter().map(|it| self.lookout.alone(it)));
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
            (
                if self.translates { self.lookout.book.grammar.last_level() } else { 0 },
                self.lookout.bounds.translate.unwrap_or(usize::MAX),
            ),
            budget,
        )?;
        let trace = self.shop.trace();
        let met =
            (self.shop.machine.fuel() > 0).then(|| self.lookout.glance(&trace, is_of_use, budget));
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
        if self.translates {
            draft.standing = Standing::of(self.lookout, &draft.trace, draft.standing.met, budget);
        }
        draft
    }

    /// A small variation that forces the clauses.
    pub fn force(
        &mut self,
        allowing: &Draft,
        clauses: &[ClauseId],
        max_size: usize,
        budget: &mut Budget,
    ) -> Option<Draft> {
        let mut parents = vec![allowing.specimen(self.lookout, clauses)];
        let (mut best, mut tries) = (None::<Draft>, 0);
        while best.as_ref().is_none_or(|_| tries < TRIES_TO_SHRINK) {
            tries += 1;
            let limit = match &best {
                Some(best) => best.size().saturating_sub(1),
                None => max_size.min(allowing.size() + tries / TRIES_PER_STEP),
            };
            // The earlier ones are the smaller.
            let [a, b] = [(); 2].map(|()| self.shop.random.usize(..parents.len()));
            let parent = parents[a.min(b)].clone();
            let change = self.shop.any_change(
                &parent,
                &parents[0],
                limit.saturating_sub(parent.derivation.size()),
            );
            let Ok(draft) = self.against(clauses, (&parent.derivation, change), limit, budget)
            else {
                break;
            };
            match draft {
                Some(draft) if draft.surcharge() > allowing.surcharge() => {}
                Some(draft) if draft.forces(clauses) => {
                    parents = vec![
                        draft.specimen(self.lookout, clauses),
                        allowing.specimen(self.lookout, clauses),
                    ];
                    tries = if draft.size() <= allowing.size() { TRIES_TO_SHRINK } else { 0 };
                    best = Some(draft);
                }
                Some(draft) => parents.push(draft.specimen(self.lookout, clauses)),
                None => {}
            }
        }
        best
    }

    /// A judged draft that meets the clauses though one of their rules goes last. That is cheaper
    /// to see than whether it forces them, and rules out most that do not.
    fn against(
        &mut self,
        clauses: &[ClauseId],
        (parent, change): (&Derivation, Change),
        max_size: usize,
        budget: &mut Budget,
    ) -> Within<Option<Draft>> {
        let grammar = self.lookout.book.grammar;
        let rules = clauses.iter().flat_map(|&it| self.lookout.alone(it).required()).collect_vec();
        let after = |rule: RuleId| rule + 1 - grammar.levels[grammar[rule].level].rules.start;
        let parent = Derivation {
            rotation: self.shop.random.choice(rules).map_or(0, after),
            ..parent.clone()
        };
        self.favour([]);
        let draft = self.draft((&parent, change), max_size, |it| clauses.contains(&it), budget)?;
        Ok(draft.filter(|it| it.meets(clauses)).map(|it| self.judge(it, budget)))
    }
}
