//! Builds a derivation from steps of others and from random ones.

use fastrand::Rng;
use smallvec::SmallVec;

use super::derivation::Derivation;
use crate::analysis::Basics;
use crate::grammar::RuleId;
use crate::graph::{EdgeId, Graph, Term, Terms};
use crate::rewrite::{Flow, Frame, Machine, Step};

pub struct Builder<'a, 'b> {
    pub basics: &'a Basics<'b>,
    pub machine: &'a mut Machine<'b>,
    pub random: &'a mut Rng,
    pub derivation: Derivation,
    /// Values that the next random match should choose if it can.
    pub wanted: Terms,
    /// By generating rule: how much likelier it is than its cost says. Empty for no such bias.
    pub leanings: Vec<f32>,
    start: &'b Graph,
    max_size: usize,
}

/// A derivation that steps are copied from.
#[derive(Clone)]
pub struct Source<'a> {
    pub derivation: &'a Derivation,
    /// For each of its edges, the one that stands for it in the new derivation.
    pub edges: Vec<Option<EdgeId>>,
    /// The same for its nodes.
    nodes: Vec<Option<Term>>,
}

impl<'a> Source<'a> {
    pub fn new(derivation: &'a Derivation) -> Source<'a> {
        let at_start = |makers: &'a [Option<usize>]| {
            makers.iter().zip(0..).map(|(maker, own)| maker.is_none().then_some(own))
        };
        let nodes = at_start(&derivation.node_makers).map(|node| node.map(Term::node)).collect();
        Source { derivation, edges: at_start(&derivation.makers).collect(), nodes }
    }

    fn term(&self, old: Term) -> Option<Term> {
        old.as_node().map_or(Some(old), |node| self.nodes[node as usize])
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
        basics: &'a Basics<'b>,
        start: &'b Graph,
        machine: &'a mut Machine<'b>,
        random: &'a mut Rng,
        max_size: usize,
    ) -> Builder<'a, 'b> {
        machine.restart(start);
        Builder {
            basics,
            machine,
            random,
            derivation: Derivation::empty(start),
            wanted: Terms::new(),
            leanings: Vec::new(),
            start,
            max_size,
        }
    }

