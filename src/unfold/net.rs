//! An occurrence net with read arcs. Its places are the edges of one large hypergraph.
//!
//! Each place has one producer, so an event fixes all of its causes. Inhibitor arcs are not
//! stored: they are the occurrences of a NAC among the places, and are found by matching.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Exhausted, Within};
use crate::grammar::{Rule, RuleId};
use crate::graph::{EdgeId, Graph, Store, Term};
use crate::rewrite::{Causality, Effect, Flow, Frame, Host, Rulebook, Step};

/// The edges of the start graph come first.
pub type PlaceId = EdgeId;

/// Causes have lower numbers than their effects.
pub type EventId = u32;

pub struct Net<'b> {
    pub book: &'b Rulebook<'b>,
    /// Which of the grammar's start graphs.
    pub start: usize,
    places: Store,
    /// By place.
    producers: Vec<EventId>,
    events: Vec<Event>,
    inputs: Vec<PlaceId>,
    choices: Vec<Term>,
    /// For the events that have one.
    effects: FxHashMap<EventId, Effect>,
}

#[derive(Clone, Copy)]
struct Event {
    rule: u32,
    first_input: u32,
    first_choice: u32,
    first_output: PlaceId,
    first_node: u32,
    previous_copy: EventId,
}

const NO_EVENT: EventId = EventId::MAX;
/// It pays for the clauses that an occurrence becomes, too.
const WORK_PER_OCCURRENCE: usize = 20;

