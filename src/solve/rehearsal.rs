//! Plays a model in the interpreter, to learn which of the lazy constraints it breaks.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::formula::Moment;
use crate::budget::{Budget, Exhausted, Within};
use crate::grammar::{Goal, RuleId};
use crate::graph::{EdgeId, Term};
use crate::rewrite::{Effect, Flow, Frame, Machine, Step, Trace};
use crate::unfold::{EventId, Net, PlaceId};

pub enum Lesson {
    /// The event fired while these places were marked, which a NAC forbids.
    Inhibited(EventId, Vec<PlaceId>),
    /// This match onto places applied when its level ended, or when a rule that it outranks fired.
    Pending(Step, Moment),
}

/// Where a rehearsal takes place: in a fixed net, or in one that gains the events that it misses.
pub trait Stage<'b> {
    fn net(&self) -> &Net<'b>;

    /// The event with which to fire a match that the model left out, if it should be fired.
    fn improvise(&mut self, _step: (&Step, &Effect), _played: &Played) -> Option<EventId> {
        None
    }
}

impl<'b> Stage<'b> for &Net<'b> {
    fn net(&self) -> &Net<'b> {
        self
    }
}

/// What has fired so far.
#[derive(Default)]
pub struct Played {
    /// Each event, with its position.
    pub positions: FxHashMap<EventId, usize>,
    pub events: Vec<EventId>,
    pub trace: Trace,
    pub lessons: Vec<Lesson>,
    /// Whether some fault could not be made good by firing more events.
    pub illegal: bool,
}

/// Enough to rule out much of what is like this model, and few enough to stay cheap.
const MAX_PENDING_PER_LEVEL: usize = 1000;
const WORK_PER_STEP: usize = 60;

pub fn rehearse<'b>(
    stage: &mut impl Stage<'b>,
    events: &[EventId],
    goal: &Goal,
    budget: &mut Budget,
) -> Within<Played> {
    let (book, start) = (stage.net().book, stage.net().start_graph());
    let places: Vec<PlaceId> = (0..start.edges.len() as PlaceId).collect();
    let nodes = Vec::from_iter((0..start.nodes.len() as u32).map(Term::node));
    let mut rehearsal = Rehearsal {
        own_nodes: nodes.iter().map(|&node| (node, node)).collect(),
        nodes,
        machine: Machine::new(book, start),
        edges: places.iter().map(|&place| (place, place)).collect(),
        places,
        played: Played::default(),
        fuel: budget.fuel(),
        stage,
        budget,
    };
    rehearsal.machine.refuel(rehearsal.fuel);
    rehearsal.played.trace.start = rehearsal.stage.net().start;
    let mut events = events.iter().copied().peekable();
    for level in 0..=goal.last_level(book.grammar) {
        rehearsal.machine.enter(level);
        while let Some(event) = events.next_if(|&it| rehearsal.stage.net().level(it) == level) {
            rehearsal.play(event)?;
        }
        if level == 0 {
            rehearsal.note_pending(book.forbidden())?;
            rehearsal.played.illegal |= !rehearsal.machine.may_end_level();
        } else if level < goal.levels_to_end(book.grammar) && !book.grammar.levels[level].partial {
            rehearsal.finish_phase()?;
        }
    }
    rehearsal.charge(0)?;
    Ok(rehearsal.played)
}

struct Rehearsal<'a, 'b, S> {
    stage: &'a mut S,
    budget: &'a mut Budget,
    machine: Machine<'b>,
    /// What the machine had when it was last charged for.
    fuel: u64,
    /// By edge of the machine.
    places: Vec<PlaceId>,
    edges: FxHashMap<PlaceId, EdgeId>,
    /// By node of the machine: that of the net.
    nodes: Vec<Term>,
    own_nodes: FxHashMap<Term, Term>,
    played: Played,
}

impl<'b, S: Stage<'b>> Rehearsal<'_, 'b, S> {
    fn play(&mut self, event: EventId) -> Within<()> {
        let rule = self.stage.net().rule_id(event);
        while self.frame_of(event).is_some()
            && let Some((first, frame)) = self.machine.outranking(rule)
        {
            if !self.catch_up(first, frame, Moment::Event(event))? {
                break;
            }
        }
        // What was improvised may have fired the event already, or taken its places.
        let Some(mut frame) = self.frame_of(event) else {
            self.note_lost_predicate(event);
            return Ok(());
        };
        let matcher = &self.machine.book[rule];
        if let Some(own) = self.stage.net().effect(event).cloned() {
            let effect = self.effect_on_places(rule, &frame);
            if effect != own {
                self.inhibit(
                    event,
                    Vec::from_iter(effect.edges().find(|&it| !own.edges().contains(&it))),
                );
                return Ok(());
            }
        }
        for nac in 0..matcher.rule.nacs.len() {
            let mut blockers = None;
            let _ = matcher.occurrences(self.machine.store(), &mut frame, nac, |edges| {
                blockers = Some(edges.iter().map(|&edge| self.places[edge as usize]).collect());
                Flow::Break(())
            });
            blockers.into_iter().for_each(|places| self.inhibit(event, places));
        }
        self.fire(event, frame)
    }

