//! Chooses bounds within which the unfolding stays small.
//!
//! A complete prefix can have millions of events where there are only a few dozen states, since
//! each way to make an edge is another place. Such a case is decided graph by graph, and says
//! little about the formula.

use std::collections::BTreeSet;

use fastrand::Rng;
use indexmap::IndexSet;
use itertools::Itertools;
use ruleprobe::grammar::{Grammar, RuleId};
use ruleprobe::graph::Term;
use rustc_hash::FxHashSet;

use super::Dice;
use crate::reference::{Limits, State, Step, World};

const MAX_EVENTS: usize = 200;
const MAX_CONFIGURATIONS: usize = 3000;

pub fn random_limits(rng: &mut Rng, grammar: &Grammar) -> Limits {
    let translate = rng.pick(&[0, 1, 2, 3, 3, 4, 4, 5, 5, 6]);
    let mut limits = Limits { generate: rng.pick(&[3, 4, 5, 6]), translate };
    let grammar = unrestrained(grammar.clone());
    while limits.generate + limits.translate > 1 && !is_small(&grammar, limits) {
        let Limits { generate, translate } = &mut limits;
        *(if generate > translate { generate } else { translate }) -= 1;
    }
    limits
}

/// A prefix holds an event even if a NAC, a rank or a phase keeps it from firing.
fn unrestrained(mut grammar: Grammar) -> Grammar {
    grammar.forbidden.clear();
    grammar.rules.iter_mut().for_each(|rule| rule.nacs.clear());
    grammar.levels.iter_mut().for_each(|level| (level.ordered, level.partial) = (false, true));
    grammar
}

fn is_small(grammar: &Grammar, limits: Limits) -> bool {
    grammar.starts.iter().all(|start| {
        let world = World { grammar, clauses: &[] };
        let mut census =
            Census { world, limits, events: IndexSet::new(), seen: FxHashSet::default() };
        let places = (0..start.graph.edges.len()).map(|nth| (None, nth)).collect_vec();
        census.stays_small(
            &world.begin(&start.graph, 0),
            &places,
            &BTreeSet::new(),
            limits.generate,
        )
    })
}

/// The event that makes it, and which of that event's edges it is.
type Place = (Option<usize>, usize);

#[derive(PartialEq, Eq, Hash)]
struct Event {
    rule: RuleId,
    inputs: Vec<Place>,
    choices: Vec<Option<Term>>,
    copy: usize,
}

struct Census<'a> {
    world: World<'a>,
    limits: Limits,
    events: IndexSet<Event>,
    /// Each level, with the events that had fired.
    seen: FxHashSet<(usize, BTreeSet<usize>)>,
}

impl Census<'_> {
    fn stays_small(
        &mut self,
        state: &State,
        places: &[Place],
        fired: &BTreeSet<usize>,
        left: usize,
    ) -> bool {
        if !self.seen.insert((state.level, fired.clone())) {
            return true;
        }
        let world = self.world;
        let left_then = if state.level == 0 { self.limits.translate } else { left };
        let steps = if left == 0 { Vec::new() } else { world.steps(state) };
        self.events.len() <= MAX_EVENTS
            && self.seen.len() <= MAX_CONFIGURATIONS
            && world
                .next_level(state)
                .is_none_or(|it| self.stays_small(&it, places, fired, left_then))
            && steps.iter().all(|step| {
                let event = self.event_of(step, places, fired);
                let made = (0..world.made_count(step)).map(|nth| (Some(event), nth));
                let places = world.replaced(places, step, made.collect());
                let fired = fired.iter().copied().chain([event]).collect();
                self.stays_small(&world.after(state, step), &places, &fired, left - 1)
            })
    }

    fn event_of(&mut self, step: &Step, places: &[Place], fired: &BTreeSet<usize>) -> usize {
        let event = |copy| Event {
            rule: step.rule,
            inputs: step.at.edges.iter().map(|&edge| places[edge]).collect(),
            choices: step.at.binding[self.world.grammar[step.rule].chosen.clone()].to_vec(),
            copy,
        };
        let mut copies = (0..).map(|copy| self.events.insert_full(event(copy)).0);
        copies.find(|it| !fired.contains(it)).expect("only finitely many have fired")
    }
}
