//! Builds a derivation from steps of others and from random ones.

use fastrand::Rng;
use smallvec::SmallVec;

use super::derivation::Derivation;
use crate::analysis::Analysis;
use crate::grammar::RuleId;
use crate::graph::{EdgeId, Graph, Term, Terms};
use crate::rewrite::{Flow, Frame, Machine, Step};

pub struct Builder<'a, 'b> {
    pub analysis: &'b Analysis<'b>,
    pub machine: &'a mut Machine<'b>,
    pub random: &'a mut Rng,
    pub derivation: Derivation,
    /// Values that the next random match should choose if it can.
    pub wanted: Terms,
    start: &'b Graph,
    max_size: usize,
}

/// A derivation that steps are copied from.
pub struct Source<'a> {
    pub derivation: &'a Derivation,
    /// For each of its edges, the one that stands for it in the new derivation.
    pub edges: Vec<Option<EdgeId>>,
}

impl<'a> Source<'a> {
    pub fn new(derivation: &'a Derivation) -> Source<'a> {
        let at_start =
            derivation.makers.iter().zip(0..).map(|(maker, edge)| maker.is_none().then_some(edge));
        Source { derivation, edges: at_start.collect() }
    }

    /// The new edge in the place of the step's anchor.
    pub fn anchor(&self, step: usize) -> Option<EdgeId> {
        self.edges[self.derivation.links[step].anchor?.0 as usize]
    }

    pub fn attach(&mut self, step: usize, edge: Option<EdgeId>) {
        if let Some((anchor, _)) = self.derivation.links[step].anchor {
            self.edges[anchor as usize] = edge;
        }
    }
}

/// For the search among the matches of one rule.
const FUEL: u64 = 2000;
/// A choice is drawn afresh this many times before its values are walked through.
const DRAWS: usize = 3;
const REPAIRS: usize = 8;
const MANY_SPARE: usize = 8;

impl<'a, 'b> Builder<'a, 'b> {
    pub fn new(
        analysis: &'b Analysis<'b>,
        start: &'b Graph,
        machine: &'a mut Machine<'b>,
        random: &'a mut Rng,
        max_size: usize,
    ) -> Builder<'a, 'b> {
        machine.restart(start);
        Builder {
            analysis,
            machine,
            random,
            derivation: Derivation::empty(start.edges.len()),
            wanted: Terms::new(),
            start,
            max_size,
        }
    }

    /// Fires the source's step, or the match of its rule at its anchor that is most like it.
    pub fn copy(&mut self, source: &mut Source, index: usize) {
        let original = &source.derivation.steps[index];
        let same = original.renumbered(|edge| source.edges[edge as usize]);
        let frame = same.and_then(|step| self.machine.applicable(&step)).or_else(|| {
            let seed = self.seed_for(source, index)?;
            let chosen = self.analysis.book[original.rule].rule.chosen.clone();
            let likeness = |frame: &Frame| {
                let edges = original.edges.iter().zip(&frame.edges);
                let choices = original.choices.iter().zip(&frame.binding[chosen.clone()]);
                edges.filter(|&(&old, &new)| source.edges[old as usize] == Some(new)).count()
                    + choices.filter(|(old, new)| old == new).count()
            };
            let is_free = source.derivation.label(index).is_none();
            self.best_match(original.rule, Some(seed), likeness)
                .or_else(|| is_free.then(|| self.best_match(original.rule, None, likeness))?)
        });
        if let Some(frame) = frame {
            self.stand_in(source, index, frame);
        }
    }

    /// Fires a match of the rule of the source's step, as that step.
    pub fn stand_in(&mut self, source: &mut Source, index: usize, frame: Frame) {
        let made = self.fire(source.derivation.steps[index].rule, frame);
        for (old, new) in source.derivation.links[index].made.clone().zip(made) {
            source.edges[old as usize] = Some(new);
        }
    }

    pub fn seed_for(&self, source: &Source, index: usize) -> Option<(usize, EdgeId)> {
        let step = &source.derivation.steps[index];
        let atom = self.analysis.book.anchor_atom(step.rule).unwrap_or(0);
        let edge = source.edges[*step.edges.get(atom)? as usize]?;
        self.machine.store().contains(edge).then_some((atom, edge))
    }

    pub fn fire(&mut self, rule: RuleId, mut frame: Frame) -> std::ops::Range<EdgeId> {
        let first = self.machine.store().next_id();
        self.derivation.push(self.analysis.book, Step::at(self.analysis.book, rule, &frame));
        self.machine.fire(rule, &mut frame);
        first..self.machine.store().next_id()
    }

    pub fn random_match(&mut self, rule: RuleId, seed: Option<(usize, EdgeId)>) -> Option<Frame> {
        let (wanted, chosen) =
            (std::mem::take(&mut self.wanted), self.analysis.book[rule].rule.chosen.clone());
        let shared = |frame: &Frame| {
            frame.binding[chosen.clone()].iter().filter(|it| wanted.contains(it)).count()
        };
        let frame = self.best_match(rule, seed, shared)?;
        // The walk sees only the first values of a wide choice.
        let redrawn =
            (0..DRAWS * usize::from(frame.fuel == 0)).find_map(|_| self.redraw(rule, &frame));
        redrawn.or(Some(frame))
    }

    fn redraw(&mut self, id: RuleId, frame: &Frame) -> Option<Frame> {
        let (mut step, rule) =
            (Step::at(self.analysis.book, id, frame), &self.analysis.book[id].rule);
        for (var, value) in rule.chosen.clone().zip(&mut step.choices) {
            *value = self.random.choice(self.analysis.constants.sample(rule.values_of(var)?, 1))?;
        }
        self.machine.applicable(&step)
    }