    fn inhibit(&mut self, event: EventId, places: Vec<PlaceId>) {
        self.played.lessons.push(Lesson::Inhibited(event, places));
        self.played.illegal = true;
    }

    /// The formula knows nothing of predicates, so it can only give up the event.
    fn note_lost_predicate(&mut self, event: EventId) {
        if self.played.lessons.is_empty() && !self.played.positions.contains_key(&event) {
            self.inhibit(event, Vec::new());
        }
    }

    fn frame_of(&self, event: EventId) -> Option<Frame> {
        let node = |node| self.own_nodes.get(&Term::node(node)).copied();
        let step =
            self.stage.net().step(event).renumbered(|it| self.edges.get(&it).copied(), node)?;
        self.machine.frame_of(&step).filter(|_| !self.played.positions.contains_key(&event))
    }

    fn effect_on_places(&mut self, rule: RuleId, frame: &Frame) -> Effect {
        self.machine.effect_of(rule, frame).renumbered(|edge| self.places[edge as usize])
    }

    fn finish_phase(&mut self) -> Within<()> {
        let level = self.machine.level();
        if self.machine.peek().is_some() {
            self.note_pending(self.machine.book.grammar.levels[level].rules.clone())?;
        }
        let mut passed_over = 0;
        while passed_over < MAX_PENDING_PER_LEVEL
            && let Some((rule, frame)) = self.machine.peek()
        {
            if !self.catch_up(rule, frame, Moment::End(level))? {
                self.machine.pass_over(rule);
                passed_over += 1;
            }
        }
        Ok(())
    }

    /// Learns all matches that apply now, since firing one may hide the others.
    fn note_pending(&mut self, mut rules: impl Iterator<Item = RuleId>) -> Within<()> {
        let mut found = Vec::new();
        let _ = rules.try_for_each(|rule| {
            self.machine.each_applicable(rule, |frame| {
                found.push(self.on_places(rule, frame));
                if found.len() < MAX_PENDING_PER_LEVEL {
                    Flow::Continue(())
                } else {
                    Flow::Break(())
                }
            })
        });
        self.budget.spend(WORK_PER_STEP * found.len())?;
        let end = Moment::End(self.machine.level());
        self.played.lessons.extend(found.into_iter().map(|step| Lesson::Pending(step, end)));
        Ok(())
    }

    /// Learns a match that must not apply at the moment, and fires it if the stage agrees.
    fn catch_up(&mut self, rule: RuleId, frame: Frame, moment: Moment) -> Within<bool> {
        self.charge(WORK_PER_STEP)?;
        let (step, effect) = (self.on_places(rule, &frame), self.effect_on_places(rule, &frame));
        let event = self.stage.improvise((&step, &effect), &self.played);
        self.played.lessons.push(Lesson::Pending(step, moment));
        self.played.illegal |= event.is_none();
        event.map(|event| self.fire(event, frame)).transpose().map(|fired| fired.is_some())
    }

    /// Spends the work, and what the machine has burnt.
    fn charge(&mut self, work: usize) -> Within<()> {
        if self.machine.fuel() == 0 {
            return Err(Exhausted);
        }
        self.budget.spend(work + (self.fuel - self.machine.fuel()) as usize)?;
        self.fuel = self.budget.fuel();
        self.machine.refuel(self.fuel);
        Ok(())
    }

    fn on_places(&self, rule: RuleId, frame: &Frame) -> Step {
        let step = Step::at(self.machine.book, rule, frame);
        let step = step.renumbered(
            |it| self.places.get(it as usize).copied(),
            |it| self.nodes.get(it as usize).copied(),
        );
        step.expect("the net has all that the machine has")
    }

    fn fire(&mut self, event: EventId, mut frame: Frame) -> Within<()> {
        let net = self.stage.net();
        self.played.positions.insert(event, self.played.events.len());
        self.played.events.push(event);
        self.played.trace.steps.push(Step::at(net.book, net.rule_id(event), &frame));
        let moved = self.machine.fire(net.rule_id(event), &mut frame).moved;
        let mut outputs = net.outputs(event).collect_vec();
        if let Some(own) = net.effect(event) {
            // The net and the machine each copy the moved edges in the order of their own numbers.
            let copies = outputs.split_off(outputs.len() - moved.len());
            let nth =
                |edge: EdgeId| own.moved.partition_point(|&it| it < self.places[edge as usize]);
            outputs.extend(moved.into_iter().map(|edge| copies[nth(edge)]));
        }
        for place in outputs {
            self.edges.insert(place, self.places.len() as EdgeId);
            self.places.push(place);
        }
        for node in net.born(event) {
            self.own_nodes.insert(node, Term::node(self.nodes.len() as u32));
            self.nodes.push(node);
        }
        self.charge(WORK_PER_STEP)
    }
}
