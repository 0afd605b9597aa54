//! Varies derivations until the run of one meets a goal.

use std::hash::BuildHasher;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use super::derivation::Derivation;
use super::elites::{Approach, Elites, Progress, Reach, Trait};
use super::library::{Feature, Focus, Library, Specimen};
use super::mutation::Change;
use super::targets::Targets;
use super::workshop::Workshop;
use crate::analysis::Basics;
use crate::budget::{Budget, Within};
use crate::grammar::{Bounds, Clause, Goal};
use crate::rewrite::{Replay, Trace};

pub struct Exploration<'a> {
    pub(super) shop: Workshop<'a>,
    goal: &'a Goal,
    pub(super) bounds: Bounds,
    library: &'a Library,
    pub(super) elites: &'a mut Elites,
    /// What the library lacks.
    pub discoveries: Library,
    targets: Targets,
    /// The hashes of the derivations that have been run.
    pub(super) tried: FxHashSet<u64>,
    /// No dearer derivation is run.
    pub(super) max_cost: usize,
}

/// A derivation whose run meets the goal, and its steps up to there.
pub(super) type Hit = (Arc<Derivation>, Trace);

/// The targets are chosen anew after this many variations.
const VARIATIONS_PER_TARGETING: usize = 128;
/// A search with less than this has no time to run each supplier's derivation first.
const WORK_FOR_SUPPLIERS: u64 = 1_000_000;
const WORK_TO_SHRINK: u64 = 30_000_000;

/// What lies somewhat beyond a bound may shrink to lie within it.
fn with_slack(bound: Option<usize>) -> usize {
    bound.map_or(usize::MAX, |it| it.saturating_mul(2).saturating_add(8))
}

impl<'a> Exploration<'a> {
    pub fn new(
        basics: &'a Basics<'a>,
        (start, library): (usize, &'a Library),
        (goal, elites): (&'a Goal, &'a mut Elites),
        bounds: Bounds,
        seed: u64,
    ) -> Exploration<'a> {
        let mut shop = Workshop::new(basics, start, seed);
        shop.favour([goal]);
        let (discoveries, targets, tried) = Default::default();
        Exploration {
            shop,
            goal,
            bounds,
            library,
            elites,
            discoveries,
            targets,
            tried,
            max_cost: usize::MAX,
        }
    }

    pub(super) fn retarget(&mut self) {
        let libraries = [self.library, &self.discoveries];
        let has_fired = |rule| libraries.iter().any(|it| it.get(rule, Feature::Fired).is_some());
        let is_met = |rule, atom| self.elites.has_met(rule, atom) && !self.elites.has_stalled;
        self.targets = Targets::new(self.shop.basics.book, self.goal, has_fired, is_met);
        self.elites.keep_only(&self.targets.watched);
    }

