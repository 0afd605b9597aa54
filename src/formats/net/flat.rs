//! Flattens a Petri graph to a safe net with no inhibitor arcs, of a size linear in its own.
//!
//! The places of the Petri graph come first, and reach the same markings as they do there.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::spell_name;
use crate::petri::{PetriGraph, PlaceIndex, Transition};

#[derive(Default)]
pub struct FlatNet {
    pub places: Vec<Place>,
    pub transitions: Vec<FlatTransition>,
}

pub struct Place {
    pub name: String,
    pub marked: bool,
}

#[derive(Clone)]
pub struct FlatTransition {
    pub name: String,
    pub takes: Vec<PlaceIndex>,
    pub reads: Vec<PlaceIndex>,
    pub makes: Vec<PlaceIndex>,
}

pub fn flatten(net: &PetriGraph) -> FlatNet {
    let mut flattener = Flattener::new(net);
    for (number, transition) in net.transitions.iter().enumerate() {
        flattener.add(&format!("t{}", number + 1), transition);
    }
    flattener.flat
}

struct Flattener<'a> {
    flat: FlatNet,
    /// For each inhibiting place, one that is marked exactly when it is not.
    complements: FxHashMap<PlaceIndex, PlaceIndex>,
    /// The places of the inhibitors that have several.
    guarded: FxHashSet<PlaceIndex>,
    /// Taken while such inhibitors are checked. No guarded place gets a token without it.
    lock: Option<PlaceIndex>,
    goals: FxHashMap<&'a str, Goal>,
}

/// Exactly one of the two places is marked.
#[derive(Clone, Copy)]
struct Goal {
    met: PlaceIndex,
    open: PlaceIndex,
}

impl FlatNet {
    fn place(&mut self, name: String, marked: bool) -> PlaceIndex {
        self.places.push(Place { name, marked });
        self.places.len() - 1
    }

    fn step(&mut self, name: String, from: PlaceIndex, reads: Vec<PlaceIndex>, to: PlaceIndex) {
        self.transitions.push(FlatTransition { name, takes: vec![from], reads, makes: vec![to] });
    }
}

impl<'a> Flattener<'a> {
    fn new(net: &'a PetriGraph) -> Flattener<'a> {
        let mut flat = FlatNet::default();
        for (number, edge) in (1..).zip(&net.graph.edges) {
            flat.place(format!("p{number} {}", net.graph.spell(edge)), false);
        }
        net.marked.iter().for_each(|&place| flat.places[place].marked = true);
        let inhibitors = || net.transitions.iter().flat_map(|transition| &transition.inhibitors);
        let complement = |&place: &PlaceIndex| {
            (place, flat.place(format!("not p{}", place + 1), !flat.places[place].marked))
        };
        let complements = inhibitors().flatten().unique().map(complement).collect();
        let guarded = inhibitors().filter(|it| it.len() > 1).flatten().copied().collect();
        let lock = inhibitors().any(|it| it.len() != 1).then(|| flat.place("lock".into(), true));
        let goal = |rule: &'a String| {
            let met = flat.place(format!("goal {}", spell_name(rule)), false);
            let open = flat.place(format!("not goal {}", spell_name(rule)), true);
            (rule.as_str(), Goal { met, open })
        };
        let goals = net.goal_rules.iter().unique().map(goal).collect();
        Flattener { flat, complements, guarded, lock, goals }
    }

    fn add(&mut self, id: &str, transition: &Transition) {
        let Transition { rule, takes, reads, makes, inhibitors, .. } = transition;
        let (single, joint): (Vec<_>, Vec<_>) = inhibitors.iter().partition(|it| it.len() == 1);
        let absent = single.into_iter().flatten().copied().unique().collect_vec();
        let with_complements = |own: &[PlaceIndex], others: &[PlaceIndex]| {
            let complements = others.iter().filter_map(|place| self.complements.get(place));
            own.iter().chain(complements).copied().collect_vec()
        };
        let mut flat = FlatTransition {
            name: format!("{id} {}", spell_name(rule)),
            takes: with_complements(takes, makes),
            reads: with_complements(reads, &absent),
            makes: with_complements(makes, takes),
        };
        if takes.is_empty() {
            flat.takes.push(self.flat.place(format!("dummy {id}"), true));
        }
        match self.lock {
            Some(lock) if !joint.is_empty() => {
                flat.takes.push(self.check_in_turn(id, &joint, lock));
                flat.makes.push(lock);
            }
            Some(lock) if makes.iter().any(|it| self.guarded.contains(it)) => flat.reads.push(lock),
            _ => {}
        }
        // Only the rule's first step marks the goal place, which so stays safe.
        if let Some(&Goal { met, open }) = self.goals.get(rule.as_str()) {
            let mut first = FlatTransition { name: format!("{} first", flat.name), ..flat.clone() };
            first.takes.push(open);
            first.makes.push(met);
            self.flat.transitions.push(first);
            flat.reads.push(met);
        }
        self.flat.transitions.push(flat);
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
            let after = self.flat.place(format!("checked {id}.{number}"), false);
            for place in *places {
                let name = format!("check {id}.{number} p{}", place + 1);
                self.flat.step(name, before, vec![self.complements[place]], after);
            }
            self.flat.step(format!("give up {id}.{number}"), after, Vec::new(), lock);
            after
        })
    }
}
