//! Finds the next applicable match by looking only at what has changed.
//!
//! A match becomes applicable when one of its edges appears or an edge that blocked it goes. Each
//! such change queues a search, which runs only when no earlier rule applies. A search that has
//! asked a predicate is queued again when an edge changes where the predicate looked.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::marks::Marks;
use super::meter::{Lookup, Meter};
use super::triggers::Trigger;
use super::{Flow, Frame, Rulebook, Step, Use};
use crate::grammar::{Atom, Level, RuleId};
use crate::graph::{BitSet, EdgeId, Store, Term};

/// Which rule goes first where a phase leaves that open. By default the file's order decides.
#[derive(Clone, Default)]
pub struct Preference {
    pub first: Vec<RuleId>,
    /// These wait for all others, even if they are among the first.
    pub last: Vec<RuleId>,
    /// The other rules are tried in the file's order from this one of the phase on, and round.
    pub rotation: usize,
}

#[derive(Clone, Default)]
pub struct Agenda {
    /// The level that is watched. Nothing is, until someone asks for a match that there may be.
    level: Option<usize>,
    /// By rule.
    queues: Vec<Queue>,
    /// The rules whose queues may hold something.
    busy: BitSet,
    marks: Marks,
    /// Room for the edges of each shape, while a level begins.
    by_shape: Vec<Vec<EdgeId>>,
    sleepers: Sleepers,
    pub meter: Meter,
}

/// The searches that a change at each place would wake.
type Sleepers = FxHashMap<Lookup, Vec<(RuleId, Origin)>>;

#[derive(Clone, Default)]
struct Queue {
    /// Applicable when they were found.
    found: VecDeque<Step>,
    searches: VecDeque<Search>,
    /// Those that wait for a change where a predicate looked. One change wakes each only once.
    sleeping: FxHashSet<Origin>,
    /// Until a match has been blocked, no removal can free one.
    has_been_blocked: bool,
}

#[derive(Clone, Copy)]
struct Search {
    origin: Origin,
    /// It stops after this many matches, as the first may well make the rest void.
    batch: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Origin {
    Everything,
    Added { atom: u32, edge: EdgeId },
    Removed { nac: u32, atom: u32, edge: EdgeId },
}

const FIRST_BATCH: u32 = 4;
/// A search that goes on starts over, so batches grow quickly to bound the repeated work.
const BATCH_GROWTH: u32 = 8;

impl Agenda {
    pub fn stop_watching(&mut self) {
        self.level = None;
    }

    /// Notes a step that took some edges and made those from `first_made` on.
    pub fn changed(
        &mut self,
        book: &Rulebook,
        store: &Store,
        taken: impl Iterator<Item = EdgeId>,
        first_made: EdgeId,
    ) {
        let Some(level) = self.level else { return };
        for edge in taken {
            self.wake(store, edge);
            self.removed(book, store, level, edge);
        }
        for edge in first_made..store.next_id() {
            self.wake(store, edge);
            let terms = store.terms(edge);
            for shape in book.triggers.shapes(store.label(edge), level) {
                if shape.fits(terms) {
                    shape.triggers.iter().for_each(|trigger| self.added(trigger, edge, terms));
                    self.marks.put(&shape.stamp, terms);
                }
            }
        }
    }

    #[inline]
    fn wake(&mut self, store: &Store, edge: EdgeId) {
        if self.sleepers.is_empty() {
            return;
        }
        for key in store.terms(edge).iter().copied().enumerate().map(Some).chain([None]) {
            for (rule, origin) in
                self.sleepers.remove(&(store.label(edge), key)).unwrap_or_default()
            {
                if self.queues[rule].sleeping.remove(&origin) {
                    self.queue(rule, origin);
                }
            }
        }
    }

    #[inline]
    fn added(&mut self, trigger: &Trigger, edge: EdgeId, terms: &[Term]) {
        if self.marks.include(&trigger.needs, terms) {
            self.queue(trigger.rule, Origin::Added { atom: trigger.atom as u32, edge });
        }
    }

    fn removed(&mut self, book: &Rulebook, store: &Store, level: usize, edge: EdgeId) {
        for &(nac, Use { rule, atom, .. }) in book.blocking(store.label(edge), level..level + 1) {
            if !self.queues[rule].has_been_blocked {
                continue;
            }
            let (release, terms) = (&book[rule].releases[nac][atom], store.terms(edge));
            if !self.marks.include(&book.triggers.rules[rule].nacs[nac][atom], terms)
                || !release.may_free(&book[rule].rule, &self.meter.on(store), terms)
            {
                continue;
            }
            if release.is_global {
                self.queues[rule].searches.clear();
                self.queue(rule, Origin::Everything);
            } else {
                self.queue(rule, Origin::Removed { nac: nac as u32, atom: atom as u32, edge });
            }
        }
    }

