//! The configurations of a net as clauses.
//!
//! Causes, conflicts, levels and nonterminals are encoded with each event. NACs, the ends of
//! phases, ranks and acyclicity are costly, and are added where a model is seen to break them.
//!
//! If the net can still grow, each disjunction over its events ends in a *tail*, a literal that is
//! assumed false. A tail in an unsatisfiable core shows where an event is missing.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::cnf::{Cnf, Lit};
use super::sieve::Sieve;
use crate::budget::{Budget, Within};
use crate::grammar::Bounds;
use crate::rewrite::Step;
use crate::unfold::{EventId, Net, PlaceId};

/// A time at which the marking is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    /// Just before the event fires.
    Event(EventId),
    /// Any time during a level, which the solver picks for one clause of the goal.
    Watch { clause: usize, level: usize },
    /// When the level has ended.
    End(usize),
}

pub struct Formula {
    pub cnf: Cnf,
    pub sieve: Sieve,
    growing: bool,
    last_level: usize,
    /// By event: that it fires.
    fires: Vec<Lit>,
    places: Vec<Place>,
    /// That the first moment precedes the second, within one level.
    orders: IndexMap<(Moment, Moment), Lit, FxBuildHasher>,
    marked: FxHashMap<(PlaceId, Moment), Lit>,
    unmarked: FxHashMap<(PlaceId, Moment), Lit>,
    /// For each match that must not apply at some moment, the ways in which a NAC can block it.
    excuses: IndexMap<(Step, Moment), Excuses, FxBuildHasher>,
}

#[derive(Default)]
struct Place {
    takers: Vec<EventId>,
    /// That one of them fires.
    taken: Option<Lit>,
    /// Claims that the place is marked, which each further taker must respect.
    marked: Vec<(Moment, Lit)>,
    /// The tails of claims that it is not, which each further taker can make true.
    tails: Vec<(Moment, Lit)>,
}

struct Excuses {
    known: FxHashSet<Vec<PlaceId>>,
    tail: Lit,
}

impl Formula {
    /// Events above `last_level` never fire. The caller must hold models to the bounds.
    pub fn new(last_level: usize, bounds: Bounds, growing: bool) -> Formula {
        Formula {
            cnf: Cnf::new(),
            sieve: Sieve::within(bounds),
            growing,
            last_level,
            fires: Vec::new(),
            places: Vec::new(),
            orders: IndexMap::default(),
            marked: FxHashMap::default(),
            unmarked: FxHashMap::default(),
            excuses: IndexMap::default(),
        }
    }

    /// Encodes what the net has gained. False if that is nothing.
    pub fn catch_up(&mut self, net: &Net, budget: &mut Budget) -> Within<bool> {
        let events = self.fires.len() as EventId..net.event_count();
        let places = self.places.len() as PlaceId..net.places().next_id();
        if events.is_empty() && places.is_empty() {
            return Ok(false);
        }
        self.places.resize_with(places.end as usize, Place::default);
        for event in events {
            budget.spend(20)?;
            self.add_event(net, event);
        }
        for place in places {
            if net.place_level(place) == 0 && net.book.is_nonterminal(net.places().label(place)) {
                let closed = self.is_unmarked(net, place, Moment::End(0));
                self.cnf.add([closed]);
            }
        }
        for index in 0..self.excuses.len() {
            self.add_excuses(net, index, budget)?;
        }
        Ok(true)
    }

    pub fn fires(&self, event: EventId) -> Lit {
        self.fires[event as usize]
    }

    pub fn takers(&self, place: PlaceId) -> &[EventId] {
        &self.places[place as usize].takers
    }

    pub fn orders(&self) -> impl Iterator<Item = (Moment, Moment, Lit)> {
        self.orders.iter().map(|(&(first, second), &literal)| (first, second, literal))
    }

    /// The tails that stand for takers of a place, each with its place.
    pub fn taker_tails(&self) -> impl Iterator<Item = (Lit, PlaceId, Moment)> {
        let places = self.places.iter().zip(0..);
        places.flat_map(|(it, place)| it.tails.iter().map(move |&(at, tail)| (tail, place, at)))
    }

    pub fn tails(&self) -> impl Iterator<Item = Lit> {
        let of_takers = self.taker_tails().map(|(tail, ..)| tail);
        of_takers.chain(self.excuses.values().map(|it| it.tail)).filter(|&it| it != Lit::FALSE)
    }

