//! Follows `feeds` and `reaches` clauses forward, by what each edge remembers of its maker.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::events::Event;
use crate::grammar::RuleId;
use crate::graph::{BitSet, Label, Term};
use crate::rewrite::Rulebook;

/// The beginning of some clauses: a prefix of `feeds` chains, or a source of `reaches`.
pub type Front = u32;
/// Sorted: those that the maker of an edge completes.
pub type Fronts = SmallVec<Front, 4>;

/// The empty prefix, which every step continues.
const ROOT: Front = 0;
/// From here a step begins a `reaches` clause.
const SOURCES: Front = 1;

pub struct Chains {
    fronts: Vec<Outlook>,
    links: FxHashMap<(Front, RuleId), Link>,
}

#[derive(Default)]
struct Outlook {
    /// Those that have a link from the front.
    rules: BitSet,
    /// Whether every step passes it on.
    is_lasting: bool,
}

/// What follows when a step of a rule uses an edge with a front.
#[derive(Default)]
struct Link {
    next: Option<Front>,
    meets: Option<Event>,
}

impl Default for Chains {
    fn default() -> Chains {
        Chains { fronts: vec![Outlook::default(), Outlook::default()], links: FxHashMap::default() }
    }
}

impl Chains {
    pub fn add_feeds(&mut self, chain: &[RuleId], event: Event) {
        let (&last, prefix) = chain.split_last().expect("a chain has two rules or more");
        let front = prefix.iter().fold(ROOT, |front, &rule| self.extended(front, rule));
        self.link(front, last).meets = Some(event);
    }

    pub fn add_reaches(&mut self, source: RuleId, target: RuleId, event: Event) {
        let front = self.extended(SOURCES, source);
        self.fronts[front as usize].is_lasting = true;
        self.link(front, target).meets = Some(event);
    }

    fn link(&mut self, front: Front, rule: RuleId) -> &mut Link {
        self.fronts[front as usize].rules.insert(rule);
        self.links.entry((front, rule)).or_default()
    }

    fn extended(&mut self, front: Front, rule: RuleId) -> Front {
        let unused = self.fronts.len() as Front;
        let next = *self.link(front, rule).next.get_or_insert(unused);
        if next == unused {
            self.fronts.push(Outlook::default());
        }
        next
    }

    /// The fronts of a step whose edges have those that are `fed`. Tells `met` of the clauses.
    pub fn step(
        &self,
        rule: RuleId,
        fed: impl Iterator<Item = Front>,
        mut met: impl FnMut(Event),
    ) -> Fronts {
        let mut fronts = Fronts::new();
        if self.links.is_empty() {
            return fronts;
        }
        for front in fed.chain([ROOT, SOURCES]) {
            let outlook = &self.fronts[front as usize];
            fronts.extend(outlook.is_lasting.then_some(front));
            if outlook.rules.contains(rule) {
                let link = &self.links[&(front, rule)];
                fronts.extend(link.next);
                link.meets.into_iter().for_each(&mut met);
            }
        }
        fronts.sort_unstable();
        fronts.dedup();
        fronts
    }

    /// Those that this edge can still carry toward a clause, from a level on. Forgetting the
    /// others lets more markings be equal.
    pub fn of_use(
        &self,
        fronts: &[Front],
        book: &Rulebook,
        (label, terms): (Label, &[Term]),
        level: usize,
    ) -> Fronts {
        let is_of_use = |&front: &Front| {
            let Outlook { rules, is_lasting } = &self.fronts[front as usize];
            let leads_on = |rule| match is_lasting {
                true => rules.first_from(book.grammar.levels[level].rules.start).is_some(),
                false => rules.contains(rule),
            };
            (book.matching(label, level..usize::MAX).iter()).any(|it| {
                leads_on(it.rule) && book[it.rule].rule.left.atoms[it.atom].may_fit(terms)
            })
        };
        fronts.iter().copied().filter(is_of_use).collect()
    }
}
