//! The complete prefix of the unfolding: every event whose causes lie within some limits.

use std::ops::Range;

use bitvec::vec::BitVec;

use super::{EventId, History, Net, PlaceId};
use crate::analysis::Closing;
use crate::budget::{Budget, Exhausted, Within};
use crate::grammar::RuleId;
use crate::graph::{Label, Term};
use crate::rewrite::{Effect, Frame, Host, Rulebook, Step, UpTo};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// On the size of a test that holds the event.
    pub generating: usize,
    /// On the translating events among an event and its causes.
    pub translating: usize,
    /// On the longest chain of causes that ends in an event.
    pub depth: usize,
    /// On the copies of one match of a rule that takes nothing.
    pub width: usize,
    pub last_level: usize,
    /// On the net as a whole. Growth fails past it.
    pub events: usize,
    /// Whether to keep events that a lasting inhibitor or a nonterminal keeps out of every test.
    pub keeps_hopeless: bool,
}

impl Limits {
    pub const NONE: Limits = Limits {
        generating: usize::MAX,
        translating: usize::MAX,
        depth: usize::MAX,
        width: usize::MAX,
        last_level: usize::MAX,
        events: usize::MAX,
        keeps_hopeless: false,
    };
}

pub struct Prefix<'b> {
    pub net: Net<'b>,
    /// Whether [`Limits::generating`] left an event out.
    pub cut_generating: bool,
    /// Whether [`Limits::translating`] did.
    pub cut_translating: bool,
}

const WORK_PER_EVENT: usize = 20;

/// The prefix of a depth and a width, unless it has more than `events` events. A grammar with
/// actions or predicates must be [`relaxed`](super::relaxed) first.
pub fn unfold<'b>(
    book: &'b Rulebook<'b>,
    start: usize,
    depth: usize,
    width: usize,
    events: usize,
) -> Within<Net<'b>> {
    let limits = Limits { depth, width, events, keeps_hopeless: true, ..Limits::NONE };
    Ok(Prefix::grow(book, &Closing::new(book), start, limits, &mut Budget::unlimited())?.net)
}

impl<'b> Prefix<'b> {
    pub fn grow(
        book: &'b Rulebook<'b>,
        closing: &Closing,
        start: usize,
        limits: Limits,
        budget: &mut Budget,
    ) -> Within<Prefix<'b>> {
        let net = Net::new(book, start);
        let debt = closing.debt_of(book, net.start_graph()).unwrap_or(0);
        let spent = BitVec::repeat(false, net.start_graph().edges.len());
        let prefix = Prefix { net, cut_generating: false, cut_translating: false };
        let mut growth = Growth {
            prefix,
            closing,
            limits,
            debt,
            history: History::default(),
            depths: Vec::new(),
            spent,
        };
        for level in 0..=limits.last_level.min(book.grammar.last_level()) {
            growth.level(level, budget)?;
        }
        Ok(growth.prefix)
    }
}

struct Growth<'a, 'b> {
    prefix: Prefix<'b>,
    closing: &'a Closing,
    limits: Limits,
    debt: usize,
    history: History,
    /// By event.
    depths: Vec<u32>,
    /// By place: its causes leave no room for another translating event.
    spent: BitVec,
}

/// The places that wait for their turn. Those that the last turn added go first.
#[derive(Default)]
struct Turns {
    waiting: Vec<Range<PlaceId>>,
    known: PlaceId,
}

impl Turns {
    fn next(&mut self, place_count: PlaceId) -> Option<PlaceId> {
        if self.known < place_count {
            self.waiting.push(std::mem::replace(&mut self.known, place_count)..place_count);
        }
        let place = self.waiting.last_mut()?.next();
        self.waiting.pop_if(|places| Range::is_empty(places));
        place
    }
}

