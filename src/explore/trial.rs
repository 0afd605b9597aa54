//! Runs the translator on a derivation, and notes what is new in the run.

use std::cell::RefCell;
use std::cmp::Reverse;

use super::derivation::Derivation;
use super::elites::{Approach, Reach};
use super::library::{Feature, Focus};
use crate::analysis::Analysis;
use crate::grammar::{Comparison, Condition, Expr, RuleId};
use crate::graph::{EdgeId, Label, Store, Term};
use crate::rewrite::{Flow, Frame, Host, Machine, Step};

/// Scratch space, and the record of the last run.
#[derive(Default)]
pub struct Trial {
    /// The derivation's steps, then the run's.
    pub steps: Vec<Step>,
    /// Each with the generating step that it came from.
    pub features: Vec<(RuleId, Feature, Option<u32>)>,
    pub progress: Vec<(Approach, Reach, Focus)>,
    pub work: usize,
    edges: Vec<Origin>,
}

#[derive(Clone, Copy, Default)]
struct Origin {
    maker: Option<u32>,
    level: usize,
    /// The generating step that is most to thank for the edge.
    source: Option<u32>,
}

/// For following one edge as far as it matches.
const FUEL: u64 = 200;
/// Values up to this are told apart even if the grammar does not name them.
const SMALL: u64 = 16;
const WORK_PER_STEP: usize = 40;
/// A phase that never ends may grow a graph in which one join takes minutes.
const FUEL_PER_STEP: u64 = 1000;

impl Trial {
    /// `machine` holds the derivation's input. Stops after `last_level` or `max_translating` steps,
    /// or where a phase seems not to end. `watched` are the rules whose partial matches
    /// count, sorted.
    pub fn run(
        &mut self,
        analysis: &Analysis,
        machine: &mut Machine,
        derivation: &Derivation,
        watched: &[RuleId],
        last_level: usize,
        max_translating: usize,
    ) {
        let book = analysis.book;
        self.steps.clone_from(&derivation.steps);
        self.features.clear();
        self.progress.clear();
        self.edges.clear();
        self.edges.extend(derivation.makers.iter().map(|maker| Origin {
            maker: maker.map(|step| derivation.steps[step].rule as u32),
            level: 0,
            source: maker.map(|step| step as u32),
        }));
        for (index, step) in derivation.steps.iter().enumerate() {
            self.note_feeders(step.rule, &step.edges, Some(index as u32));
        }
        self.watch_all(analysis, machine, watched);
        let max_steps =
            (200 + 40 * derivation.size()).min(max_translating.saturating_add(derivation.size()));
        let fuel = FUEL_PER_STEP * max_steps as u64;
        machine.refuel(fuel);
        for level in 1..=last_level {
            machine.enter(level);
            self.watch_all(analysis, machine, watched);
            while let Some((rule, frame)) = machine.peek().filter(|_| self.steps.len() < max_steps)
            {
                for edge in self.fire(analysis, machine, rule, frame) {
                    let uses = book.matching(machine.store().label(edge), level..level + 1).iter();
                    for used in uses.filter(|it| watched.binary_search(&it.rule).is_ok()) {
                        self.watch(analysis, machine.store(), used.rule, (used.atom, edge));
                    }
                }
            }
            if !machine.may_end_level() || machine.fuel() == 0 {
                break;
            }
        }
        self.work = WORK_PER_STEP * (self.steps.len() + 4) + book.grammar.rules.len();
        self.work = self.work.max((fuel - machine.fuel()) as usize);
    }

    fn fire(
        &mut self,
        analysis: &Analysis,
        machine: &mut Machine,
        id: RuleId,
        mut frame: Frame,
    ) -> std::ops::Range<EdgeId> {
        let (rule, first) = (&analysis.book[id].rule, machine.store().next_id());
        let origins = || frame.edges.iter().map(|&edge| self.edges[edge as usize]);
        // What an earlier level left is the data; what this one made is more likely a token.
        let data = origins().filter(|origin| origin.level < rule.level);
        let source = data.chain(origins()).find_map(|origin| origin.source);
        self.note_feeders(id, &frame.edges, source);
        self.steps.push(Step::at(analysis.book, id, &frame));
        machine.fire(id, &mut frame);
        let made = first..machine.store().next_id();
        self.edges.resize(
            made.end as usize,
            Origin { maker: Some(id as u32), level: rule.level, source },
        );
        let written = rule.make.iter().flat_map(|atom| &atom.terms);
        let terms = made.clone().flat_map(|edge| machine.store().terms(edge));
        for (slot, (written, &value)) in written.zip(terms).enumerate() {
            let is_telling = || {
                value.as_int().is_some_and(|it| it.unsigned_abs() <= SMALL)
                    || analysis.constants.index_of(value).is_some()
            };
            if value.as_node().is_none() && !matches!(written, Expr::Value(_)) && is_telling() {
                self.features.push((id, Feature::Valued { slot: slot as u16, value }, source));
            }
        }
        made
    }

