//! Flattens a Petri graph to a safe net with no inhibitor arcs, of a size linear in its own.
//!
//! The places of the Petri graph come first, and reach the same markings as they do there.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::graph::{push_edge, spell_name};
use crate::petri::{Petri, PlaceIndex, Transition};
use crate::stream::{numbered, push_number};

/// Takes the parts of a flat net as they come. Each kind is numbered from 0, and a place comes
/// before the transitions that use it.
pub trait Sink {
    fn place(&mut self, index: PlaceIndex, name: &str, marked: bool);

    fn transition(&mut self, index: usize, transition: &FlatTransition);
}

#[derive(Clone, Default)]
pub struct FlatTransition {
    pub name: String,
    pub takes: Vec<PlaceIndex>,
    pub reads: Vec<PlaceIndex>,
    pub makes: Vec<PlaceIndex>,
}

pub fn flatten(net: &dyn Petri, sink: &mut dyn Sink) {
    let mut flattener = Flattener::new(net, FlatNet { sink, places: 0, transitions: 0 });
    let (mut number, mut flat) = (0, FlatTransition::default());
    net.each_transition(&mut |transition| {
        number += 1;
        flattener.add(&numbered("t", number), transition, &mut flat);
    });
}

/// Numbers what goes to the sink.
struct FlatNet<'a> {
    sink: &'a mut dyn Sink,
    places: usize,
    transitions: usize,
}

struct Flattener<'a> {
    flat: FlatNet<'a>,
    complements: Complements,
    /// Taken while inhibitors of several places are checked. No place of such a one gets a token
    /// without it.
    lock: Option<PlaceIndex>,
    goals: FxHashMap<&'a str, Goal>,
}

/// For each inhibiting place, one that is marked exactly when it is not.
struct Complements {
    first: PlaceIndex,
    /// In the order of their complements: each with whether the lock guards it.
    places: IndexMap<u32, bool, FxBuildHasher>,
}

/// Exactly one of the two places is marked.
#[derive(Clone, Copy)]
struct Goal {
    met: PlaceIndex,
    open: PlaceIndex,
}

impl FlatNet<'_> {
    fn place(&mut self, name: &str, marked: bool) -> PlaceIndex {
        self.sink.place(self.places, name, marked);
        self.places += 1;
        self.places - 1
    }

    fn transition(&mut self, transition: &FlatTransition) {
        self.sink.transition(self.transitions, transition);
        self.transitions += 1;
    }

    fn step(&mut self, name: String, from: PlaceIndex, reads: Vec<PlaceIndex>, to: PlaceIndex) {
        self.transition(&FlatTransition { name, takes: vec![from], reads, makes: vec![to] });
    }
}

impl Complements {
    fn of(&self, place: &PlaceIndex) -> Option<PlaceIndex> {
        Some(self.first + self.places.get_index_of(&(*place as u32))?)
    }

    fn is_guarded(&self, place: &PlaceIndex) -> bool {
        self.places.get(&(*place as u32)) == Some(&true)
    }
}

impl<'a> Flattener<'a> {
    fn new(net: &'a dyn Petri, mut flat: FlatNet<'a>) -> Flattener<'a> {
        let (mut name, names) = (String::new(), net.node_names());
        for place in 0..net.place_count() {
            let (label, terms) = net.place(place);
            name.clear();
            name.push('p');
            push_number(&mut name, place + 1);
            name.push(' ');
            push_edge(&mut name, label, terms, &names);
            flat.place(&name, net.is_marked(place));
        }
        let mut complements = Complements { first: flat.places, places: IndexMap::default() };
        let mut needs_lock = false;
        net.each_transition(&mut |transition| {
            for places in &transition.inhibitors {
                needs_lock |= places.len() != 1;
                for &place in places {
                    *complements.places.entry(place as u32).or_default() |= places.len() > 1;
                }
            }
        });
        for &place in complements.places.keys() {
            flat.place(&numbered("not p", place + 1), !net.is_marked(place as PlaceIndex));
        }
        let lock = needs_lock.then(|| flat.place("lock", true));
        let goal = |rule: &'a String| {
            let met = flat.place(&format!("goal {}", spell_name(rule)), false);
            let open = flat.place(&format!("not goal {}", spell_name(rule)), true);
            (rule.as_str(), Goal { met, open })
        };
        let goals = net.goal_rules().iter().unique().map(goal).collect();
        Flattener { flat, complements, lock, goals }
    }

    /// `flat` is scratch space.
    fn add(&mut self, id: &str, transition: &Transition, flat: &mut FlatTransition) {
        let Transition { rule, takes, reads, makes, inhibitors, .. } = transition;
        let (single, joint): (Vec<_>, Vec<_>) = inhibitors.iter().partition(|it| it.len() == 1);
        let absent = single.into_iter().flatten().copied().unique().collect_vec();
        flat.name.clear();
        flat.name.extend([id, " ", &spell_name(rule)]);
        for (list, own, others) in [
            (&mut flat.takes, takes, makes),
            (&mut flat.reads, reads, &absent),
            (&mut flat.makes, makes, takes),
        ] {
            list.clone_from(own);
            list.extend(others.iter().filter_map(|place| self.complements.of(place)));
        }
        if takes.is_empty() {
            flat.takes.push(self.flat.place(&format!("dummy {id}"), true));
        }
        match self.lock {
            Some(lock) if !joint.is_empty() => {
                flat.takes.push(self.check_in_turn(id, &joint, lock));
                flat.makes.push(lock);
            }
            Some(lock) if makes.iter().any(|it| self.complements.is_guarded(it)) => {
                flat.reads.push(lock)
            }
            _ => {}
        }
        // Only the rule's first step marks the goal place, which so stays safe.
        if let Some(&Goal { met, open }) = self.goals.get(rule.as_str()) {
            let mut first = FlatTransition { name: format!("{} first", flat.name), ..flat.clone() };
            first.takes.push(open);
            first.makes.push(met);
            self.flat.transition(&first);
            flat.reads.push(met);
        }
        self.flat.transition(flat);
    }

    /// Adds a chain of helpers that finds an unmarked place in each inhibitor, and returns the place
    /// at its end. A copy of the transition for each choice of places would be exponentially many.
    fn check_in_turn(
        &mut self,
        id: &str,
        inhibitors: &[&Vec<PlaceIndex>],
        lock: PlaceIndex,
    ) -> PlaceIndex {
        (1..).zip(inhibitors).fold(lock, |before, (number, places)| {
            let after = self.flat.place(&format!("checked {id}.{number}"), false);
            for place in *places {
                let name = format!("check {id}.{number} p{}", place + 1);
                self.flat.step(name, before, Vec::from_iter(self.complements.of(place)), after);
            }
            self.flat.step(format!("give up {id}.{number}"), after, Vec::new(), lock);
            after
        })
    }
}