    /// The sets of places that may block the match through one NAC.
    pub fn occurrences(
        &self,
        net: &Net,
        step: &Step,
        nac: usize,
        budget: &mut Budget,
    ) -> Within<Vec<Vec<PlaceId>>> {
        match self.growing {
            // Such a net has long histories and few conflicts, so sifting would not pay.
            true => net.occurrences(net.places(), step, nac, budget),
            false => self.sieve.occurrences(net, step, nac, budget),
        }
    }

    /// The occurrences of all of the rule's NACs.
    pub fn inhibitors(
        &self,
        net: &Net,
        step: &Step,
        budget: &mut Budget,
    ) -> Within<Vec<Vec<PlaceId>>> {
        let nacs = 0..net.book[step.rule].rule.nacs.len();
        nacs.map(|nac| self.occurrences(net, step, nac, budget)).flatten_ok().collect()
    }

    /// That the moment is part of the run.
    pub fn occurs(&self, moment: Moment) -> Lit {
        if let Moment::Event(event) = moment { self.fires(event) } else { Lit::TRUE }
    }

    /// Where `condition` holds, the places are not all marked at the moment.
    pub fn exclude(&mut self, net: &Net, condition: Lit, places: &[PlaceId], moment: Moment) {
        let missing: Vec<_> = places.iter().map(|&it| self.is_unmarked(net, it, moment)).collect();
        self.cnf.add(missing.into_iter().chain([!condition]));
    }

    /// The match is not applicable at the moment, if that occurs.
    pub fn silence(
        &mut self,
        net: &Net,
        step: &Step,
        at: Moment,
        budget: &mut Budget,
    ) -> Within<()> {
        let key = (step.clone(), at);
        if self.excuses.contains_key(&key) {
            return Ok(());
        }
        let (mut unexcused, mut tail) = (self.occurs(at), Lit::FALSE);
        if !net.book[step.rule].rule.nacs.is_empty() {
            (unexcused, tail) = (self.cnf.fresh(), self.cnf.fresh());
            self.cnf.add([!self.occurs(at), unexcused, tail]);
        }
        self.exclude(net, unexcused, &step.edges, at);
        self.excuses.insert(key, Excuses { known: FxHashSet::default(), tail });
        self.add_excuses(net, self.excuses.len() - 1, budget)
    }

    /// A literal that implies that the places are all marked at the moment.
    pub fn are_marked(&mut self, net: &Net, places: &[PlaceId], moment: Moment) -> Lit {
        let each: Vec<_> = places.iter().map(|&it| self.is_marked(net, it, moment)).collect();
        self.cnf.all(&each)
    }

    fn add_event(&mut self, net: &Net, event: EventId) {
        let level = net.level(event);
        if level > self.last_level {
            self.fires.push(Lit::FALSE);
            return;
        }
        let fires = self.cnf.fresh();
        self.fires.push(fires);
        net.causes(event).for_each(|cause| self.cnf.add([!fires, self.fires[cause as usize]]));
        net.losses(event).for_each(|place| self.add_taker(net, place, event));
        for &place in net.reads(event).iter().filter(|&&place| net.place_level(place) < level) {
            let survives = self.is_marked(net, place, Moment::End(level - 1));
            self.cnf.add([!fires, survives]);
        }
    }

    fn add_taker(&mut self, net: &Net, id: PlaceId, taker: EventId) {
        let mut place = std::mem::take(&mut self.places[id as usize]);
        let fires = self.fires(taker);
        place.takers.push(taker);
        place.taken = Some(place.taken.map_or(fires, |by_another| {
            let by_any = self.cnf.fresh();
            self.cnf.add([!by_another, !fires]);
            self.cnf.add([!by_another, by_any]);
            self.cnf.add([!fires, by_any]);
            by_any
        }));
        for &(moment, marked) in &place.marked {
            let [idle, later] = self.not_before(net, taker, moment);
            self.cnf.add([!marked, idle, later]);
        }
        for (moment, tail) in &mut place.tails {
            let takes_in_time = self.before(net, taker, *moment);
            *tail = self.extend(*tail, vec![takes_in_time]);
        }
        self.places[id as usize] = place;
    }