    fn note_feeders(&mut self, rule: RuleId, edges: &[EdgeId], source: Option<u32>) {
        self.features.push((rule, Feature::Fired, source));
        for (atom, &edge) in edges.iter().enumerate() {
            if let Some(maker) = self.edges[edge as usize].maker {
                self.features.push((
                    rule,
                    Feature::FedBy { atom: atom as u16, rule: maker },
                    source,
                ));
            }
        }
    }

    fn watch_all(&mut self, analysis: &Analysis, machine: &Machine, watched: &[RuleId]) {
        for &id in watched.iter().filter(|&&it| analysis.book[it].rule.level == machine.level()) {
            for (atom, pattern) in analysis.book[id].rule.left.atoms.iter().enumerate() {
                for edge in machine.store().with_label(pattern.label) {
                    self.watch(analysis, machine.store(), id, (atom, edge));
                }
            }
        }
    }

    /// Notes how far the rule matches from one edge.
    fn watch(&mut self, analysis: &Analysis, store: &Store, rule: RuleId, seed: (usize, EdgeId)) {
        let (matcher, host) = (&analysis.book[rule], Gauge { store, furthest: RefCell::default() });
        let _ = matcher.matches(
            &host,
            &mut Frame { fuel: FUEL, ..matcher.frame() },
            Some(seed),
            |frame| {
                let conditions = matcher.rule.left.conditions.iter();
                let mut blockers = conditions.filter(|it| !it.holds(&frame.binding)).count() as u64;
                for nac in 0..matcher.rule.nacs.len() {
                    let _ = matcher.occurrences(store, frame, nac, |_| {
                        blockers += 1;
                        Flow::Continue(())
                    });
                }
                host.missed(matcher.rule.left.parts(), frame, || Some(blockers));
                Flow::Continue(())
            },
        );
        let (reach, edges) = host.furthest.into_inner();
        let approach = Approach::Match { rule, seed: seed.0 };
        let known = self.progress.iter().position(|it| it.0 == approach);
        if reach > known.map_or_else(Reach::default, |at| self.progress[at].1) {
            let sources = edges.iter().filter_map(|&edge| self.edges.get(edge as usize)?.source);
            known.map(|at| self.progress.swap_remove(at));
            self.progress.push((approach, reach, sources.collect()));
        }
    }
}

/// A graph that remembers the furthest that a join got in it.
struct Gauge<'a> {
    store: &'a Store,
    furthest: RefCell<(Reach, Focus)>,
}

impl Gauge<'_> {
    fn note(&self, reach: Reach, frame: &Frame) {
        let mut furthest = self.furthest.borrow_mut();
        if reach > furthest.0 {
            *furthest = (reach, frame.edges[..].into());
        }
    }
}

impl Host for Gauge<'_> {
    fn candidates(
        &self,
        label: Label,
        known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = EdgeId> {
        self.store.narrowed(label, known)
    }

    fn terms(&self, edge: EdgeId) -> impl AsRef<[Term]> {
        self.store.terms(edge)
    }

    /// Terms that should differ count against a whole match only. Making them differ is easier
    /// than finding the edges, and would hide how many of those there are.
    fn holds(&self, condition: &Condition, binding: &[Term]) -> bool {
        matches!(condition, Condition::Compare(Comparison::NotEqual, Expr::Var(_), Expr::Var(_)))
            || condition.holds(binding)
    }

    fn passed(&self, parts: usize, frame: &Frame) {
        self.note(Reach { parts, nearness: None }, frame);
    }

    fn missed(&self, parts: usize, frame: &Frame, gap: impl FnOnce() -> Option<u64>) {
        self.note(Reach { parts, nearness: gap().map(Reverse) }, frame);
    }
}