    /// An applicable match with the highest score, drawn evenly. It has no fuel left if the search
    /// was cut short.
    fn best_match(
        &mut self,
        rule: RuleId,
        seed: Option<(usize, EdgeId)>,
        score: impl Fn(&Frame) -> usize,
    ) -> Option<Frame> {
        let (matcher, store) = (&self.analysis.book[rule], self.machine.store());
        let (mut best, mut best_score, mut ties) = (None, 0, 0);
        let mut search = Frame { fuel: FUEL, ..matcher.frame() };
        let _ = matcher.matches(store, &mut search, seed, |frame| {
            let score = score(frame);
            if score >= best_score && !matcher.is_blocked(store, frame) {
                (ties, best_score) = (if score > best_score { 1 } else { ties + 1 }, score);
                if self.random.usize(..ties) == 0 {
                    best = Some(frame.clone());
                }
            }
            Flow::Continue(())
        });
        best.map(|frame| Frame { fuel: search.fuel, ..frame })
    }

    /// Fires, at the edge, a random one of the rules that take it and that `allowed` lets.
    pub fn expand(
        &mut self,
        edge: EdgeId,
        allowed: impl Fn(RuleId) -> bool,
    ) -> Option<(RuleId, std::ops::Range<EdgeId>)> {
        let (book, store) = (self.analysis.book, self.machine.store());
        let label = store.contains(edge).then(|| store.label(edge))?;
        let takers = book.taking(label, 0..1).filter(|it| {
            book[it.rule].rule.left.atoms[it.atom].may_fit(store.terms(edge))
                && self.analysis.closing.surplus(it.rule).is_some()
                && allowed(it.rule)
        });
        let mut takers: SmallVec<[_; 32]> = takers.collect();
        while !takers.is_empty() {
            let taker = takers.swap_remove(self.random.usize(..takers.len()));
            if let Some(frame) = self.random_match(taker.rule, Some((taker.atom, edge))) {
                return Some((taker.rule, self.fire(taker.rule, frame)));
            }
        }
        None
    }

    /// Fires a match of a random rule that takes no nonterminal: mostly one that shares many nodes
    /// with `near`. The nodes that it makes become the nearest.
    pub fn add_free_step(&mut self, near: &mut Vec<Term>) {
        let mut free: SmallVec<[_; 32]> = self.analysis.book.free_rules().collect();
        self.random.shuffle(&mut free);
        let wanted = &near[near.len().saturating_sub(self.random.usize(..4))..];
        let shared =
            |frame: &Frame| wanted.iter().filter(|node| frame.binding.contains(node)).count();
        let mut found =
            free.into_iter().filter_map(|it| Some((it, self.best_match(it, None, shared)?)));
        if let Some((rule, frame)) = found.next() {
            let first_node = self.machine.store().node_count() as u32;
            self.fire(rule, frame);
            near.extend((first_node..self.machine.store().node_count() as u32).map(Term::node));
        }
    }

    /// Closes the open nonterminals, with about `spare` steps more than that needs. Fails with an
    /// edge that no rule can take.
    pub fn close(&mut self, spare: &mut usize) -> Result<(), EdgeId> {
        let (book, closing) = (self.analysis.book, &self.analysis.closing);
        let surplus = |rule| closing.surplus(rule).unwrap_or(usize::MAX);
        let is_open = |machine: &Machine, edge| book.is_nonterminal(machine.store().label(edge));
        let mut open: Vec<_> =
            self.machine.store().present().filter(|&it| is_open(self.machine, it)).collect();
        // These wait, since another step may yet make what their rules want to read.
        let mut stuck = Vec::new();
        while self.derivation.size() <= self.max_size {
            let is_last_resort = open.is_empty();
            let from = if is_last_resort { &mut stuck } else { &mut open };
            if from.is_empty() {
                break;
            }
            let edge = from.swap_remove(self.random.usize(..from.len()));
            // The last open nonterminal must not end a derivation that is meant to be large.
            let least = usize::from(open.is_empty() && *spare > MANY_SPARE);
            let fired = (self.expand(edge, |rule| (least..=*spare).contains(&surplus(rule))))
                .or_else(|| is_last_resort.then(|| self.expand(edge, |_| true)).flatten());
            match fired {
                Some((rule, made)) => {
                    *spare = spare.saturating_sub(surplus(rule));
                    open.extend(made.filter(|&it| is_open(self.machine, it)));
                }
                None if !self.machine.store().contains(edge) => {}
                None if is_last_resort => return Err(edge),
                None => stuck.push(edge),
            }
        }
        Ok(())
    }

    /// Closes the nonterminals, going back where one is a dead end. `None` if no input comes of it.
    pub fn finish(mut self, mut spare: usize) -> Option<Derivation> {
        if spare > MANY_SPARE && self.analysis.has_free_rules {
            let steps = self.random.usize(..=spare);
            spare -= steps;
            (0..steps).for_each(|_| self.add_free_step(&mut Vec::new()));
        }
        for _ in 0..REPAIRS {
            let Err(edge) = self.close(&mut spare) else {
                let is_input =
                    self.derivation.size() <= self.max_size && self.machine.may_end_level();
                return is_input.then_some(self.derivation);
            };
            let failed =
                std::mem::replace(&mut self.derivation, Derivation::empty(self.start.edges.len()));
            let terms = self.machine.store().edge(edge).terms;
            self.machine.restart(self.start);
            self.repair(&failed, edge, terms);
        }
        None
    }
}