    fn add_excuses(&mut self, net: &Net, index: usize, budget: &mut Budget) -> Within<()> {
        let ((step, moment), excuses) = self.excuses.get_index(index).expect("it is listed");
        let (mut found, moment, tail) =
            (self.inhibitors(net, step, budget)?, *moment, excuses.tail);
        budget.spend(10)?;
        found.retain(|places| self.excuses[index].known.insert(places.clone()));
        if !found.is_empty() || !self.growing {
            let blocks = found.iter().map(|it| self.are_marked(net, it, moment)).collect();
            self.excuses[index].tail = self.extend(tail, blocks);
        }
        Ok(())
    }

    /// Lets `head` imply one of the options, or the new tail that is returned.
    fn extend(&mut self, head: Lit, options: Vec<Lit>) -> Lit {
        let tail = if self.growing { self.cnf.fresh() } else { Lit::FALSE };
        self.cnf.add(options.into_iter().chain([!head, tail]));
        tail
    }

    fn is_marked(&mut self, net: &Net, place: PlaceId, moment: Moment) -> Lit {
        if let Some(&known) = self.marked.get(&(place, moment)) {
            return known;
        }
        let marked = self.cnf.fresh();
        let made = net.producer(place).map_or(Lit::TRUE, |it| self.before(net, it, moment));
        self.cnf.add([!marked, made]);
        for taker in self.takers(place).to_vec() {
            let [idle, later] = self.not_before(net, taker, moment);
            self.cnf.add([!marked, idle, later]);
        }
        self.places[place as usize].marked.push((moment, marked));
        self.marked.insert((place, moment), marked);
        marked
    }

    fn is_unmarked(&mut self, net: &Net, place: PlaceId, moment: Moment) -> Lit {
        if let Some(&known) = self.unmarked.get(&(place, moment)) {
            return known;
        }
        let unmarked = self.cnf.fresh();
        let not_made = net.producer(place).map(|it| self.not_before(net, it, moment));
        let takers = self.takers(place).to_vec();
        let taken = takers.into_iter().map(|taker| self.before(net, taker, moment));
        let options = not_made.into_iter().flatten().chain(taken).collect();
        let tail = self.extend(unmarked, options);
        if self.growing {
            self.places[place as usize].tails.push((moment, tail));
        }
        self.unmarked.insert((place, moment), unmarked);
        unmarked
    }

    /// A literal that implies that the event fires before the moment.
    fn before(&mut self, net: &Net, event: EventId, moment: Moment) -> Lit {
        match fixed_order(net, event, moment) {
            Some(true) => self.fires(event),
            Some(false) => Lit::FALSE,
            None => self.order(Moment::Event(event), moment),
        }
    }

    /// Two literals, each of which implies that the event does not fire before the moment.
    fn not_before(&mut self, net: &Net, event: EventId, moment: Moment) -> [Lit; 2] {
        let later = match fixed_order(net, event, moment) {
            Some(true) => Lit::FALSE,
            Some(false) => Lit::TRUE,
            None => self.order(moment, Moment::Event(event)),
        };
        [!self.fires(event), later]
    }

    fn order(&mut self, first: Moment, second: Moment) -> Lit {
        if let Some(&known) = self.orders.get(&(first, second)) {
            return known;
        }
        let ordered = self.cnf.all(&[self.occurs(first), self.occurs(second)]);
        if let Some(&reverse) = self.orders.get(&(second, first)) {
            self.cnf.add([!ordered, !reverse]);
        }
        self.orders.insert((first, second), ordered);
        ordered
    }
}

impl Moment {
    pub fn level(self, net: &Net) -> usize {
        match self {
            Moment::Event(event) => net.level(event),
            Moment::Watch { level, .. } | Moment::End(level) => level,
        }
    }
}

/// Whether the event precedes the moment, where levels or a direct cause decide that.
fn fixed_order(net: &Net, event: EventId, moment: Moment) -> Option<bool> {
    let (own, other) = (net.level(event), moment.level(net));
    match moment {
        Moment::End(_) => Some(own <= other),
        _ if own != other => Some(own < other),
        Moment::Event(at) if at == event || net.causes(event).any(|it| it == at) => Some(false),
        Moment::Event(at) if net.causes(at).any(|it| it == event) => Some(true),
        _ => None,
    }
}
