//! The runs of one group, as a graph in which paths that meet in a marking go on as one.

use super::events::Event;
use super::factors::{Alternative, Factor, Tokens};
use super::histories::{Histories, Way};

/// The markings at which runs part or end.
#[derive(Default)]
pub struct Paths {
    pub states: Vec<State>,
    /// Each state comes after all that it leads to.
    pub finished: Vec<usize>,
    /// What holds before the first step, whatever the factors hold.
    pub at_entry: Vec<Event>,
}

#[derive(Default)]
pub struct State {
    /// Each with the state that it comes from, unless it comes from the phase's entry.
    pub arrivals: Vec<(Option<usize>, Way)>,
    /// For an end: how it differs from the net's marking.
    pub change: Option<Tokens>,
    pub is_finished: bool,
}

impl Paths {
    /// The events and the change, if there is only one path and no factor before it.
    pub fn only(&self) -> Option<(&[Event], &Tokens)> {
        let [State { arrivals, change: Some(change), .. }] = &self.states[..] else { return None };
        let [(_, way)] = &arrivals[..] else { return None };
        way.after.is_empty().then_some((&way.events, change))
    }

    pub fn into_factor(mut self, histories: &mut Histories) -> Factor {
        let mut known = vec![0; self.states.len()];
        let mut ends = Vec::new();
        for &number in self.finished.iter().rev() {
            let State { arrivals, change, .. } = std::mem::take(&mut self.states[number]);
            let way = |(from, mut way): (Option<usize>, Way)| {
                way.after.extend(from.map(|state| known[state]));
                way
            };
            let history = histories.add(arrivals.into_iter().map(way).collect());
            known[number] = history;
            ends.extend(change.map(|tokens| Alternative { tokens, history }));
        }
        Factor(ends)
    }
}
