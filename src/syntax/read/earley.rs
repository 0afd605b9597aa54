//! Earley's parser, with one token of lookahead and Leo's shortcut for lists that nest to the right.

use std::collections::hash_map::Entry;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::productions::{Dot, Production, Productions, Symbol};
use super::tokens::{Gap, Terminal};
use crate::syntax::template::Definition;

pub type ItemId = u32;
pub const NONE: ItemId = ItemId::MAX;
/// A text with ever more readings takes cubic time.
const MAX_SECOND_READINGS: usize = 5_000_000;

/// A production, read from the token `origin` up to its dot.
#[derive(Clone, Copy)]
pub struct Item {
    pub dot: Dot,
    pub origin: u32,
    /// The item with the dot one symbol back, unless a shortcut was taken from a later one.
    pub before: ItemId,
    /// The finished item for that symbol, if it is no terminal.
    pub child: ItemId,
    /// Where the shortcut from this item leads, once it is known.
    top: ItemId,
}

pub struct Chart<'p> {
    pub productions: &'p Productions,
    pub items: Vec<Item>,
    pub tokens: Vec<Range<usize>>,
    /// The items that can be reached in a second way, each with the child of that.
    pub rivals: FxHashMap<ItemId, ItemId>,
    /// Those that wait for a nonterminal, and where the ones before each token begin.
    waiting: Vec<ItemId>,
    first_waiting: Vec<usize>,
    /// By nonterminal: the token before which it was last predicted, and the lowest level there.
    predicted: Vec<(u32, u32)>,
    second_readings: usize,
    here: Place,
}

/// What matters only before the next token.
#[derive(Default)]
struct Place {
    candidates: Vec<usize>,
    advanced: FxHashMap<(Dot, u32), ItemId>,
    finished_empty: Vec<ItemId>,
    scanning: Vec<(ItemId, usize)>,
    turned_away: Vec<Dot>,
}

pub enum Failure<'t> {
    Unexpected { gap: Gap<'t>, expected: Vec<usize> },
    TooManyReadings(Range<usize>),
}

