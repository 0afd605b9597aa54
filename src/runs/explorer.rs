//! Goes through the runs of one group, depth first.

use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::events::Event;
use super::factors::{Factor, Tokens, summed};
use super::groups::Group;
use super::histories::Way;
use super::net::{Net, TransitionId};
use super::paths::{Paths, State};
use super::stubborn::Stubborn;
use super::unfolding::Loops;
use crate::budget::{Budget, Exhausted, Within};
use crate::graph::BitSet;

pub struct Explorer {
    pub stubborn: Stubborn,
    pub may_end_early: bool,
    pub most_steps: usize,
    /// The steps that lead to the present marking.
    trail: Vec<TransitionId>,
    /// By digest and component.
    seen: FxHashMap<(u128, usize), usize>,
    choices: Vec<TransitionId>,
}

/// The components are run one after the other.
#[derive(Clone, Default)]
struct Position {
    component: usize,
    enabled: Vec<TransitionId>,
    /// Some of the transitions that never fire again.
    dead: BitSet,
}

struct Fork {
    state: usize,
    steps: usize,
    position: Position,
    choices: Vec<TransitionId>,
}

/// The choice to end the component, though it could go on.
const STOP: TransitionId = TransitionId::MAX;
const STATE_WORK: usize = 60;

impl Explorer {
    pub fn new(most_steps: usize) -> Explorer {
        let (stubborn, trail, seen, choices) = Default::default();
        Explorer { stubborn, may_end_early: false, most_steps, trail, seen, choices }
    }

    /// Leaves the marking as it was. A run that may not end counts as too much work.
    pub fn explore(
        &mut self,
        net: &mut Net,
        group: &Group,
        factors: &[Factor],
        budget: &mut Budget,
    ) -> Within<Paths> {
        let factors = group.factors.iter().map(|&it| &factors[it].0);
        let entries = factors.clone().fold(1, |count, it| it.len().saturating_mul(count));
        if entries.saturating_mul(STATE_WORK + group.transitions.len()) as u64 > budget.left() {
            return Err(Exhausted);
        }
        let mut paths = Paths::default();
        self.seen.clear();
        for (number, chosen) in factors.multi_cartesian_product().enumerate() {
            let tokens: Tokens = chosen.iter().flat_map(|it| &it.tokens).copied().collect();
            budget.spend(2 * tokens.len() + group.transitions.len())?;
            tokens.iter().for_each(|&(place, count)| net.add_tokens(place, count));
            let result = net.refresh(budget).and_then(|()| {
                let events =
                    group.transitions.iter().filter_map(|&id| net.blocking(id)).collect_vec();
                match number {
                    0 => paths.at_entry.clone_from(&events),
                    _ => paths.at_entry.retain(|event| events.contains(event)),
                }
                let way = Way { after: chosen.iter().map(|it| it.history).collect(), events };
                self.descend(net, group, (way, &tokens), &mut paths, budget)
            });
            self.back_up(net, 0);
            tokens.iter().for_each(|&(place, count)| net.add_tokens(place, -count));
            result?;
        }
        // What this marking adds to the net must not be put down to the next exploration.
        net.refresh(budget)?;
        Ok(paths)
    }

