//! For each clause, a small input that meets it, and forces it if a way was found.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Pack;
use super::drafts::Draft;
use crate::explore::{Change, Library, Specimen};
use crate::grammar::ClauseId;
use crate::graph::BitSet;
use crate::search::Run;
use crate::search::inquiry::Best;
use crate::search::subject::Subject;

/// What the search has found.
pub struct Finds<'a> {
    /// By clause: the smallest run that meets it.
    runs: Vec<Option<&'a Run>>,
    /// By start graph. They may know smaller derivations, or some for clauses with no run yet.
    libraries: &'a [Library],
}

impl<'a> Finds<'a> {
    pub fn among(
        runs: &'a [Run],
        smallest: &[Option<Best>],
        libraries: &'a [Library],
    ) -> Finds<'a> {
        Finds { runs: smallest.iter().map(|best| Some(&runs[(*best)?.run])).collect(), libraries }
    }
}

pub struct Donors {
    by_clause: Vec<Option<Draft>>,
    /// By start graph.
    specimens: Vec<FxHashMap<ClauseId, Specimen>>,
}

/// For one clause or goal, and for all donors together.
pub const WORK_TO_FORCE: u64 = 1_000_000;
const WORK_FOR_ALL: u64 = 300_000_000;

impl Donors {
    pub fn new(subject: &Subject) -> Donors {
        let starts = subject.lookout.book.grammar.starts.iter();
        Donors {
            by_clause: vec![None; subject.lookout.set.clauses.len()],
            specimens: starts.map(|_| FxHashMap::default()).collect(),
        }
    }

    pub fn clauses(&self) -> impl Iterator<Item = ClauseId> {
        self.by_clause.iter().positions(Option::is_some)
    }

    pub fn get(&self, clause: ClauseId) -> &Draft {
        self.by_clause[clause].as_ref().expect("the clause has a donor")
    }

    pub fn serves(&self, clause: ClauseId, by_force: bool) -> bool {
        self.by_clause[clause].as_ref().is_some_and(|it| !by_force || it.forces(&[clause]))
    }

    pub fn specimens(&self, start: usize) -> &FxHashMap<ClauseId, Specimen> {
        &self.specimens[start]
    }
}

impl Pack<'_> {
    /// For the clauses of those goals that want a test.
    pub fn find_donors(&mut self, goals: &[usize], finds: &Finds) {
        self.nestings_apart(goals, |pack, goals| pack.find_donors_alike(goals, finds));
    }

    fn find_donors_alike(&mut self, goals: &[usize], finds: &Finds) {
        let set = &self.subject.lookout.set;
        let wanting = goals.iter().filter(|&&goal| self.wishes.wants_test(goal));
        let clauses: BitSet = wanting.flat_map(|&goal| set.clauses_of(goal)).collect();
        let lacking = clauses.iter().filter(|&it| !self.donors.serves(it, false)).collect_vec();
        let effort =
            (WORK_FOR_ALL / (1 + lacking.len() as u64)).clamp(WORK_TO_FORCE / 8, WORK_TO_FORCE);
        let found: Vec<_> = lacking.par_iter().map(|&it| self.donor(it, finds, effort)).collect();
        for (clause, draft) in lacking.into_iter().zip(found) {
            if let Some(draft) = draft {
                let specimen = draft.specimen(&self.subject.lookout, &[clause]);
                self.donors.specimens[draft.trace.start].insert(clause, specimen);
                self.donors.by_clause[clause] = Some(draft);
            }
        }
        let is_loose =
            |clause| self.donors.serves(clause, false) && !self.donors.serves(clause, true);
        let loose: BitSet = clauses.iter().filter(|&it| is_loose(it)).collect();
        for &goal in goals.iter().filter(|&&goal| set.clauses_of(goal).any(|it| loose.contains(it)))
        {
            self.wishes.resign(goal);
        }
    }

    fn donor(&self, clause: ClauseId, finds: &Finds, effort: u64) -> Option<Draft> {
        let (lookout, run) = (&self.subject.lookout, finds.runs[clause]);
        let (clauses, mut budget) = ([clause], self.resources.with_work(effort));
        let smaller = run.map_or(usize::MAX, |it| it.trace.size(lookout.book)).checked_sub(1);
        let mut libraries = finds.libraries.iter().enumerate().filter(|_| self.has_time());
        let seen = libraries.find_map(|(start, library)| {
            let known = &library.showing(&lookout.set.clauses[clause])?.derivation;
            let mut drafter = self.drafter(start, clause as u64);
            drafter.favour(clauses);
            let draft =
                drafter.draft((known, Change::NONE), smaller?, |it| it == clause, &mut budget);
            let is_cheap = |it: &Draft| {
                run.is_none_or(|run| it.surcharge() <= run.trace.surcharge(lookout.book))
            };
            draft.ok()?.filter(|it| it.meets(&clauses) && is_cheap(it))
        });
        let start = seen.as_ref().map(|it| it.trace.start).or(run.map(|it| it.trace.start));
        let mut drafter = self.drafter(start.filter(|_| self.has_time())?, clause as u64);
        let draft = seen.or_else(|| Some(drafter.adopt(&run?.trace, &clauses, &mut budget)))?;
        if self.wishes.are_urgent && lookout.set.clauses[clause].rules().len() > 1 {
            return Some(draft);
        }
        let draft = drafter.judge(draft, &mut budget);
        if draft.forces(&clauses) {
            return Some(draft);
        }
        drafter
            .force(&draft, &clauses, self.size_to_force(&draft, effort), &mut budget)
            .or(Some(draft))
    }
}