impl<'p> Chart<'p> {
    /// The last item of the chart is that of the whole text.
    pub fn parse<'t>(
        productions: &'p Productions,
        definition: &Definition,
        text: &'t str,
    ) -> Result<Chart<'p>, Failure<'t>> {
        let (items, tokens, rivals, waiting, first_waiting, here) = Default::default();
        let predicted = vec![(NONE, 0); productions.by_nonterminal.len()];
        let mut chart = Chart {
            productions,
            items,
            tokens,
            rivals,
            waiting,
            first_waiting,
            predicted,
            second_readings: 0,
            here,
        };
        let whole = productions.all.last().expect("there is one for the text").first;
        let mut scanned = vec![Item::new(whole, 0, NONE, NONE)];
        loop {
            let gap = Gap::at(text, chart.tokens.last().map_or(0, |it| it.end), definition);
            chart.begin_place(&gap, definition);
            let first = chart.items.len();
            scanned.drain(..).for_each(|item| chart.add(item));
            chart.close_from(first);
            if chart.second_readings > MAX_SECOND_READINGS {
                return Err(Failure::TooManyReadings(gap.next_bytes(definition)));
            }
            let Some(token) = chart.scan(&gap, definition, &mut scanned) else {
                return Err(Failure::Unexpected { gap, expected: chart.expected() });
            };
            chart.tokens.push(token);
            if let Some(&accepted) = scanned.iter().find(|it| it.dot == whole + 2) {
                chart.items.push(accepted);
                return Ok(chart);
            }
        }
    }

    fn position(&self) -> u32 {
        self.tokens.len() as u32
    }

    fn begin_place(&mut self, gap: &Gap, definition: &Definition) {
        let Place { candidates, advanced, finished_empty, scanning, turned_away } = &mut self.here;
        candidates.clear();
        candidates.extend(self.productions.lookahead.candidates(self.productions, gap, definition));
        advanced.clear();
        finished_empty.clear();
        scanning.clear();
        turned_away.clear();
        self.first_waiting.push(self.waiting.len());
    }

    #[inline]
    fn allows(&mut self, dot: Dot) -> bool {
        let allows = self.productions.lookahead.allows(dot, &self.here.candidates);
        self.here.turned_away.extend((!allows).then_some(dot));
        allows
    }

    fn add(&mut self, item: Item) {
        if self.allows(item.dot) {
            self.items.push(item);
        }
    }

    fn close_from(&mut self, mut next: usize) {
        let productions = self.productions;
        while let Some(&item) = self.items.get(next) {
            let id = next as ItemId;
            match productions.symbol(item.dot) {
                Symbol::Terminal(terminal) => self.here.scanning.push((id, terminal)),
                Symbol::End => self.complete(id, item),
                Symbol::Call(call) => {
                    self.waiting.push(id);
                    self.predict(call.nonterminal, call.level);
                    for nth in 0..self.here.finished_empty.len() {
                        let child = self.here.finished_empty[nth];
                        if call.takes(productions.at(self.items[child as usize].dot), true) {
                            self.advance(id, id, child);
                        }
                    }
                }
            }
            next += 1;
        }
    }

    fn predict(&mut self, nonterminal: usize, level: u32) {
        let (productions, position) = (self.productions, self.position());
        let (last, lowest) = self.predicted[nonterminal];
        if last == position && lowest <= level {
            return;
        }
        self.predicted[nonterminal] = (position, level);
        for production in
            productions.by_nonterminal[nonterminal].iter().map(|&it| &productions.all[it])
        {
            if level <= production.level && (last != position || production.level < lowest) {
                self.add(Item::new(production.first, position, NONE, NONE));
            }
        }
    }

    fn complete(&mut self, id: ItemId, item: Item) {
        let (production, is_empty) =
            (self.productions.at(item.dot), item.origin == self.position());
        self.here.finished_empty.extend(is_empty.then_some(id));
        for nth in self.waiting_at(item.origin) {
            let waiter = self.waiting[nth];
            if self.takes(waiter, production, is_empty) {
                let top =
                    if is_empty || !self.ends_next(waiter) { waiter } else { self.top_of(waiter) };
                self.advance(top, waiter, id);
            }
        }
    }

    fn advance(&mut self, top: ItemId, waiter: ItemId, child: ItemId) {
        let Item { dot, origin, .. } = self.items[top as usize];
        if !self.allows(dot + 1) {
            return;
        }
        match self.here.advanced.entry((dot + 1, origin)) {
            Entry::Vacant(entry) => {
                entry.insert(self.items.len() as ItemId);
                self.items.push(Item::new(dot + 1, origin, waiter, child));
            }
            Entry::Occupied(entry) => {
                self.rivals.entry(*entry.get()).or_insert(child);
                self.second_readings += 1;
            }
        }
    }

    fn waiting_at(&self, position: u32) -> Range<usize> {
        let position = position as usize;
        self.first_waiting[position]
            ..*self.first_waiting.get(position + 1).unwrap_or(&self.waiting.len())
    }

    #[inline]
    fn takes(&self, waiter: ItemId, production: &Production, is_empty: bool) -> bool {
        matches!(self.productions.symbol(self.items[waiter as usize].dot), Symbol::Call(call) if call.takes(production, is_empty))
    }

    fn ends_next(&self, waiter: ItemId) -> bool {
        matches!(self.productions.symbol(self.items[waiter as usize].dot + 1), Symbol::End)
    }

    /// The only item that waits for this one, if it then ends as well.
    fn sole_heir(&self, item: ItemId) -> Option<ItemId> {
        let Item { dot, origin, .. } = self.items[item as usize];
        let waiters = self.waiting[self.waiting_at(origin)].iter().copied();
        let heir = waiters
            .filter(|&it| self.takes(it, self.productions.at(dot), false))
            .exactly_one()
            .ok()?;
        self.ends_next(heir).then_some(heir)
    }

    fn top_of(&mut self, waiter: ItemId) -> ItemId {
        let (mut path, mut last) = (smallvec::SmallVec::<ItemId, 8>::new(), waiter);
        let top = loop {
            if self.items[last as usize].top != NONE {
                break self.items[last as usize].top;
            }
            path.push(last);
            match self.sole_heir(last) {
                Some(heir) => last = heir,
                None => break last,
            }
        };
        path.iter().for_each(|&item| self.items[item as usize].top = top);
        top
    }

    /// The item with the steps that a shortcut to it has passed over.
    pub fn in_full(&mut self, id: ItemId) -> Item {
        let mut item = self.items[id as usize];
        while let Some(&Item { dot, origin, .. }) = self.items.get(item.before as usize)
            && (dot + 1, origin) != (item.dot, item.origin)
        {
            self.items.push(Item::new(dot + 1, origin, item.before, item.child));
            item.child = self.items.len() as ItemId - 1;
            item.before = self.sole_heir(item.before).expect("the shortcut led through it");
        }
        item
    }

    /// The longest expected token wins. A keyword wins over a name, and an operator over a sign.
    fn scan(
        &self,
        gap: &Gap,
        definition: &Definition,
        scanned: &mut Vec<Item>,
    ) -> Option<Range<usize>> {
        let terminals = &self.productions.terminals;
        let expects_minus = || {
            let is_minus =
                |it: &Terminal| matches!(it, Terminal::Literal { text, .. } if text == "-");
            gap.rest().starts_with('-')
                && self.here.scanning.iter().any(|it| is_minus(&terminals[it.1]))
        };
        let (mut best, mut token) = ((0, false), None);
        for &(id, terminal) in &self.here.scanning {
            let terminal = &terminals[terminal];
            let Some(bytes) = terminal.after(gap, definition) else { continue };
            let rank = (bytes.end, *terminal != Terminal::Name);
            if rank < best || matches!(terminal, Terminal::Integer(i64::MIN, _)) && expects_minus()
            {
                continue;
            } else if rank > best {
                scanned.clear();
            }
            // A free text may begin before the others, and only it needs to know.
            let start = token
                .filter(|_| rank == best)
                .map_or(bytes.start, |it: Range<usize>| it.start.min(bytes.start));
            (best, token) = (rank, Some(start..bytes.end));
            let Item { dot, origin, .. } = self.items[id as usize];
            scanned.push(Item::new(dot + 1, origin, id, NONE));
        }
        token
    }

    fn expected(&self) -> Vec<usize> {
        let turned_away =
            self.here.turned_away.iter().flat_map(|&dot| self.productions.lookahead.terminals(dot));
        turned_away.chain(self.here.scanning.iter().map(|it| it.1)).sorted().dedup().collect()
    }
}

impl Item {
    fn new(dot: Dot, origin: u32, before: ItemId, child: ItemId) -> Item {
        Item { dot, origin, before, child, top: NONE }
    }
}
