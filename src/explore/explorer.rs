//! Varies derivations until the run of one meets a goal, and then makes that one small.

use std::hash::BuildHasher;
use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::builder::Builder;
use super::derivation::Derivation;
use super::elites::{Approach, Elites, Progress, Reach, Trait};
use super::library::{Feature, Focus, Library, Specimen};
use super::mutation::Mutation;
use super::targets::Targets;
use super::trial::Trial;
use crate::analysis::Analysis;
use crate::budget::{Budget, Within};
use crate::grammar::{Bounds, Clause, Goal};
use crate::rewrite::{Machine, Preference, Replay, Trace};

pub struct Exploration<'a> {
    pub(super) analysis: &'a Analysis<'a>,
    pub(super) start: usize,
    goal: &'a Goal,
    bounds: Bounds,
    pub(super) library: &'a Library,
    pub(super) elites: &'a mut Elites,
    /// What the library lacks.
    pub discoveries: Library,
    pub(super) targets: Targets,
    machine: Machine<'a>,
    trial: Trial,
    /// The hashes of the derivations that have been run.
    tried: FxHashSet<u64>,
    pub(super) random: Rng,
}

/// The targets are chosen anew after this many variations.
const VARIATIONS_PER_TARGETING: usize = 128;
/// How many steps a derivation may gain besides the spare ones.
const MAX_GROWTH: usize = 60;
/// A search with less than this has no time to run each supplier's derivation first.
const WORK_FOR_SUPPLIERS: u64 = 1_000_000;
const NEAR_MISSES_TO_BEGIN: usize = 16;
const WORK_TO_SHRINK: u64 = 30_000_000;

/// What lies somewhat beyond a bound may shrink to lie within it.
fn with_slack(bound: Option<usize>) -> usize {
    bound.map_or(usize::MAX, |it| it.saturating_mul(2).saturating_add(8))
}

impl<'a> Exploration<'a> {
    pub fn new(
        analysis: &'a Analysis<'a>,
        (start, library): (usize, &'a Library),
        (goal, elites): (&'a Goal, &'a mut Elites),
        bounds: Bounds,
        seed: u64,
    ) -> Exploration<'a> {
        let book = analysis.book;
        let mut machine =
            Machine::over(book.empty_store(), book, &book.grammar.starts[start].graph);
        machine.preference = Preference { first: goal.required().unique().collect(), rotation: 0 };
        Exploration {
            analysis,
            start,
            goal,
            bounds,
            library,
            elites,
            discoveries: Library::default(),
            targets: Targets::default(),
            machine,
            trial: Trial::default(),
            tried: FxHashSet::default(),
            random: Rng::with_seed(seed),
        }
    }

    fn retarget(&mut self) {
        let has_fired = |rule| {
            [self.library, &self.discoveries]
                .iter()
                .any(|it| it.get(rule, Feature::Fired).is_some())
        };
        let is_met = |rule, atom| self.elites.has_met(rule, atom) && !self.elites.has_stalled;
        self.targets = Targets::new(self.analysis.book, self.goal, has_fired, is_met);
        self.elites.keep_only(&self.targets.watched);
    }