    /// An applicable match of the level's first rule that has one. It stays on the agenda.
    pub fn peek(
        &mut self,
        book: &Rulebook,
        store: &mut Store,
        level: usize,
        preference: &Preference,
    ) -> Option<(RuleId, Frame)> {
        if self.level != Some(level) {
            self.level = None;
            let is_there = |atom: &Atom| store.with_label(atom.label).len() > 0;
            let mut rules = book.grammar.levels[level].rules.clone();
            rules.find(|&rule| book[rule].rule.left.atoms.iter().all(is_there))?;
            self.watch(book, store, level);
        }
        let Level { ordered, rules, .. } = &book.grammar.levels[level];
        let Preference { first, last, rotation } = preference;
        let (favourites, last, rotation) =
            if *ordered { (&[][..], &[][..], 0) } else { (&first[..], &last[..], *rotation) };
        let pivot = if rotation == 0 { 0 } else { rules.start + rotation % rules.len().max(1) };
        let mut favourites = favourites.iter().copied().filter(|it| !last.contains(it));
        loop {
            let favourite = favourites.find(|&rule| self.busy.contains(rule));
            let from = |first| self.busy.iter_from(first).find(|it| !last.contains(it));
            let rule = favourite.or_else(|| from(pivot)).or_else(|| from(0));
            let rule = rule.or_else(|| self.busy.first_from(0))?;
            match self.queues[rule].peek(book, store, (&mut self.meter, &mut self.sleepers), rule) {
                _ if self.meter.fuel.get() == 0 => return None,
                Some(Step { edges, choices, .. }) => {
                    return Some((rule, book[rule].frame_at(store, edges, choices)));
                }
                None => self.busy.remove(rule),
            }
        }
    }

    /// Drops the match that [`Agenda::peek`] just gave for this rule, though it still applies.
    pub fn pass_over(&mut self, rule: RuleId) {
        self.queues[rule].found.pop_front();
    }

    fn watch(&mut self, book: &Rulebook, store: &Store, level: usize) {
        self.level = Some(level);
        self.queues.resize_with(book.grammar.rules.len(), Queue::default);
        self.busy.clear();
        self.sleepers.clear();
        self.meter.reset();
        let mut by_shape = self.survey(book, store, level);
        for rule in book.grammar.levels[level].rules.clone() {
            let queue = &mut self.queues[rule];
            queue.found.clear();
            queue.searches.clear();
            queue.sleeping.clear();
            queue.has_been_blocked = false;
            let atoms = book.triggers.rules[rule].left.iter();
            let atoms = atoms.map(|(shape, trigger)| (&by_shape[*shape], trigger));
            // A lone edge would seed one search for all matches, which would often start over.
            match atoms.min_by_key(|(edges, _)| (edges.len() == 1, edges.len())) {
                Some((edges, trigger)) => {
                    edges.iter().for_each(|&edge| self.added(trigger, edge, store.terms(edge)))
                }
                None => self.queue(rule, Origin::Everything),
            }
        }
        by_shape.iter_mut().for_each(Vec::clear);
        self.by_shape = by_shape;
    }

    /// Marks the edges that a level begins with, and sorts them by shape.
    fn survey(&mut self, book: &Rulebook, store: &Store, level: usize) -> Vec<Vec<EdgeId>> {
        let mut by_shape = std::mem::take(&mut self.by_shape);
        by_shape.resize_with(book.triggers.most_shapes, Vec::new);
        self.marks.clear();
        for &label in &book.triggers.labels[level] {
            let shapes = book.triggers.shapes(label, level);
            for edge in store.with_label(label) {
                let terms = store.terms(edge);
                for shape in shapes.iter().filter(|shape| shape.fits(terms)) {
                    self.marks.put(&shape.stamp, terms);
                    by_shape[shape.number].push(edge);
                }
            }
        }
        by_shape
    }

    #[inline]
    fn queue(&mut self, rule: RuleId, origin: Origin) {
        self.queues[rule].searches.push_back(Search { origin, batch: FIRST_BATCH });
        self.busy.insert(rule);
    }
}

impl Queue {
    fn peek(
        &mut self,
        book: &Rulebook,
        store: &mut Store,
        (meter, sleepers): (&mut Meter, &mut Sleepers),
        rule: RuleId,
    ) -> Option<&Step> {
        let matcher = &book[rule];
        while let Some(Step { edges, choices, .. }) = self.found.front() {
            if edges.iter().all(|&edge| store.contains(edge)) {
                let is_steady = book.steady.contains(rule);
                let applies = || {
                    let (host, mut frame) =
                        (meter.on(store), matcher.frame_at(store, edges, choices));
                    (is_steady || matcher.are_calls_answered(&host, &frame))
                        && !matcher.is_blocked(&host, &mut frame)
                };
                if is_steady && matcher.rule.nacs.is_empty() || applies() {
                    meter.lookups.get_mut().clear();
                    break;
                }
                let origin = edges
                    .first()
                    .map_or(Origin::Everything, |&edge| Origin::Added { atom: 0, edge });
                self.sleep(book, (rule, origin), meter, sleepers);
                self.has_been_blocked = true;
            }
            self.found.pop_front();
        }
        while self.found.is_empty() {
            let search = self.searches.pop_front()?;
            if !matches!(search.origin, Origin::Added { edge, .. } if !store.contains(edge)) {
                meter.improve(store);
                self.search(book, store, meter, rule, search);
                self.sleep(book, (rule, search.origin), meter, sleepers);
            }
        }
        self.found.front()
    }

