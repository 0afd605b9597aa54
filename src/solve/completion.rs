//! Completes a sketch to a test, in a small net that grows where the solver finds it wanting.
//!
//! The sketch gives the events that lead to the goal. The solver chooses those that close the
//! nonterminals, finish the phases and clear the way, and the order of them all.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cnf::Lit;
use super::formula::Moment;
use super::query::{Query, Round};
use super::rehearsal::{Played, Stage};
use crate::analysis::Closing;
use crate::budget::{Budget, Within};
use crate::grammar::{Bounds, Goal, RuleId};
use crate::rewrite::{Effect, Machine, Rulebook, Step, Trace, Use};
use crate::unfold::{EventId, History, Net, PlaceId};

/// How often one place may be given more takers, and how many each rule then adds.
const MAX_WAVES: usize = 4;
const TAKERS_PER_RULE: usize = 2;
/// Nonterminals beyond this many are closed only when the solver asks for it.
const MAX_CLOSERS_AHEAD: usize = 20_000;

/// A test that holds the steps of the sketch. They must fit together, but may break any NAC, rank
/// or phase. `None` proves nothing: the growth is not complete.
pub fn complete<'b>(
    book: &'b Rulebook<'b>,
    closing: &Closing,
    goal: &Goal,
    bounds: Bounds,
    sketch: &Trace,
    budget: &mut Budget,
) -> Within<Option<Trace>> {
    let mut growth = Growth::from_sketch(book, closing, goal, bounds, sketch);
    let required = 0..growth.net.event_count();
    let mut preferred = growth.close_nonterminals(budget)?;
    let mut query = Query::new(&growth.net, goal, Bounds::default(), true, budget)?;
    required.for_each(|event| query.formula.cnf.add([query.formula.fires(event)]));
    let mut positions = FxHashMap::default();
    let mut as_played = Vec::new();
    loop {
        let formula = &query.formula;
        let assumed = (formula.tails().map(|tail| !tail).chain([query.met]))
            .chain(preferred.iter().map(|&event| formula.fires(event)))
            .chain(as_played.iter().copied())
            .collect_vec();
        let position =
            |event| positions.get(&event).copied().unwrap_or(positions.len() + event as usize);
        match query.round(&mut growth, &assumed, position, budget)? {
            Round::Test(trace) => return Ok(Some(trace)),
            Round::Learned(None) => {}
            Round::Learned(Some(played)) => {
                as_played =
                    if played.illegal { Vec::new() } else { repeat(&query, &growth.net, &played) };
                preferred = played.events;
                preferred.retain(|&event| growth.net.level(event) == 0);
                positions = played.positions;
            }
            Round::Core(_) if !as_played.is_empty() => as_played.clear(),
            Round::Core(core) => {
                let core: FxHashSet<Lit> = core.into_iter().collect();
                let count = preferred.len();
                preferred.retain(|&event| !core.contains(&query.formula.fires(event)));
                if preferred.len() == count {
                    let wanting = query.formula.taker_tails().filter(|it| core.contains(&!it.0));
                    let wanting = wanting.map(|(_, place, at)| (place, at.level(&growth.net)));
                    if !growth.widen(wanting.unique().collect(), budget)? {
                        return Ok(None);
                    }
                    query.catch_up(&growth.net, budget)?;
                }
            }
        }
    }
}

/// Assumptions that offer the solver a rehearsal just as it went.
fn repeat(query: &Query, net: &Net, played: &Played) -> Vec<Lit> {
    let position = |moment| match moment {
        Moment::Event(event) => played.positions.get(&event),
        _ => None,
    };
    let events = (0..net.event_count()).map(|event| match played.positions.contains_key(&event) {
        true => query.formula.fires(event),
        false => !query.formula.fires(event),
    });
    let reversed = query.formula.orders().filter(|&(first, second, _)| {
        position(first).zip(position(second)).is_some_and(|(first, second)| first > second)
    });
    events.chain(reversed.map(|(.., ordered)| !ordered)).collect()
}

struct Growth<'a, 'b> {
    net: Net<'b>,
    closing: &'a Closing,
    banned: Vec<RuleId>,
    max_translating: usize,
    /// The copies of each match that is in the net.
    events: FxHashMap<(Step, Effect), Vec<EventId>>,
    /// For each place that the sketch uses, the last of its events to do so.
    last_user: FxHashMap<PlaceId, EventId>,
    waves: FxHashMap<(PlaceId, usize), usize>,
    history: History,
}

impl<'a, 'b> Growth<'a, 'b> {
    /// The places get the numbers that the sketch gives its edges.
    fn from_sketch(
        book: &'b Rulebook<'b>,
        closing: &'a Closing,
        goal: &Goal,
        bounds: Bounds,
        sketch: &Trace,
    ) -> Self {
        let mut growth = Growth {
            net: Net::new(book, sketch.start),
            closing,
            banned: goal.banned().collect(),
            max_translating: bounds.translate.unwrap_or(usize::MAX),
            events: FxHashMap::default(),
            last_user: FxHashMap::default(),
            waves: FxHashMap::default(),
            history: History::default(),
        };
        let mut machine = Machine::new(book, growth.net.start_graph());
        let has_actions = sketch.steps.iter().any(|step| !book[step.rule].rule.actions.is_empty());
        for step in &sketch.steps {
            let effect = if has_actions { machine.repeat(step) } else { Effect::default() };
            let event = growth.add(step, &effect);
            growth.last_user.extend(step.edges.iter().map(|&place| (place, event)));
        }
        growth
    }