    fn descend(
        &mut self,
        net: &mut Net,
        group: &Group,
        (mut way, entry): (Way, &Tokens),
        paths: &mut Paths,
        budget: &mut Budget,
    ) -> Within<()> {
        let (mut forks, mut position) = (Vec::<Fork>::new(), Position::default());
        position.enter(0, net, group);
        loop {
            self.walk(net, group, &mut position, &mut way.events, budget)?;
            budget.spend(STATE_WORK + position.enabled.len())?;
            let arrival = (forks.last().map(|fork| fork.state), std::mem::take(&mut way));
            match self.seen.entry((net.digest, position.component)) {
                Entry::Occupied(known) if !paths.states[*known.get()].is_finished => {
                    return Err(Exhausted);
                }
                Entry::Occupied(known) => paths.states[*known.get()].arrivals.push(arrival),
                Entry::Vacant(unknown) => {
                    let (state, steps) = (*unknown.insert(paths.states.len()), self.trail.len());
                    let change = self.choices.is_empty().then(|| self.change(net, entry));
                    budget.spend(change.as_ref().map_or(0, |_| 4 * steps + entry.len()))?;
                    paths.states.push(State {
                        arrivals: vec![arrival],
                        change,
                        is_finished: false,
                    });
                    forks.push(Fork { state, steps, position, choices: self.choices.clone() });
                }
            }
            position = loop {
                let Some(fork) = forks.last_mut() else { return Ok(()) };
                if let Some(choice) = fork.choices.pop() {
                    self.back_up(net, fork.steps);
                    net.refresh(budget)?;
                    let mut position = fork.position.clone();
                    match choice {
                        STOP => position.enter(position.component + 1, net, group),
                        _ => self.step(net, choice, &mut position, &mut way.events, budget)?,
                    }
                    break position;
                }
                paths.states[fork.state].is_finished = true;
                paths.finished.push(fork.state);
                forks.pop();
            };
        }
    }

    /// Goes on while there is one choice.
    fn walk(
        &mut self,
        net: &mut Net,
        group: &Group,
        position: &mut Position,
        events: &mut Vec<Event>,
        budget: &mut Budget,
    ) -> Within<()> {
        let mut loops = Loops::default();
        loop {
            self.choices.clear();
            let Some(component) = group.component(position.component) else { return Ok(()) };
            let rank = |&id: &TransitionId| net.transition(id).rank;
            let Some(first) = position.enabled.iter().map(rank).min() else {
                budget.spend(1 + component.len() / 4)?;
                position.enter(position.component + 1, net, group);
                continue;
            };
            self.choices.extend(position.enabled.iter().filter(|&id| rank(id) == first));
            match self.may_end_early {
                true => self.choices.push(STOP),
                false => self.stubborn.narrow(
                    net,
                    &mut self.choices,
                    (component, &mut position.dead),
                    budget,
                )?,
            }
            let [only] = self.choices[..] else { return Ok(()) };
            loops.visit(net.digest)?;
            self.step(net, only, position, events, budget)?;
        }
    }

    fn step(
        &mut self,
        net: &mut Net,
        id: TransitionId,
        Position { enabled, .. }: &mut Position,
        events: &mut Vec<Event>,
        budget: &mut Budget,
    ) -> Within<()> {
        if self.trail.len() >= self.most_steps {
            return Err(Exhausted);
        }
        net.woken.clear();
        net.fire(id, events, budget)?;
        self.trail.push(id);
        budget.spend(enabled.len() * (1 + net.woken.len() / 8) / 2)?;
        for id in &net.woken {
            if !enabled.contains(id) {
                enabled.push(*id);
            }
        }
        enabled.retain(|&id| net.transition(id).is_enabled());
        Ok(())
    }

    fn back_up(&mut self, net: &mut Net, steps: usize) {
        self.trail.drain(steps..).rev().for_each(|id| net.undo(id));
    }

    fn change(&self, net: &Net, entry: &Tokens) -> Tokens {
        let mut tokens = entry.clone();
        for firings in self.trail.iter().copied().sorted_unstable().dedup_with_count() {
            let (count, transition) = (firings.0, net.transition(firings.1));
            tokens.extend(transition.takes().iter().map(|&place| (place, -(count as i32))));
            let made = transition.made.iter().cycle().take(count).flatten();
            tokens.extend(made.map(|&place| (place, 1)));
        }
        tokens.extend(net.swept.iter().flatten());
        summed(tokens)
    }
}

impl Position {
    fn enter(&mut self, component: usize, net: &Net, group: &Group) {
        let transitions = group.component(component).unwrap_or_default().iter();
        self.component = component;
        self.enabled.clear();
        self.enabled.extend(transitions.filter(|&&id| net.transition(id).is_enabled()));
    }
}
