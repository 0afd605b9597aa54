//! A graph that is being rewritten.

use smallvec::SmallVec;

use super::agenda::{Agenda, Preference};
use super::{Effect, Flow, Frame, Lookup, Rulebook};
use crate::grammar::RuleId;
use crate::graph::{EdgeId, Graph, Incidence, Store, Term};

/// A rule and one of its matches.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub rule: RuleId,
    /// The edges that it takes, then those that it keeps.
    pub edges: SmallVec<EdgeId, 4>,
    /// The terms of the rule's chosen variables. Only a predicate chooses a node.
    pub choices: SmallVec<Term, 2>,
}

impl Step {
    #[inline]
    pub fn at(book: &Rulebook, rule: RuleId, frame: &Frame) -> Step {
        // For so few items, a loop is quicker than a call that copies them.
        let mut step = Step { rule, edges: SmallVec::new(), choices: SmallVec::new() };
        frame.edges.iter().for_each(|&edge| step.edges.push(edge));
        book[rule].rule.chosen.clone().for_each(|var| step.choices.push(frame.binding[var]));
        step
    }

    /// Whether it is of the same rule, and chooses the same values.
    pub fn is_like(&self, other: &Step) -> bool {
        (self.rule, &self.choices) == (other.rule, &other.choices)
    }

    /// The same step in another numbering of the edges and nodes.
    pub fn renumbered(
        &self,
        edge: impl Fn(EdgeId) -> Option<EdgeId>,
        node: impl Fn(u32) -> Option<Term>,
    ) -> Option<Step> {
        let edges = self.edges.iter().copied().map(edge).collect::<Option<_>>()?;
        let choices = self.choices.iter().map(|&it| it.as_node().map_or(Some(it), &node));
        Some(Step { rule: self.rule, edges, choices: choices.collect::<Option<_>>()? })
    }
}

const FUEL_PER_SWEPT_EDGE: u64 = 20;

/// Edges and nodes are numbered in the order in which they appear, those of the start graph first.
#[derive(Clone)]
pub struct Machine<'b> {
    pub book: &'b Rulebook<'b>,
    pub preference: Preference,
    store: Store,
    incidence: Incidence,
    level: usize,
    agenda: Agenda,
}