    /// Adds the match's event, or its next copy.
    fn add(&mut self, step: &Step, effect: &Effect) -> EventId {
        let copies = self.events.entry((step.clone(), effect.clone())).or_default();
        let event =
            self.net.add(step.rule, &mut self.net.frame(step), effect, copies.last().copied());
        copies.push(event);
        event
    }

    /// Gives each open nonterminal its cheapest closers, and returns a first choice among them.
    fn close_nonterminals(&mut self, budget: &mut Budget) -> Within<Vec<EventId>> {
        let sketched = 0..self.net.event_count();
        let mut taken: FxHashSet<_> = sketched.flat_map(|it| self.net.losses(it)).collect();
        let mut open = (0..self.net.places().next_id()).collect::<std::collections::VecDeque<_>>();
        let mut chosen = Vec::new();
        while let Some(place) = open.pop_front().filter(|_| chosen.len() < MAX_CLOSERS_AHEAD) {
            let label = self.net.places().label(place);
            let is_open = self.net.book.is_nonterminal(label) && self.net.place_level(place) == 0;
            if !is_open || taken.contains(&place) {
                continue;
            }
            let (closing, book) = (self.closing, self.net.book);
            let price = |it: &Use| {
                closing.surplus(it.rule).map(|surplus| surplus + book[it.rule].rule.cost)
            };
            for (_, equally_cheap) in &book.taking(label, 0..1).sorted_by_key(price).chunk_by(price)
            {
                let mut added = Vec::new();
                for taker in equally_cheap {
                    added.extend(self.add_takers(taker.rule, (taker.atom, place), budget)?);
                }
                let is_free =
                    |&&it: &&EventId| !self.net.takes(it).iter().any(|it| taken.contains(it));
                if let Some(&first) = added.iter().find(is_free) {
                    taken.extend(self.net.takes(first));
                    // A closer that costs extra may be one of an endless chain.
                    if closing.surplus(self.net.rule_id(first)) == Some(0) {
                        open.extend(self.net.outputs(first));
                    }
                    chosen.push(first);
                    break;
                }
            }
        }
        Ok(chosen)
    }

    /// Gives each place more takers, up to the level that stands beside it. False if none is left.
    fn widen(&mut self, places: Vec<(PlaceId, usize)>, budget: &mut Budget) -> Within<bool> {
        let events = self.net.event_count();
        for (place, level) in places {
            let wave = self.waves.entry((place, level)).or_default();
            *wave += 1;
            if *wave > MAX_WAVES {
                continue;
            }
            let (book, label) = (self.net.book, self.net.places().label(place));
            for taker in book.taking(label, self.net.place_level(place)..level + 1) {
                self.add_takers(taker.rule, (taker.atom, place), budget)?;
            }
        }
        Ok(self.net.event_count() > events)
    }

    fn add_takers(
        &mut self,
        rule: RuleId,
        seed: (usize, PlaceId),
        budget: &mut Budget,
    ) -> Within<Vec<EventId>> {
        if self.banned.contains(&rule) || self.closing.surplus(rule).is_none() {
            return Ok(Vec::new());
        }
        let Growth { net, history, events, .. } = self;
        let mut found = Vec::new();
        let stopped = net.matches(net.places(), rule, Some(seed), budget, |frame, budget| {
            // What its actions would do shows only in a rehearsal.
            let step = (Step::at(net.book, rule, frame), Effect::default());
            if !events.contains_key(&step) && history.enables(net, rule, frame, None, budget)? {
                found.push(step);
            }
            budget.spend(5 + history.events().len())?;
            if found.len() < TAKERS_PER_RULE { Ok(()) } else { Err(crate::budget::Exhausted) }
        });
        if found.len() < TAKERS_PER_RULE {
            stopped?;
        }
        Ok(found.iter().map(|(step, effect)| self.add(step, effect)).collect())
    }
}

impl<'b> Stage<'b> for Growth<'_, 'b> {
    fn net(&self) -> &Net<'b> {
        &self.net
    }

    fn improvise(&mut self, (step, effect): (&Step, &Effect), played: &Played) -> Option<EventId> {
        let has_fired = |event: &EventId| played.positions.contains_key(event);
        let known = self
            .events
            .get(&(step.clone(), effect.clone()))
            .and_then(|it| it.iter().copied().find(|it| !has_fired(it)));
        let taken = step.edges[..self.net.book[step.rule].rule.taken].iter().copied();
        let spoils_sketch = taken.chain(effect.edges()).any(|place| {
            self.last_user.get(&place).is_some_and(|user| !has_fired(user) && Some(*user) != known)
        });
        // A phase that never ends would otherwise be played until the budget is gone.
        let translating = played.events.len() - played.trace.size(self.net.book);
        if spoils_sketch || translating >= self.max_translating || self.banned.contains(&step.rule)
        {
            return None;
        }
        Some(known.unwrap_or_else(|| self.add(step, effect)))
    }
}