    /// The same exploration, as if it had never begun.
    pub fn restarted(self, seed: u64) -> Exploration<'a> {
        *self.elites = Elites::default();
        Exploration::new(
            self.analysis,
            (self.start, self.library),
            (self.goal, self.elites),
            self.bounds,
            seed,
        )
    }

    /// Runs the generating steps of a trace, for the sake of what the run shows.
    pub fn try_hint(&mut self, hint: &Trace, budget: &mut Budget) {
        let _ = self.attempt(&self.derivation_of(hint), 0, Mutation::Keep, (0, usize::MAX), budget);
    }

    /// Closes the nonterminals that a sketch leaves open in a few ways, of which one may meet the goal.
    pub fn follow_hint(&mut self, hint: &Trace, budget: &mut Budget) -> Option<Trace> {
        let derivation = self.derivation_of(hint);
        [0, 0, 1, 2, 3, 4]
            .into_iter()
            .find_map(|spare| self.try_and_shrink(&derivation, spare, budget).ok()?)
    }

    fn derivation_of(&self, trace: &Trace) -> Derivation {
        let book = self.analysis.book;
        let mut derivation = Derivation::empty(book.grammar.starts[self.start].graph.edges.len());
        trace.steps[..trace.size(book)].iter().for_each(|step| derivation.push(book, step.clone()));
        derivation
    }

    /// Steps that meet the goal within the bounds.
    pub fn search(&mut self, budget: &mut Budget) -> Within<Trace> {
        budget.spend(1)?;
        self.retarget();
        let suppliers = self
            .targets
            .suppliers
            .iter()
            .copied()
            .unique()
            .filter(|_| budget.left() > WORK_FOR_SUPPLIERS);
        let known = self
            .goal
            .required()
            .chain(suppliers)
            .filter_map(|rule| self.library.get(rule, Feature::Fired));
        for derivation in known.map(|it| &it.derivation).collect_vec() {
            if let Some(trace) = self.try_and_shrink(derivation, 0, budget)? {
                return Ok(trace);
            }
        }
        let mut variations = 0;
        loop {
            variations += 1;
            if variations % VARIATIONS_PER_TARGETING == 0 {
                self.retarget();
            }
            let hit = self.vary_once(with_slack(self.bounds.generate), budget)?;
            if let Some(trace) = self.shrink_into_bounds(hit, budget)? {
                return Ok(trace);
            }
        }
    }

    /// A smaller test than this one. The near misses that are smaller lead the way.
    pub fn improve(&mut self, test: &Trace, budget: &mut Budget) -> Option<Trace> {
        let mut best = (Arc::new(self.derivation_of(test)), test.clone());
        let size = best.0.size();
        self.retarget();
        loop {
            *self.elites = Elites::default();
            self.tried.clear();
            let Some(most) = best.0.size().checked_sub(1) else { break };
            let mut hits = (0..).filter_map(|nth| {
                match nth < NEAR_MISSES_TO_BEGIN {
                    true => {
                        let (site, mutation, spare) = self.trimming(&best.0);
                        self.attempt(&best.0, site, mutation, (spare, most), budget)
                    }
                    false => self.vary_once(most, budget),
                }
                .transpose()
            });
            let Some(Ok(smaller)) = hits.next() else { break };
            best = smaller;
        }
        (best.0.size() < size).then_some(best.1)
    }

    fn vary_once(&mut self, max_size: usize, budget: &mut Budget) -> Within<Option<Hit>> {
        let parent = self.draw();
        let donor = if self.random.u8(..3) == 0 { parent.clone() } else { self.draw() };
        let room = max_size.saturating_sub(parent.derivation.size());
        let (site, mutation, spare) = if self.random.u8(..16) == 0 {
            self.trimming(&parent.derivation)
        } else {
            let part = self.random.u32(..) as usize;
            let site = self.site_in(&parent, part);
            let spare = self.spare_steps().min(room);
            (site, self.mutation(&parent.derivation, site, (&donor, part)), spare)
        };
        self.attempt(&parent.derivation, site, mutation, (spare, max_size), budget)
    }

    fn try_and_shrink(
        &mut self,
        derivation: &Derivation,
        spare: usize,
        budget: &mut Budget,
    ) -> Within<Option<Trace>> {
        let max_size = with_slack(self.bounds.generate);
        let hit = self.attempt(derivation, 0, Mutation::Keep, (spare, max_size), budget)?;
        self.shrink_into_bounds(hit, budget)
    }

    fn shrink_into_bounds(
        &mut self,
        hit: Option<Hit>,
        budget: &mut Budget,
    ) -> Within<Option<Trace>> {
        let Some(hit) = hit else { return Ok(None) };
        // What is found is not given up for want of budget, but what that takes is charged.
        let allowance = budget.left().saturating_add(WORK_TO_SHRINK);
        let mut own = budget.with_work(allowance);
        let (derivation, trace) = self.shrink(hit, &mut own);
        if self.bounds.admit(derivation.size(), trace.steps.len() - derivation.size()) {
            return Ok(Some(trace));
        }
        budget.spend((allowance - own.left()) as usize).map(|()| None)
    }

    /// Builds and runs one derivation, and keeps it if it shows something new.
    pub(super) fn attempt(
        &mut self,
        parent: &Derivation,
        site: usize,
        mutation: Mutation,
        (spare, max_size): (usize, usize),
        budget: &mut Budget,
    ) -> Within<Option<Hit>> {
        let grammar = self.analysis.book.grammar;
        let is_wild = spare > 0 && self.random.u8(..8) == 0;
        let rotation =
            if is_wild { self.random.usize(..grammar.rules.len()) } else { parent.rotation };
        let start = &grammar.starts[self.start].graph;
        let max_size = max_size.min(parent.size() + spare + MAX_GROWTH);
        let mut builder =
            Builder::new(self.analysis, start, &mut self.machine, &mut self.random, max_size);
        builder.vary(parent, site, mutation);
        budget.spend(200 + 40 * parent.size())?;
        let Some(derivation) = builder.finish(spare) else { return Ok(None) };
        if !self.tried.insert(FxBuildHasher.hash_one((&derivation.steps, rotation))) {
            return Ok(None);
        }
        let derivation = Arc::new(Derivation { rotation, ..derivation });
        self.machine.preference.rotation = rotation;
        self.trial.run(
            self.analysis,
            &mut self.machine,
            &derivation,
            &self.targets.watched,
            self.goal.last_level(grammar),
            with_slack(self.bounds.translate),
        );
        budget.spend(self.trial.work)?;
        let lacking = self.keep(&derivation);
        Ok(if lacking == 0 { self.steps_to_goal().map(|trace| (derivation, trace)) } else { None })
    }

    /// Returns how many of the firings that the goal asks for the run lacks.
    fn keep(&mut self, derivation: &Arc<Derivation>) -> usize {
        let size = derivation.size();
        let specimen = |focus: Focus| Specimen { derivation: Arc::clone(derivation), focus };
        for &(rule, feature, source) in &self.trial.features {
            if self.library.would_take(rule, feature, size)
                && self.discoveries.would_take(rule, feature, size)
            {
                self.discoveries.insert(rule, feature, specimen(source.into_iter().collect()));
            }
        }
        for progress in &self.trial.progress {
            self.elites.offer(progress, derivation, &mut self.random);
        }
        let (mut focus, mut lacking, mut reach) = (Focus::new(), 0, 0);
        for (rule, wanted) in self.goal.clauses.iter().flat_map(Clause::firings) {
            let fired =
                self.trial.features.iter().filter(|it| it.0 == rule && it.1 == Feature::Fired);
            let count = fired.take(wanted).inspect(|(.., source)| focus.extend(*source)).count();
            lacking += wanted - count;
            reach += count * (1 + self.analysis.book[rule].rule.left.parts());
        }
        if reach > 0 {
            let reach = Reach { parts: reach, nearness: None };
            let way = FxBuildHasher
                .hash_one(focus.iter().map(|&it| derivation.steps[it as usize].rule).collect_vec());
            self.elites.offer(
                &Progress {
                    approach: Approach::Firings,
                    reach,
                    traits: smallvec::smallvec![Trait::Parts(way)],
                    focus,
                },
                derivation,
                &mut self.random,
            );
        }
        lacking
    }

    fn steps_to_goal(&self) -> Option<Trace> {
        let mut trace = Trace { start: self.start, steps: self.trial.steps.clone() };
        let replay = Replay::of(self.analysis.book, &trace, [self.goal]).ok()?;
        trace.steps.truncate(replay.size + replay.meets_within(self.goal, Bounds::default())?);
        Some(trace)
    }
}

/// A derivation whose run meets the goal, and its steps up to there.
pub(super) type Hit = (Arc<Derivation>, Trace);