impl<'b> Machine<'b> {
    /// At level 0, with no step taken.
    pub fn new(book: &'b Rulebook<'b>, start: &Graph) -> Machine<'b> {
        Machine::over(book.lean_store(), book, start)
    }

    /// As [`Machine::new`], for a caller that wants other lookups than the rules need.
    pub fn over(store: Store, book: &'b Rulebook<'b>, start: &Graph) -> Machine<'b> {
        let mut machine = Machine {
            book,
            preference: Preference::default(),
            store,
            incidence: Incidence::default(),
            level: 0,
            agenda: Agenda::default(),
        };
        machine.restart(start);
        machine
    }

    pub fn restart(&mut self, start: &Graph) {
        self.store.clear();
        self.incidence.clear();
        self.refuel(u64::MAX);
        self.store.fill(start);
        self.enter(0);
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// How many more edges [`Machine::peek`] may try. At 0, no answer holds until a restart.
    pub fn fuel(&self) -> u64 {
        self.agenda.meter.fuel.get()
    }

    pub fn refuel(&mut self, fuel: u64) {
        self.agenda.meter.fuel.set(fuel);
    }

    pub fn level(&self) -> usize {
        self.level
    }

    /// Moves to a level, whether or not the present one may end.
    pub fn enter(&mut self, level: usize) {
        self.level = level;
        self.agenda.stop_watching();
    }

    /// The frame of a step whose edges are all present and fit its rule. NACs are not looked at.
    pub fn frame_of(&self, step: &Step) -> Option<Frame> {
        let matcher = &self.book[step.rule];
        let label = |&edge| self.store.contains(edge).then(|| self.store.label(edge));
        let labels = matcher.rule.left.atoms.iter().map(|atom| Some(atom.label));
        if !step.edges.iter().map(label).eq(labels) {
            return None;
        }
        let frame = matcher.frame_at(&self.store, &step.edges, &step.choices);
        matcher.is_match(&self.store, &frame).then_some(frame)
    }

    /// The frame of a step that applies, if ranks are left aside.
    pub fn applicable(&self, step: &Step) -> Option<Frame> {
        let mut frame = self.frame_of(step)?;
        (!self.book[step.rule].is_blocked(&self.store, &mut frame)).then_some(frame)
    }

    /// Every match of the rule that no NAC blocks.
    pub fn each_applicable(&self, rule: RuleId, mut found: impl FnMut(&Frame) -> Flow) -> Flow {
        let matcher = &self.book[rule];
        matcher.matches(&self.store, &mut matcher.frame(), None, |frame| {
            if matcher.is_blocked(&self.store, frame) { Flow::Continue(()) } else { found(frame) }
        })
    }

    /// A match that may fire now, of the level's first rule that has one.
    pub fn peek(&mut self) -> Option<(RuleId, Frame)> {
        self.agenda.peek(self.book, &mut self.store, self.level, &self.preference)
    }

    /// Makes [`Machine::peek`] move on from the match that it just gave for this rule.
    pub fn pass_over(&mut self, rule: RuleId) {
        self.agenda.pass_over(rule);
    }

    /// A match for which the rule must wait.
    pub fn outranking(&mut self, rule: RuleId) -> Option<(RuleId, Frame)> {
        let (book, rank) = (self.book, self.book[rule].rule.rank);
        (rank > 0).then(|| self.peek()).flatten().filter(|(first, _)| book[*first].rule.rank < rank)
    }

    pub fn may_end_level(&mut self) -> bool {
        if self.level > 0 {
            return self.book.grammar.levels[self.level].partial || self.peek().is_none();
        }
        let mut nonterminals = self.book.grammar.nonterminals.iter();
        let occurs = |pattern| self.each_applicable(pattern, |_| Flow::Break(())).is_break();
        nonterminals.all(|it| self.store.with_label(it.label).len() == 0)
            && !self.book.forbidden().any(occurs)
    }

    /// What the actions of a match would do now.
    #[inline]
    pub fn effect_of(&mut self, rule: RuleId, frame: &Frame) -> Effect {
        let (rule, store) = (&self.book[rule].rule, &self.store);
        if rule.actions.is_empty() {
            return Effect::default();
        }
        let is_left = |edge: &EdgeId| !frame.edges[..rule.taken].contains(edge);
        let find = |it: Lookup| it.edges(store, &mut self.incidence).into_iter().filter(is_left);
        let effect = Effect::of(self.book.grammar, (rule, &frame.binding), store, find);
        self.refuel(
            self.fuel().saturating_sub(FUEL_PER_SWEPT_EDGE * effect.edges().count() as u64),
        );
        effect
    }

    /// Takes and makes the edges of a match, whether or not it may fire.
    pub fn fire(&mut self, rule: RuleId, frame: &mut Frame) -> Effect {
        let effect = self.effect_of(rule, frame);
        let (rule, first_made) = (&self.book[rule].rule, self.store.next_id());
        frame.edges[..rule.taken]
            .iter()
            .copied()
            .chain(effect.edges())
            .for_each(|edge| self.store.remove(edge));
        frame.make(rule, &effect.moved, &mut self.store);
        let lost = frame.edges[..rule.taken].iter().copied().chain(effect.edges());
        self.agenda.changed(self.book, &self.store, lost, first_made);
        effect
    }

    /// Fires a step that is known to fit.
    pub fn repeat(&mut self, step: &Step) -> Effect {
        let mut frame = self.book[step.rule].frame_at(&self.store, &step.edges, &step.choices);
        self.fire(step.rule, &mut frame)
    }

    /// At level 0, after steps that are known to fit.
    pub fn after(book: &'b Rulebook<'b>, start: &Graph, steps: &[Step]) -> Machine<'b> {
        let mut machine = Machine::new(book, start);
        steps.iter().for_each(|step| _ = machine.repeat(step));
        machine
    }

    /// The graph as it is now. It names every node that there has been since `start`.
    pub fn graph(&self, start: &Graph) -> Graph {
        self.store.to_graph(start)
    }
}
