//! Turns each clause into a demand on how often one event happens in a run.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::chains::Chains;
use crate::grammar::{Clause, ClauseId, GoalSet, Grammar, RuleId};
use crate::graph::BitSet;

/// That a rule fires has the rule's number. That any other clause is met has a number after those.
pub type Event = usize;

#[derive(Clone, Copy)]
pub struct Demand {
    pub event: Event,
    /// The least number of times, or 0 if it must not happen.
    pub times: usize,
    /// Where the event happens.
    pub level: usize,
    /// Whether steps that commute can meet it in one order and miss it in the other.
    pub depends_on_order: bool,
}

impl Demand {
    pub fn is_ban(&self) -> bool {
        self.times == 0
    }

    /// Whether ending this partial phase early may help to meet it.
    fn gains_by_early_end(&self, level: usize) -> bool {
        self.level > level || self.level == level && self.is_ban()
    }
}

#[derive(Default)]
pub struct Events {
    /// By clause.
    pub demands: Vec<Demand>,
    pub bans: Vec<ClauseId>,
    pub chains: Chains,
    /// By rule: its `blocked` clauses, each with its NAC.
    pub blocked: Vec<SmallVec<(usize, Event), 1>>,
    /// By culprit and victim.
    pub disables: FxHashMap<(RuleId, RuleId), Event>,
    pub culprits: BitSet,
    /// The levels with a demand that depends on the order.
    pub watched_levels: BitSet,
    /// The events that depend on the order, and that a goal asks for together with another.
    pub in_conjunctions: BitSet,
    /// By rule: the clauses that it meets by firing.
    counted: Vec<SmallVec<ClauseId, 1>>,
    /// The partial phases for which some demand gains by an early end, in order.
    pub early_ends: Vec<usize>,
}

impl Events {
    pub fn new(grammar: &Grammar, goals: &GoalSet) -> Events {
        let mut events = Events {
            blocked: vec![SmallVec::new(); grammar.rules.len()],
            counted: vec![SmallVec::new(); grammar.rules.len()],
            ..Events::default()
        };
        goals.clauses.iter().for_each(|clause| events.add(grammar, clause));
        if events.watched_levels.first_from(0).is_some() {
            let joined =
                (0..goals.goal_count()).map(|it| goals.clauses_of(it)).filter(|it| it.len() > 1);
            let watched =
                joined.flatten().map(|it| &events.demands[it]).filter(|it| it.depends_on_order);
            watched.for_each(|demand| events.in_conjunctions.insert(demand.event));
        }
        let matters = |&level: &usize| {
            grammar.levels[level].partial
                && events.demands.iter().any(|it| it.gains_by_early_end(level))
        };
        events.early_ends = (1..grammar.levels.len()).filter(matters).collect();
        events
    }

    fn add(&mut self, grammar: &Grammar, clause: &Clause) {
        let id = self.demands.len();
        let own = grammar.rules.len() + id;
        let (event, times, rule) = match *clause {
            Clause::Fires { rule, times } => {
                self.counted[rule].push(id);
                (rule, times, rule)
            }
            Clause::Never(rule) => {
                self.bans.push(id);
                (rule, 0, rule)
            }
            Clause::Feeds(ref chain) => {
                self.chains.add_feeds(chain, own);
                (own, 1, chain[chain.len() - 1])
            }
            Clause::Reaches(source, target) => {
                self.chains.add_reaches(source, target, own);
                (own, 1, target)
            }
            Clause::Blocked { rule, nac } => {
                self.blocked[rule].push((nac, own));
                (own, 1, rule)
            }
            Clause::Disables(culprit, victim) => {
                self.disables.insert((culprit, victim), own);
                self.culprits.insert(culprit);
                (own, 1, culprit)
            }
        };
        let level = grammar[rule].level;
        let depends_on_order = matches!(clause, Clause::Blocked { .. } | Clause::Disables(..));
        if depends_on_order {
            self.watched_levels.insert(level);
        }
        self.demands.push(Demand { event, times, level, depends_on_order });
    }

    /// The clauses that ask for the event to happen.
    pub fn clauses_of(&self, event: Event) -> impl Iterator<Item = ClauseId> {
        let counted = self.counted.get(event).into_iter().flatten().copied();
        counted.chain(event.checked_sub(self.counted.len()))
    }

    pub fn asks_for_early_ends(&self) -> bool {
        !self.early_ends.is_empty()
    }

    pub fn gains_by_early_ends(&self, demand: &Demand) -> bool {
        self.early_ends.first().is_some_and(|&level| demand.gains_by_early_end(level))
    }
}
