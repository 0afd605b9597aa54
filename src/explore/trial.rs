//! Runs the translator on a derivation, and notes what is new in the run.

use rustc_hash::FxHashSet;

use super::derivation::Derivation;
use super::elites::{Approach, Progress, Trait};
use super::library::{Feature, Focus};
use super::likeness::{Likeness, gap};
use crate::analysis::Basics;
use crate::grammar::{Atom, Expr, RuleId};
use crate::graph::{BitSet, EdgeId, Store};
use crate::rewrite::{Frame, Machine, Step};

/// Scratch space, and the record of the last run.
#[derive(Default)]
pub struct Trial {
    /// The derivation's steps, then the run's.
    pub steps: Vec<Step>,
    /// Each with the generating step that it came from.
    pub features: Vec<(RuleId, Feature, Option<u32>)>,
    pub progress: Vec<Progress>,
    pub work: usize,
    /// Each rule that is to feed another of its phase, with that one. It waits for its feeder.
    pub links: Vec<(RuleId, RuleId)>,
    edges: Vec<Origin>,
    placed: FxHashSet<(usize, Option<EdgeId>)>,
}

#[derive(Clone, Copy, Default)]
struct Origin {
    maker: Option<u32>,
    level: usize,
    /// The generating step that is most to thank for the edge.
    source: Option<u32>,
}

/// Values up to this are told apart even if the grammar does not name them.
const SMALL: u64 = 16;
const WORK_PER_STEP: usize = 40;
/// How many notes of progress a new one is compared with.
const RECENT: usize = 8;
/// A phase that never ends may grow a graph in which one join takes minutes.
const FUEL_PER_STEP: u64 = 1000;
/// It may also grow one that large patterns nearly match in ever more ways.
const MAX_WATCHING: usize = 2_000_000;

impl Trial {
    /// `machine` holds the derivation's input. Stops after `last_level` or `max_translating` steps,
    /// or where a phase seems not to end. `watched` are the rules whose partial matches
    /// count, sorted.
    pub fn run(
        &mut self,
        basics: &Basics,
        machine: &mut Machine,
        derivation: &Derivation,
        watched: &[RuleId],
        last_level: usize,
        max_translating: usize,
    ) {
        let book = basics.book;
        self.steps.clone_from(&derivation.steps);
        self.work = 0;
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
        self.watch_all(basics, machine, watched);
        machine.preference.last = self.links.iter().map(|&(_, fed)| fed).collect();
        let steps_per_phase = 200 + 40 * derivation.size();
        let (fuel, mut burnt) = (FUEL_PER_STEP * steps_per_phase as u64, 0);
        machine.refuel(fuel);
        for level in 1..=last_level {
            let max_steps = (self.steps.len() + steps_per_phase)
                .min(max_translating.saturating_add(derivation.size()));
            burnt += fuel - machine.fuel();
            machine.refuel(fuel);
            machine.enter(level);
            self.watch_all(basics, machine, watched);
            while let Some((rule, frame)) = machine.peek().filter(|_| self.steps.len() < max_steps)
            {
                for edge in self.fire(basics, machine, rule, frame) {
                    let uses = book.matching(machine.store().label(edge), level..level + 1).iter();
                    for used in uses.filter(|it| watched.binary_search(&it.rule).is_ok()) {
                        self.watch(basics, machine.store(), used.rule, (used.atom, edge));
                    }
                }
            }
            if !machine.may_end_level() || machine.fuel() == 0 {
                break;
            }
        }
        let usual = WORK_PER_STEP * (self.steps.len() + 4) + book.grammar.rules.len();
        self.work += usual.max((burnt + fuel - machine.fuel()) as usize);
    }

    /// For each step of the rule, the generating step that it came from.
    pub fn sources_of(&self, rule: RuleId) -> impl Iterator<Item = Option<u32>> {
        let fired = self.features.iter().filter(move |it| it.0 == rule && it.1 == Feature::Fired);
        fired.map(|&(.., source)| source)
    }

    /// For each rule that fired, the generating step that its first step came from.
    pub fn first_sources(&self) -> Vec<(RuleId, u32)> {
        let mut seen = BitSet::default();
        let fired = self.features.iter().filter(|it| it.1 == Feature::Fired);
        let is_first = |&&(rule, ..): &&(RuleId, _, _)| {
            !seen.contains(rule) && {
                seen.insert(rule);
                true
            }
        };
        fired.filter(is_first).filter_map(|&(rule, _, source)| Some((rule, source?))).collect()
    }