impl Growth<'_, '_> {
    /// Each match is found once, when the newest of its places has its turn. The turns go depth
    /// first, so that one history is much like the next.
    fn level(&mut self, level: usize, budget: &mut Budget) -> Within<()> {
        let book = self.prefix.net.book;
        let mut found = Vec::new();
        for rule in book.grammar.rules_at(level) {
            if book[rule].rule.left.atoms.is_empty() {
                self.extend(rule, None, &mut found, budget)?;
            }
        }
        let mut turns = Turns::default();
        while let Some(place) = turns.next(self.prefix.net.places().next_id()) {
            if self.depth_of(place) < self.limits.depth && self.is_usable(place, level) {
                for used in book.matching(self.prefix.net.places().label(place), level..level + 1) {
                    if self.spent[place as usize] {
                        self.prefix.cut_translating = true;
                    } else {
                        self.extend(used.rule, Some((used.atom, place)), &mut found, budget)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn depth_of(&self, place: PlaceId) -> usize {
        self.prefix.net.producer(place).map_or(0, |event| self.depths[event as usize] as usize)
    }

    /// No input holds a nonterminal.
    fn is_usable(&self, place: PlaceId, level: usize) -> bool {
        let net = &self.prefix.net;
        level == 0
            || self.limits.keeps_hopeless
            || !net.book.is_nonterminal(net.places().label(place))
            || net.place_level(place) > 0
    }

    fn extend(
        &mut self,
        rule: RuleId,
        seed: Option<(usize, PlaceId)>,
        found: &mut Vec<Step>,
        budget: &mut Budget,
    ) -> Within<()> {
        let (net, history) = (&self.prefix.net, &mut self.history);
        // Other prefixes collect all causes of each event anyway, and are charged for that.
        let is_consistent =
            |history: &mut History, places: &[PlaceId]| match self.limits.keeps_hopeless {
                true => history.is_consistent_too(net, places),
                false => history.is_consistent(net, places, None),
            };
        let older = UpTo { store: net.places(), newest: seed.map_or(0, |(_, place)| place) };
        net.matches(
            &Unspent { older, spent: &self.spent },
            rule,
            seed,
            budget,
            |frame, budget| {
                // Most joins of several places fail here, so they are not worth storing.
                if frame.edges.len() < 2 || is_consistent(history, &frame.edges) {
                    found.push(Step::at(net.book, rule, frame));
                }
                budget.spend(2 + history.events().len())
            },
        )?;
        found.drain(..).try_for_each(|step| self.add_copies(&step, budget))
    }

    fn add_copies(&mut self, step: &Step, budget: &mut Budget) -> Within<()> {
        let rule = &self.prefix.net.book[step.rule].rule;
        let depth = 1 + step.edges.iter().map(|&place| self.depth_of(place)).max().unwrap_or(0);
        let usable = step.edges.iter().all(|&place| self.is_usable(place, rule.level));
        if depth > self.limits.depth || !usable {
            return Ok(());
        }
        let mut frame = self.prefix.net.frame(step);
        let mut previous = None;
        for _ in 0..if rule.taken == 0 { self.limits.width } else { 1 } {
            let Some(translating) = self.admit(step.rule, &mut frame, previous, budget)? else {
                break;
            };
            budget.spend(WORK_PER_EVENT + self.history.events().len())?;
            if self.depths.len() == self.limits.events {
                return Err(Exhausted);
            }
            previous =
                Some(self.prefix.net.add(step.rule, &mut frame, &Effect::default(), previous));
            self.depths.push(depth as u32);
            let places = self.prefix.net.places().next_id() as usize;
            self.spent.resize(places, rule.level > 0 && translating == self.limits.translating);
        }
        Ok(())
    }

    /// If the event belongs in the prefix: the translating events that count toward its limit.
    fn admit(
        &mut self,
        rule: RuleId,
        frame: &mut Frame,
        previous: Option<EventId>,
        budget: &mut Budget,
    ) -> Within<Option<usize>> {
        let net = &self.prefix.net;
        if self.limits.keeps_hopeless {
            // `extend` has seen to the match, and a copy takes nothing that could clash.
            return Ok(Some(0));
        }
        if !self.history.enables(net, rule, frame, previous, budget)? {
            return Ok(None);
        }
        let (mut size, mut translating) = (self.debt, 0);
        for rule in self.history.events().iter().map(|&event| net.rule_id(event)).chain([rule]) {
            let Some(surplus) = self.closing.surplus(rule) else { return Ok(None) };
            size += surplus;
            translating += usize::from(net.book[rule].rule.level > 0);
        }
        if size > self.limits.generating {
            self.prefix.cut_generating = true;
        } else if translating > self.limits.translating {
            self.prefix.cut_translating = true;
        }
        Ok((size <= self.limits.generating && translating <= self.limits.translating)
            .then_some(translating))
    }
}

/// Leaves the spent places out of joins. They are the last layer of a prefix, and so most of it.
struct Unspent<'a> {
    older: UpTo<'a>,
    spent: &'a BitVec,
}

impl Host for Unspent<'_> {
    fn candidates(
        &self,
        label: Label,
        known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = PlaceId> {
        self.older.candidates(label, known).filter(|&place| !self.spent[place as usize])
    }

    fn terms(&self, place: PlaceId) -> impl AsRef<[Term]> {
        self.older.terms(place)
    }
}