    #[inline]
    fn sleep(
        &mut self,
        book: &Rulebook,
        search: (RuleId, Origin),
        meter: &mut Meter,
        sleepers: &mut Sleepers,
    ) {
        let lookups = meter.lookups.get_mut();
        lookups.retain(|&(label, _)| book.may_change(label, book[search.0].rule.level));
        if lookups.is_empty() {
            return;
        }
        self.sleeping.insert(search.1);
        for lookup in lookups.drain(..) {
            let sleepers = sleepers.entry(lookup).or_default();
            if sleepers.last() != Some(&search) {
                sleepers.push(search);
            }
        }
    }

    fn search(
        &mut self,
        book: &Rulebook,
        store: &Store,
        meter: &Meter,
        rule: RuleId,
        search: Search,
    ) {
        let (matcher, host) = (&book[rule], &meter.on(store));
        let collect = |frame: &mut Frame| {
            if matcher.is_blocked(host, frame) {
                self.has_been_blocked = true;
            } else {
                self.found.push_back(Step::at(book, rule, frame));
            }
            if self.found.len() < search.batch as usize {
                Flow::Continue(())
            } else {
                Flow::Break(())
            }
        };
        let flow = match search.origin {
            Origin::Everything => matcher.matches(host, &mut matcher.frame(), None, collect),
            Origin::Added { atom, edge } => {
                matcher.matches(host, &mut matcher.frame(), Some((atom as usize, edge)), collect)
            }
            Origin::Removed { nac, atom, edge } => matcher.matches_freed(
                host,
                (nac as usize, atom as usize),
                store.terms(edge),
                collect,
            ),
        };
        if flow.is_break() {
            let batch = search.batch.saturating_mul(BATCH_GROWTH);
            self.searches.push_back(Search { batch, ..search });
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use itertools::Itertools;

    use crate::language::parse_grammar;
    use crate::rewrite::{Flow, Machine, Rulebook};

    const PREDICATES: &str = "
  predicate Path(x, y) { keep A(x, y) }
  predicate Path(x, z) { keep Path(x, y), B(y, z) }
  predicate Open(x, y) { keep B(x, y) unless Path(y, _) }";

    fn atoms(random: &mut Rng, count: std::ops::Range<usize>, terms: &[&str]) -> String {
        let count = random.usize(count);
        let mut pick = |among: &[&str]| among[random.usize(..among.len())].to_owned();
        (0..count)
            .map(|_| format!("{}({}, {})", pick(&["A", "B"]), pick(terms), pick(terms)))
            .join(", ")
    }

    fn random_grammar(random: &mut Rng) -> String {
        let start = atoms(random, 4..12, &["p", "q", "0"]);
        let rule = |number| {
            let take = atoms(random, 1..4, &["x", "y", "0"]);
            let nac = atoms(random, 1..3, &["x", "u", "v", "_", "0"]);
            let test = if nac.contains('u') && random.bool() { "if u != 0" } else { "" };
            let make = atoms(random, 1..3, &["x", "y", "0"]);
            let rest = if random.bool() { format!("make {make}") } else { String::new() };
            let more = [
                "keep Path(x, y)",
                "keep Open(y, _)",
                "unless Open(x, _)",
                "unless any A(x, w), Path(w, 0)",
                "keep B(a, b) merge a into b",
                "keep A(a, _) delete a",
            ];
            let more = more.get(random.usize(..12)).unwrap_or(&"");
            format!("rule r{number} {{ take {take} {more} unless {nac} {test} {rest} }}")
        };
        format!("{PREDICATES} start {{ {start} }} phase p {{ {} }}", (0..4).map(rule).join("\n"))
    }

    #[test]
    fn the_first_rule_that_applies_is_found_as_blockers_come_and_go() {
        let mut random = Rng::with_seed(1);
        for _ in 0..5000 {
            let text = random_grammar(&mut random);
            let grammar = parse_grammar(&text).unwrap();
            let book = Rulebook::new(&grammar);
            let mut machine = Machine::new(&book, &grammar.starts[0].graph);
            machine.enter(1);
            for _ in 0..20 {
                let applies =
                    |&rule: &usize| machine.each_applicable(rule, |_| Flow::Break(())).is_break();
                let expected = (0..grammar.rules.len()).find(applies);
                let next = machine.peek();
                assert_eq!(next.as_ref().map(|(rule, _)| *rule), expected, "{text}");
                let Some((rule, mut frame)) = next else { break };
                machine.fire(rule, &mut frame);
            }
        }
    }
}
