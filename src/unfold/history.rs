//! The causes of a would-be event, and whether they can all happen and leave it enabled.

use std::cell::Cell;

use super::{EventId, Net, PlaceId};
use crate::budget::{Budget, Within};
use crate::grammar::RuleId;
use crate::graph::{Label, Term};
use crate::rewrite::{Frame, Host};

/// Scratch space that holds one history at a time.
#[derive(Default)]
pub struct History {
    events: Vec<EventId>,
    /// Marks that hold `stamp` belong to the present history.
    stamp: u32,
    seen: Vec<u32>,
    /// By place: the mark, and the level of its taker.
    taken: Vec<(u32, u32)>,
}

impl History {
    /// Collects the causes of a match, and of its previous copy. False only if it can never fire
    /// after them.
    pub fn enables(
        &mut self,
        net: &Net,
        rule: RuleId,
        frame: &mut Frame,
        previous_copy: Option<EventId>,
        budget: &mut Budget,
    ) -> Within<bool> {
        let (matcher, level) = (&net.book[rule], net.book[rule].rule.level);
        if !self.is_consistent(net, &frame.edges, previous_copy) {
            return Ok(false);
        }
        let lasting = Lasting { net, history: self, level, looked_at: Cell::new(0) };
        let is_blocked = matcher.is_blocked(&lasting, frame);
        budget.spend(lasting.looked_at.get())?;
        Ok(!is_blocked)
    }

    /// Collects the causes of some places, and an event with its own. False only if the places can
    /// never be marked together after them.
    pub fn is_consistent(&mut self, net: &Net, places: &[PlaceId], after: Option<EventId>) -> bool {
        self.stamp += 1;
        self.events.clear();
        self.seen.resize(net.event_count() as usize, 0);
        self.taken.resize(net.places().next_id() as usize, (0, 0));
        let producers = places.iter().filter_map(|&place| net.producer(place));
        producers.chain(after).for_each(|event| self.visit(event));
        let mut next = 0;
        while let Some(&event) = self.events.get(next) {
            next += 1;
            for &place in net.takes(event) {
                if self.taker_level(place).is_some() {
                    return false;
                }
                self.taken[place as usize] = (self.stamp, net.level(event) as u32);
            }
            net.causes(event).for_each(|cause| self.visit(cause));
        }
        let reads_in_time = |&event: &EventId| {
            let in_time = |&place| self.taker_level(place).is_none_or(|it| it >= net.level(event));
            net.reads(event).iter().all(in_time)
        };
        places.iter().all(|&place| self.taker_level(place).is_none())
            && self.events.iter().all(reads_in_time)
    }

    /// The causes that were collected last.
    pub fn events(&self) -> &[EventId] {
        &self.events
    }

    fn visit(&mut self, event: EventId) {
        if std::mem::replace(&mut self.seen[event as usize], self.stamp) != self.stamp {
            self.events.push(event);
        }
    }

    fn taker_level(&self, place: PlaceId) -> Option<usize> {
        let (stamp, level) = self.taken[place as usize];
        (stamp == self.stamp).then_some(level as usize)
    }
}

/// The places of a history that no rule up to some level can take.
struct Lasting<'a> {
    net: &'a Net<'a>,
    history: &'a History,
    level: usize,
    /// Places of the whole net, most of which are in other histories.
    looked_at: Cell<usize>,
}

impl Host for Lasting<'_> {
    fn candidates(
        &self,
        label: Label,
        known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = PlaceId> {
        let Lasting { net, history, level, ref looked_at } = *self;
        net.places().narrowed(label, known).filter(move |&place| {
            looked_at.update(|count| count + 1);
            net.producer(place).is_none_or(|event| history.seen[event as usize] == history.stamp)
                && !net.book.taking(label, net.place_level(place)..level + 1).any(|taker| {
                    let atom = &net.book[taker.rule].rule.left.atoms[taker.atom];
                    atom.may_fit(net.places().terms(place))
                })
        })
    }

    fn terms(&self, place: PlaceId) -> impl AsRef<[Term]> {
        self.net.places().terms(place)
    }
}