    /// The same exploration, as if it had never begun.
    pub fn restarted(self, seed: u64) -> Exploration<'a> {
        *self.elites = Elites::default();
        let Workshop { basics, start, .. } = self.shop;
        Exploration::new(basics, (start, self.library), (self.goal, self.elites), self.bounds, seed)
    }

    /// Runs the generating steps of a trace, for the sake of what the run shows.
    pub fn try_hint(&mut self, hint: &Trace, budget: &mut Budget) {
        let _ = self.attempt(&self.shop.derivation_of(hint), Change::NONE, usize::MAX, budget);
    }

    /// Closes the nonterminals that a sketch leaves open in a few ways, of which one may meet the goal.
    pub fn follow_hint(&mut self, hint: &Trace, budget: &mut Budget) -> Option<Trace> {
        let derivation = self.shop.derivation_of(hint);
        let mut spares = [0, 0, 1, 2, 3, 4].into_iter();
        spares.find_map(|spare| self.try_and_shrink(&derivation, spare, budget).ok()?)
    }

    /// Steps that meet the goal within the bounds.
    pub fn search(&mut self, budget: &mut Budget) -> Within<Trace> {
        budget.spend(1)?;
        self.retarget();
        let has_time = budget.left() > WORK_FOR_SUPPLIERS;
        let suppliers = self.targets.suppliers.iter().copied().filter(|_| has_time);
        let fired = self.goal.required().chain(suppliers).unique().map(Clause::fires);
        let clauses = self.goal.clauses.iter().cloned().chain(fired).collect_vec();
        for known in clauses.iter().filter_map(|clause| self.library.showing(clause)) {
            if let Some(trace) = self.try_and_shrink(&known.derivation, 0, budget)? {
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

    pub(super) fn vary_once(
        &mut self,
        max_size: usize,
        budget: &mut Budget,
    ) -> Within<Option<Hit>> {
        let parent = self.draw();
        let donor = if self.shop.random.u8(..3) == 0 { parent.clone() } else { self.draw() };
        let room = max_size.saturating_sub(parent.derivation.size());
        let change = self.shop.any_change(&parent, &donor, room);
        self.attempt(&parent.derivation, change, max_size, budget)
    }

    fn draw(&mut self) -> Specimen {
        let Exploration { elites, library, discoveries, targets, shop, .. } = self;
        let (random, grammar) = (&mut shop.random, shop.basics.book.grammar);
        let drawn = (0..4).find_map(|_| {
            let rule = match random.u8(..10) {
                0..2 => random.choice(targets.suppliers.iter()).copied()?,
                2 => random.usize(..grammar.rules.len()),
                _ => return elites.draw(random).cloned(),
            };
            let [first, second] =
                if random.bool() { [*library, discoveries] } else { [discoveries, *library] };
            first.draw(rule, random).or_else(|| second.draw(rule, random)).cloned()
        });
        drawn.unwrap_or_else(|| Specimen {
            derivation: Arc::new(shop.derivation_of(&Trace::default())),
            focus: Focus::new(),
        })
    }

    fn try_and_shrink(
        &mut self,
        derivation: &Derivation,
        spare: usize,
        budget: &mut Budget,
    ) -> Within<Option<Trace>> {
        let max_size = with_slack(self.bounds.generate);
        let hit = self.attempt(derivation, Change { spare, ..Change::NONE }, max_size, budget)?;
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
        change: Change,
        max_size: usize,
        budget: &mut Budget,
    ) -> Within<Option<Hit>> {
        let grammar = self.shop.basics.book.grammar;
        let built = self.shop.build(parent, change, max_size, budget)?;
        let Some(mut derivation) = built.filter(|it| it.cost <= self.max_cost) else {
            return Ok(None);
        };
        if change.spare > 0 && self.shop.random.u8(..8) == 0 {
            derivation.rotation = self.shop.random.usize(..grammar.rules.len());
        }
        if !self.tried.insert(FxBuildHasher.hash_one((&derivation.steps, derivation.rotation))) {
            return Ok(None);
        }
        let extent = (self.goal.last_level(grammar), with_slack(self.bounds.translate));
        self.shop.run(&derivation, &self.targets.watched, extent, budget)?;
        let derivation = Arc::new(derivation);
        self.keep(&derivation);
        let has_firings = self.count_firings(&derivation);
        Ok(has_firings.then(|| Some((derivation, self.steps_to_goal(budget)?))).flatten())
    }

    fn keep(&mut self, derivation: &Arc<Derivation>) {
        for &(rule, feature, source) in &self.shop.trial.features {
            let is_news = |library: &Library| library.would_take(rule, feature, derivation.cost);
            if is_news(self.library) && is_news(&self.discoveries) {
                let focus = source.into_iter().collect();
                self.discoveries.insert(
                    rule,
                    feature,
                    Specimen { derivation: Arc::clone(derivation), focus },
                );
            }
        }
        for progress in &self.shop.trial.progress {
            self.elites.offer(progress, derivation, &mut self.shop.random);
        }
    }

    /// Whether the run has all the firings that the goal asks for.
    fn count_firings(&mut self, derivation: &Arc<Derivation>) -> bool {
        let (mut focus, mut has_all, mut parts) = (Focus::new(), true, 0);
        for (rule, wanted) in self.goal.clauses.iter().flat_map(Clause::firings) {
            let sources = self.shop.trial.sources_of(rule).take(wanted);
            let count = sources.map(|source| focus.extend(source)).count();
            has_all &= count == wanted;
            parts += count * (1 + self.shop.basics.book[rule].rule.left.parts());
        }
        if parts > 0 {
            let rules = focus.iter().map(|&step| derivation.steps[step as usize].rule);
            let traits =
                SmallVec::from([Trait::Parts(FxBuildHasher.hash_one(rules.collect_vec()))]);
            let reach = Reach { parts, nearness: None };
            let progress =
                Progress { approach: Approach::Firings, reach, traits, focus, lack: None };
            self.elites.offer(&progress, derivation, &mut self.shop.random);
        }
        has_all
    }

    fn steps_to_goal(&self, budget: &mut Budget) -> Option<Trace> {
        let mut trace = self.shop.trace();
        let replay = budget
            .burn(|fuel| Replay::with_fuel(self.shop.basics.book, &trace, [self.goal], fuel))
            .ok()?;
        trace.steps.truncate(replay.size + replay.meets_within(self.goal, Bounds::default())?);
        Some(trace)
    }
}
