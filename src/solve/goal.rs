//! A goal as clauses over the events that the net has now.

use itertools::Itertools;

use super::cnf::Lit;
use super::formula::{Formula, Moment};
use crate::budget::{Budget, Within};
use crate::grammar::{Clause, Goal, RuleId};
use crate::rewrite::{Causality, Step, chain_ends};
use crate::unfold::{EventId, Net, PlaceId};

impl Formula {
    /// A literal that implies the goal, where its levels have no action and call no predicate.
    pub fn meets(&mut self, net: &Net, goal: &Goal, budget: &mut Budget) -> Within<Lit> {
        let (mut parts, grammar) = (Vec::new(), net.book.grammar);
        let is_local = grammar.is_local_up_to(goal.last_level(grammar));
        for (index, clause) in goal.clauses.iter().enumerate() {
            budget.spend(net.event_count() as usize)?;
            let firing = |events: Vec<usize>| {
                events.into_iter().map(|event| self.fires(event as EventId)).collect_vec()
            };
            let (ways, wanted) = match *clause {
                Clause::Fires { rule, times } => (firing(net.steps_of(rule)), times),
                Clause::Feeds(_) | Clause::Reaches(..) => (firing(chain_ends(clause, net)), 1),
                // What actions and predicates do to a marking is left to the replay.
                Clause::Blocked { .. } | Clause::Disables(..) if !is_local => continue,
                Clause::Blocked { rule, nac } => {
                    let watch = Moment::Watch { clause: index, level: net.book[rule].rule.level };
                    (self.ways_to_block(net, rule, nac, watch, budget)?, 1)
                }
                Clause::Disables(culprit, victim) => {
                    (self.ways_to_disable(net, culprit, victim, budget)?, 1)
                }
                Clause::Never(rule) => {
                    parts.extend(firing(net.steps_of(rule)).into_iter().map(|fires| !fires));
                    continue;
                }
            };
            budget.spend(ways.len() * wanted.min(ways.len()))?;
            parts.push(self.cnf.at_least(&ways, wanted));
        }
        Ok(self.cnf.all(&parts))
    }

    fn ways_to_block(
        &mut self,
        net: &Net,
        rule: RuleId,
        nac: usize,
        watch: Moment,
        budget: &mut Budget,
    ) -> Within<Vec<Lit>> {
        let mut ways = Vec::new();
        for step in self.sieve.matches(net, rule, budget)? {
            let blockers = self.occurrences(net, &step, nac, budget)?;
            if blockers.is_empty() {
                continue;
            }
            let others = (0..net.book[rule].rule.nacs.len()).filter(|&other| other != nac);
            let others = others.map(|other| self.occurrences(net, &step, other, budget));
            let others: Vec<_> = others.flatten_ok().try_collect()?;
            let free = self.is_free(net, &step, &others, watch);
            let blocked = blockers.iter().map(|it| self.are_marked(net, it, watch)).collect_vec();
            let blocked = self.cnf.at_least(&blocked, 1);
            ways.push(self.cnf.all(&[free, blocked]));
        }
        Ok(ways)
    }

    fn ways_to_disable(
        &mut self,
        net: &Net,
        culprit: RuleId,
        victim: RuleId,
        budget: &mut Budget,
    ) -> Within<Vec<Lit>> {
        let mut ways = Vec::new();
        let rule = &net.book[victim].rule;
        for step in self.sieve.matches(net, victim, budget)? {
            let inhibitors = self.inhibitors(net, &step, budget)?;
            let takers = step.edges.iter().flat_map(|&place| self.takers(place)).copied();
            let makers = inhibitors.iter().flatten().filter_map(|&place| net.producer(place));
            let events = takers.chain(makers).filter(|&it| net.rule_id(it) == culprit).unique();
            for event in events.collect_vec() {
                if !self.sieve.admits_beside(net, &step, net.inputs(event), budget)? {
                    continue;
                }
                budget.spend(20 * (1 + inhibitors.len()))?;
                let own = net.frame(&net.step(event));
                if net.level(event) != rule.level
                    || culprit == victim && own.is_same_match(&net.frame(&step), rule)
                {
                    continue;
                }
                let applicable = self.is_free(net, &step, &inhibitors, Moment::Event(event));
                let spoilt = self.spoils(net, event, &step, &inhibitors);
                ways.push(self.cnf.all(&[self.fires(event), applicable, spoilt]));
            }
        }
        Ok(ways)
    }

    /// Implies that the match is there at the moment, and none of the inhibitors.
    fn is_free(&mut self, net: &Net, step: &Step, inhibitors: &[Vec<PlaceId>], at: Moment) -> Lit {
        let (free, marked) = (self.cnf.fresh(), self.are_marked(net, &step.edges, at));
        self.cnf.add([!free, marked]);
        inhibitors.iter().for_each(|places| self.exclude(net, free, places, at));
        free
    }

    /// Implies that the event takes a place of the match, or completes one of its inhibitors.
    fn spoils(
        &mut self,
        net: &Net,
        event: EventId,
        step: &Step,
        inhibitors: &[Vec<PlaceId>],
    ) -> Lit {
        let loses = |places: &[PlaceId]| places.iter().any(|it| net.takes(event).contains(it));
        if loses(&step.edges) {
            return Lit::TRUE;
        }
        let mut completed = Vec::new();
        for places in inhibitors.iter().filter(|places| !loses(places)) {
            let older = places.iter().copied().filter(|it| !net.outputs(event).contains(it));
            let older = older.collect_vec();
            if older.len() < places.len() {
                completed.push(self.are_marked(net, &older, Moment::Event(event)));
            }
        }
        self.cnf.at_least(&completed, 1)
    }
}