impl<'b> Net<'b> {
    pub fn new(book: &'b Rulebook<'b>, start: usize) -> Net<'b> {
        let graph = &book.grammar.starts[start].graph;
        let mut places = book.empty_store();
        places.fill(graph);
        Net {
            book,
            start,
            places,
            producers: vec![NO_EVENT; graph.edges.len()],
            events: Vec::new(),
            inputs: Vec::new(),
            choices: Vec::new(),
            effects: FxHashMap::default(),
        }
    }

    /// Adds the event of a match onto places. A rule that takes nothing can fire again at the same
    /// match, as a copy that follows the previous one.
    pub fn add(
        &mut self,
        rule: RuleId,
        frame: &mut Frame,
        effect: &Effect,
        previous: Option<EventId>,
    ) -> EventId {
        let (event, body) = (self.event_count(), &self.book[rule].rule);
        self.events.push(Event {
            rule: rule as u32,
            first_input: self.inputs.len() as u32,
            first_choice: self.choices.len() as u32,
            first_output: self.places.next_id(),
            first_node: self.places.node_count() as u32,
            previous_copy: previous.unwrap_or(NO_EVENT),
        });
        self.inputs.extend_from_slice(&frame.edges);
        self.choices.extend_from_slice(&frame.binding[body.chosen.clone()]);
        frame.make(body, &effect.moved, &mut self.places);
        if !body.actions.is_empty() {
            self.effects.insert(event, effect.clone());
        }
        self.producers.resize(self.places.next_id() as usize, event);
        event
    }

    pub fn start_graph(&self) -> &'b Graph {
        &self.book.grammar.starts[self.start].graph
    }

    pub fn places(&self) -> &Store {
        &self.places
    }

    pub fn node_count(&self) -> usize {
        self.places.node_count()
    }

    pub fn event_count(&self) -> EventId {
        self.events.len() as EventId
    }

    pub fn rule_id(&self, event: EventId) -> RuleId {
        self.events[event as usize].rule as RuleId
    }

    pub fn rule(&self, event: EventId) -> &'b Rule {
        &self.book[self.rule_id(event)].rule
    }

    pub fn level(&self, event: EventId) -> usize {
        self.rule(event).level
    }

    /// `None` for a place of the start graph.
    pub fn producer(&self, place: PlaceId) -> Option<EventId> {
        Some(self.producers[place as usize]).filter(|&event| event != NO_EVENT)
    }

    pub fn place_level(&self, place: PlaceId) -> usize {
        self.producer(place).map_or(0, |event| self.level(event))
    }

    pub fn previous_copy(&self, event: EventId) -> Option<EventId> {
        Some(self.events[event as usize].previous_copy).filter(|&event| event != NO_EVENT)
    }

    /// The places that the event takes, then those that it reads.
    pub fn inputs(&self, event: EventId) -> &[PlaceId] {
        let first = self.events[event as usize].first_input as usize;
        &self.inputs[first..][..self.rule(event).left.atoms.len()]
    }

    pub fn takes(&self, event: EventId) -> &[PlaceId] {
        &self.inputs(event)[..self.rule(event).taken]
    }

    pub fn reads(&self, event: EventId) -> &[PlaceId] {
        &self.inputs(event)[self.rule(event).taken..]
    }

    /// The places that its actions take, if its rule has any. Other places make another event.
    pub fn effect(&self, event: EventId) -> Option<&Effect> {
        self.effects.get(&event)
    }

    /// All that it takes, by its atoms or by its actions.
    pub fn losses(&self, event: EventId) -> impl Iterator<Item = PlaceId> {
        self.takes(event)
            .iter()
            .copied()
            .chain(self.effect(event).into_iter().flat_map(Effect::edges))
    }

    pub fn outputs(&self, event: EventId) -> Range<PlaceId> {
        let next = self.events.get(event as usize + 1);
        self.events[event as usize].first_output
            ..next.map_or(self.places.next_id(), |it| it.first_output)
    }

    pub fn born(&self, event: EventId) -> impl Iterator<Item = Term> {
        (self.events[event as usize].first_node..)
            .take(self.rule(event).fresh.len())
            .map(Term::node)
    }

    /// The events that must directly precede this one.
    pub fn causes(&self, event: EventId) -> impl Iterator<Item = EventId> {
        let swept = self.effect(event).into_iter().flat_map(Effect::edges);
        let places = self.inputs(event).iter().copied().chain(swept);
        places.filter_map(|place| self.producer(place)).chain(self.previous_copy(event))
    }

    /// The event's match, with places for edges.
    pub fn step(&self, event: EventId) -> Step {
        let first = self.events[event as usize].first_choice as usize;
        let choices = self.choices[first..][..self.rule(event).chosen.len()].into();
        Step { rule: self.rule_id(event), edges: self.inputs(event).into(), choices }
    }

    pub fn frame(&self, step: &Step) -> Frame {
        self.book[step.rule].frame_at(&self.places, &step.edges, &step.choices)
    }

    /// The matches of a rule onto those of `host`'s places that can be there at its level, whether
    /// or not they can be there together.
    pub fn matches(
        &self,
        host: &impl Host,
        rule: RuleId,
        seed: Option<(usize, PlaceId)>,
        budget: &mut Budget,
        mut found: impl FnMut(&mut Frame, &mut Budget) -> Within<()>,
    ) -> Within<()> {
        let matcher = &self.book[rule];
        let mut frame = matcher.frame();
        let fuel = budget.fuel();
        frame.fuel = fuel;
        let flow = matcher.matches(host, &mut frame, seed, |frame| {
            let in_time = |&place: &PlaceId| self.place_level(place) <= matcher.rule.level;
            match !frame.edges.iter().all(in_time) || found(frame, budget).is_ok() {
                true => Flow::Continue(()),
                false => Flow::Break(()),
            }
        });
        budget.spend(1 + (fuel - frame.fuel) as usize)?;
        if flow.is_break() { Err(Exhausted) } else { Ok(()) }
    }

    /// The sets of `host`'s places that would block the match through one NAC if all were marked.
    pub fn occurrences(
        &self,
        host: &impl Host,
        step: &Step,
        nac: usize,
        budget: &mut Budget,
    ) -> Within<Vec<Vec<PlaceId>>> {
        let matcher = &self.book[step.rule];
        let fuel = budget.fuel();
        let mut frame = Frame { fuel, ..self.frame(step) };
        let mut found = Vec::new();
        let flow = matcher.occurrences(host, &mut frame, nac, |places| {
            if places.iter().all(|&place| self.place_level(place) <= matcher.rule.level) {
                found.push(places.to_vec());
            }
            budget.spend(WORK_PER_OCCURRENCE).map_or(Flow::Break(()), Flow::Continue)
        });
        budget.spend((fuel - frame.fuel) as usize)?;
        if flow.is_break() { Err(Exhausted) } else { Ok(found) }
    }
}

impl Causality for Net<'_> {
    fn step_count(&self) -> usize {
        self.events.len()
    }

    fn rule_of(&self, step: usize) -> RuleId {
        self.rule_id(step as EventId)
    }

    fn feeders(&self, step: usize) -> impl Iterator<Item = usize> {
        let inputs = self.inputs(step as EventId).iter();
        inputs.filter_map(|&place| self.producer(place)).map(|event| event as usize)
    }
}