    fn fire(
        &mut self,
        basics: &Basics,
        machine: &mut Machine,
        id: RuleId,
        mut frame: Frame,
    ) -> std::ops::Range<EdgeId> {
        let (rule, first) = (&basics.book[id].rule, machine.store().next_id());
        let origins = || frame.edges.iter().map(|&edge| self.edges[edge as usize]);
        // What an earlier level left is the data; what this one made is more likely a token.
        let data = origins().filter(|origin| origin.level < rule.level).find_map(|it| it.source);
        let source = data.or_else(|| origins().find_map(|origin| origin.source));
        self.note_feeders(id, &frame.edges, source);
        self.steps.push(Step::at(basics.book, id, &frame));
        let effect = machine.fire(id, &mut frame);
        machine.preference.last.retain(|&fed| !self.links.contains(&(id, fed)));
        let made = first..machine.store().next_id();
        for atom in &rule.make {
            let shared =
                |used: &Atom| used.terms.iter().filter(|it| atom.terms.contains(it)).count();
            let inputs = rule.left.atoms.iter().zip(&frame.edges).rev();
            let nearest =
                || self.edges[*inputs.max_by_key(|(used, _)| shared(used))?.1 as usize].source;
            let source = data.or_else(nearest).or(source);
            self.edges.push(Origin { maker: Some(id as u32), level: rule.level, source });
        }
        for edge in effect.moved {
            self.edges.push(Origin { maker: Some(id as u32), ..self.edges[edge as usize] });
        }
        let written = rule.make.iter().flat_map(|atom| &atom.terms);
        let terms = made.clone().flat_map(|edge| machine.store().terms(edge));
        for (slot, (written, &value)) in written.zip(terms).enumerate() {
            let is_telling = || {
                value.as_int().is_some_and(|it| it.unsigned_abs() <= SMALL)
                    || basics.constants.index_of(value).is_some()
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

    fn watch_all(&mut self, basics: &Basics, machine: &Machine, watched: &[RuleId]) {
        for &id in watched.iter().filter(|&&it| basics.book[it].rule.level == machine.level()) {
            // A placing looks much the same from each of its edges.
            self.placed.clear();
            for (atom, pattern) in basics.book[id].rule.left.atoms.iter().enumerate() {
                for edge in machine.store().with_label(pattern.label) {
                    if !self.placed.contains(&(atom, Some(edge))) {
                        let likeness = self.watch(basics, machine.store(), id, (atom, edge));
                        self.placed.extend(
                            likeness.into_iter().flat_map(|it| it.edges.into_iter().enumerate()),
                        );
                    }
                }
            }
        }
    }

    /// Notes how nearly the rule matches around one edge.
    fn watch(
        &mut self,
        basics: &Basics,
        store: &Store,
        rule: RuleId,
        seed: (usize, EdgeId),
    ) -> Option<Likeness> {
        let (matcher, approach) = (&basics.book[rule], Approach::Match(rule));
        let atoms = &matcher.rule.left.atoms;
        gap(&atoms[seed.0], store.terms(seed.1)).filter(|_| self.work < MAX_WATCHING)?;
        let likeness = Likeness::around(matcher, store, seed);
        let Likeness { reach, parts, ref edges, work, .. } = likeness;
        self.work += work;
        let is_alike = |it: &Progress| {
            (it.approach, it.reach, it.traits[0]) == (approach, reach, Trait::Parts(parts))
        };
        if !self.progress.iter().rev().take(RECENT).any(is_alike) {
            let of_atom = |(atom, edge): (usize, &Option<EdgeId>)| {
                let edge = edge.filter(|&edge| atoms[atom].may_fit(store.terms(edge)))?;
                let Origin { maker, source, .. } = self.edges[edge as usize];
                Some(Trait::Edge {
                    atom,
                    maker,
                    source: source.map(|it| self.steps[it as usize].rule),
                })
            };
            let traits = [Trait::Parts(parts)]
                .into_iter()
                .chain(edges.iter().enumerate().filter_map(of_atom));
            let progress = Progress {
                approach,
                reach,
                traits: traits.collect(),
                focus: self.focus_of(&likeness),
                lack: likeness.lack,
            };
            self.progress.push(progress);
        }
        Some(likeness)
    }

    /// A source for each atom, and then as many again for the wrong ones.
    fn focus_of(&self, Likeness { edges, wrong, .. }: &Likeness) -> Focus {
        let source = |edge: &Option<EdgeId>| self.edges[(*edge)? as usize].source;
        let Some(mut last) = edges.iter().find_map(source) else { return Focus::new() };
        let own_or_last = |edge| {
            last = source(edge).unwrap_or(last);
            last
        };
        let mut focus: Focus = edges.iter().map(own_or_last).collect();
        wrong.iter().cycle().take(edges.len()).for_each(|&atom| focus.push(focus[atom]));
        focus
    }
}
