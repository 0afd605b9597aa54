//! The causes of a would-be event, and whether they can all happen and leave it enabled.

use std::cell::Cell;

use super::{EventId, Net, PlaceId};
use crate::budget::{Budget, Within};
use crate::grammar::RuleId;
use crate::graph::{Label, Term};
use crate::rewrite::{Frame, Host};

/// A set of events that holds their causes, and that can all happen. It serves one net.
#[derive(Default)]
pub struct History {
    /// Causes stand before their effects.
    events: Vec<EventId>,
    /// How many of `events` can happen together. The others are left from a question that failed.
    sound: usize,
    /// By event: whether it is in `events`.
    holds: Vec<bool>,
    /// By place.
    claims: Vec<Claim>,
    /// Each place whose `reader` has changed, with the one before.
    former_readers: Vec<(PlaceId, Index)>,
}

/// Into [`History::events`].
type Index = u32;

const NONE: Index = Index::MAX;
/// For one question. Past that, starting afresh is cheaper.
const MAX_EVICTIONS: usize = 8;

#[derive(Clone, Copy)]
struct Claim {
    taker: Index,
    /// The first of the highest level, if that is a phase.
    reader: Index,
}

/// The event of the history that stands in the way.
type Clash = Result<(), Index>;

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
        self.truncate(net, 0);
        self.extend(net, places, after).is_ok()
    }

    /// As [`History::is_consistent`], but keeps the events of earlier questions unless they are in
    /// the way. So it costs only as much as this history differs from the last ones.
    pub fn is_consistent_too(&mut self, net: &Net, places: &[PlaceId]) -> bool {
        self.truncate(net, self.sound);
        for _ in 0..MAX_EVICTIONS {
            let kept = self.sound;
            match self.extend(net, places, None) {
                // An event that was kept may be no cause.
                Err(index) if (index as usize) < kept => self.evict(net, index as usize, kept),
                outcome => return outcome.is_ok(),
            }
        }
        self.is_consistent(net, places, None)
    }

    /// The causes that were collected last.
    pub fn events(&self) -> &[EventId] {
        &self.events
    }

    fn extend(&mut self, net: &Net, places: &[PlaceId], after: Option<EventId>) -> Clash {
        self.holds.resize(net.event_count() as usize, false);
        self.claims.resize(net.places().next_id() as usize, Claim { taker: NONE, reader: NONE });
        let producers = places.iter().filter_map(|&place| net.producer(place));
        producers.chain(after).for_each(|event| self.visit(event));
        let mut next = self.sound;
        while let Some(&event) = self.events.get(next) {
            next += 1;
            net.causes(event).for_each(|cause| self.visit(cause));
        }
        self.events[self.sound..].sort_unstable();
        while let Some(&event) = self.events.get(self.sound) {
            self.claim(net, event)?;
        }
        places.iter().try_for_each(|&place| clash(self.claims[place as usize].taker, |_| true))
    }

    fn visit(&mut self, event: EventId) {
        if !std::mem::replace(&mut self.holds[event as usize], true) {
            self.events.push(event);
        }
    }

    /// Makes the next event sound. A place has one taker, and no reader at a later level.
    fn claim(&mut self, net: &Net, event: EventId) -> Clash {
        let (index, level) = (self.sound as Index, net.level(event));
        let level_of = |index: Index| net.level(self.events[index as usize]);
        let (takes, reads) = (net.takes(event), net.reads(event));
        for &place in takes {
            clash(self.claims[place as usize].taker, |_| true)?;
            clash(self.claims[place as usize].reader, |reader| level_of(reader) > level)?;
        }
        for &place in reads {
            clash(self.claims[place as usize].taker, |taker| level_of(taker) < level)?;
        }
        takes.iter().for_each(|&place| self.claims[place as usize].taker = index);
        for &place in reads {
            let reader = &mut self.claims[place as usize].reader;
            if level > if *reader == NONE { 0 } else { level_of(*reader) } {
                self.former_readers.push((place, std::mem::replace(reader, index)));
            }
        }
        self.sound += 1;
        Ok(())
    }

    /// Keeps the first `len` events, but for the one at `index` and its effects.
    fn evict(&mut self, net: &Net, index: usize, len: usize) {
        let later = self.events[index + 1..len].to_vec();
        self.truncate(net, index);
        for event in later {
            if net.causes(event).all(|cause| self.holds[cause as usize]) {
                self.visit(event);
                self.claim(net, event).expect("it clashed with none of these before");
            }
        }
    }

    fn truncate(&mut self, net: &Net, len: usize) {
        for &place in self.events[len..self.sound].iter().flat_map(|&event| net.takes(event)) {
            self.claims[place as usize].taker = NONE;
        }
        while let Some(&(place, former)) = self.former_readers.last()
            && self.claims[place as usize].reader as usize >= len
        {
            self.claims[place as usize].reader = former;
            self.former_readers.pop();
        }
        self.events.drain(len..).for_each(|event| self.holds[event as usize] = false);
        self.sound = len;
    }
}

fn clash(index: Index, is_in_the_way: impl FnOnce(Index) -> bool) -> Clash {
    if index != NONE && is_in_the_way(index) { Err(index) } else { Ok(()) }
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
            net.producer(place).is_none_or(|event| history.holds[event as usize])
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

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::language::parse_grammar;
    use crate::rewrite::Rulebook;
    use crate::unfold::unfold;

    /// From the definition.
    fn can_be_marked(net: &Net, places: &[PlaceId]) -> bool {
        let mut events = places.iter().filter_map(|&place| net.producer(place)).collect_vec();
        for event in (0..net.event_count()).rev() {
            if events.contains(&event) {
                events.extend(net.causes(event));
            }
        }
        let clashes = |(&a, &b): (&EventId, &EventId)| {
            let needed = if net.level(b) > net.level(a) { net.inputs(b) } else { net.takes(b) };
            let is_needed = |place| places.contains(place) || a != b && needed.contains(place);
            net.takes(a).iter().any(is_needed)
        };
        !events.iter().cartesian_product(&events).any(clashes)
    }

    #[test]
    fn earlier_questions_do_not_change_an_answer() {
        let grammar = parse_grammar(
            "start { A(x), A(y) }
             generate { rule b { take A(x) make B(x) } rule a { take A(x) make A(y), B(x) } }
             phase one { rule c { take B(x) keep A(y) make C(y) } rule d { keep B(x) make C(x) } }
             phase two { rule e { take C(x) keep B(x) make D(x) } }",
        )
        .unwrap();
        let book = Rulebook::new(&grammar);
        let net = unfold(&book, 0, 4, 1, usize::MAX).unwrap();
        let (mut kept, mut fresh) = (History::default(), History::default());
        let mut random = fastrand::Rng::with_seed(1);
        let answers = (0..3000).map(|_| {
            let places = [(); 2].map(|()| random.u32(..net.places().next_id()));
            let expected = can_be_marked(&net, &places);
            assert_eq!(kept.is_consistent_too(&net, &places), expected);
            assert_eq!(fresh.is_consistent(&net, &places, None), expected);
            expected
        });
        assert!((300..2700).contains(&answers.filter(|&answer| answer).count()));
    }
}