    /// Fires the source's step, or the match of its rule at its anchor that is most like it.
    pub fn copy(&mut self, source: &mut Source, index: usize) {
        let original = &source.derivation.steps[index];
        let same = original
            .renumbered(|edge| source.edges[edge as usize], |node| source.nodes[node as usize]);
        let frame = same.and_then(|step| self.machine.applicable(&step)).or_else(|| {
            let seed = self.seed_for(source, index)?;
            let chosen = self.basics.book[original.rule].rule.chosen.clone();
            let likeness = |frame: &Frame| {
                let edges = original.edges.iter().zip(&frame.edges);
                let choices = original.choices.iter().zip(&frame.binding[chosen.clone()]);
                edges.filter(|&(&old, &new)| source.edges[old as usize] == Some(new)).count()
                    + choices.filter(|&(&old, &new)| source.term(old) == Some(new)).count()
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
        let (first_node, born) =
            (self.machine.store().node_count() as u32, source.derivation.links[index].born.clone());
        born.zip(first_node..)
            .for_each(|(old, new)| source.nodes[old as usize] = Some(Term::node(new)));
        let made = self.fire(source.derivation.steps[index].rule, frame);
        for (old, new) in source.derivation.links[index].made.clone().zip(made) {
            source.edges[old as usize] = Some(new);
        }
    }

    pub fn seed_for(&self, source: &Source, index: usize) -> Option<(usize, EdgeId)> {
        let step = &source.derivation.steps[index];
        let atom = self.basics.book.anchor_atom(step.rule).unwrap_or(0);
        let edge = source.edges[*step.edges.get(atom)? as usize]?;
        self.machine.store().contains(edge).then_some((atom, edge))
    }

    pub fn fire(&mut self, rule: RuleId, mut frame: Frame) -> std::ops::Range<EdgeId> {
        let first = self.machine.store().next_id();
        self.machine.fire(rule, &mut frame);
        self.derivation.push(self.machine, Step::at(self.basics.book, rule, &frame));
        first..self.machine.store().next_id()
    }

    pub fn random_match(&mut self, rule: RuleId, seed: Option<(usize, EdgeId)>) -> Option<Frame> {
        let (wanted, chosen) =
            (std::mem::take(&mut self.wanted), self.basics.book[rule].rule.chosen.clone());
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
        let (mut step, rule) = (Step::at(self.basics.book, id, frame), &self.basics.book[id].rule);
        for (var, value) in rule.chosen.clone().zip(&mut step.choices) {
            if let Some(values) = rule.values_of(var) {
                *value = self.random.choice(self.basics.constants.sample(values, 1))?;
            }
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
        let (matcher, store) = (&self.basics.book[rule], self.machine.store());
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
        let (book, store) = (self.basics.book, self.machine.store());
        let label = store.contains(edge).then(|| store.label(edge))?;
        let takers = book.taking(label, 0..1).filter(|it| {
            book[it.rule].rule.left.atoms[it.atom].may_fit(store.terms(edge))
                && self.basics.closing.surplus(it.rule).is_some()
                && allowed(it.rule)
        });
        let mut takers: SmallVec<_, 32> = takers.collect();
        while !takers.is_empty() {
            let taker = takers.swap_remove(self.draw(takers.iter().map(|it| it.rule)));
            if let Some(frame) = self.random_match(taker.rule, Some((taker.atom, edge))) {
                return Some((taker.rule, self.fire(taker.rule, frame)));
            }
        }
        None
    }

    /// The position of one of the rules. Twice the cost gives half the chance.
    fn draw(&mut self, rules: impl ExactSizeIterator<Item = RuleId> + Clone) -> usize {
        let weight = |rule: RuleId| {
            self.leanings.get(rule).unwrap_or(&1.0) / self.basics.book[rule].rule.cost as f32
        };
        let mut left = self.random.f32() * rules.clone().map(weight).sum::<f32>();
        let last = rules.len() - 1;
        rules
            .map(weight)
            .position(|weight| {
                left -= weight;
                left < 0.0
            })
            .unwrap_or(last)
    }

    /// Fires a match of a random rule that takes no nonterminal: mostly one that shares many nodes
    /// with `near`. The nodes that it makes become the nearest.
    pub fn add_free_step(&mut self, near: &mut Vec<Term>) {
        let mut free: SmallVec<_, 32> = self.basics.book.free_rules().collect();
        let wanted = &near[near.len().saturating_sub(self.random.usize(..4))..];
        let shared =
            |frame: &Frame| wanted.iter().filter(|node| frame.binding.contains(node)).count();
        let mut found = None;
        while found.is_none() && !free.is_empty() {
            let rule = free.swap_remove(self.draw(free.iter().copied()));
            found = self.best_match(rule, None, shared).map(|frame| (rule, frame));
        }
        if let Some((rule, frame)) = found {
            let first_node = self.machine.store().node_count() as u32;
            self.fire(rule, frame);
            near.extend((first_node..self.machine.store().node_count() as u32).map(Term::node));
        }
    }

    /// Closes the open nonterminals, with about `spare` steps more than that needs. Fails with an
    /// edge that no rule can take.
    pub fn close(&mut self, spare: &mut usize) -> Result<(), EdgeId> {
        let (book, closing) = (self.basics.book, &self.basics.closing);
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
    pub fn finish(self, spare: usize) -> Option<Derivation> {
        if spare > MANY_SPARE {
            self.add_free_steps_and_finish(spare)
        } else {
            self.close_and_repair(spare, 0)
        }
    }

    /// Some of the free steps come last, so that they can build on what the nonterminals have become.
    pub fn add_free_steps_and_finish(mut self, spare: usize) -> Option<Derivation> {
        let free = if self.basics.has_free_rules { self.random.usize(..=spare) } else { 0 };
        let first = self.random.usize(..=free);
        (0..first).for_each(|_| self.add_free_step(&mut Vec::new()));
        self.close_and_repair(spare - free, free - first)
    }

    fn close_and_repair(mut self, mut spare: usize, mut free: usize) -> Option<Derivation> {
        for _ in 0..REPAIRS {
            let mut closed = self.close(&mut spare);
            if closed.is_ok() && free > 0 {
                (0..std::mem::take(&mut free)).for_each(|_| self.add_free_step(&mut Vec::new()));
                closed = self.close(&mut spare);
            }
            let Err(edge) = closed else {
                let is_input =
                    self.derivation.size() <= self.max_size && self.machine.may_end_level();
                return is_input.then_some(self.derivation);
            };
            let failed = std::mem::replace(&mut self.derivation, Derivation::empty(self.start));
            let stuck = self.machine.store().edge(edge);
            self.machine.restart(self.start);
            self.repair(&failed, edge, stuck);
        }
        None
    }
}
