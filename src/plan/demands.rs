//! Puts the steps that a goal names into a plan, before any other flaw is looked at.

use super::cause::{Cause, Refined};
use super::decision::Decision;
use super::state::{Plan, Role, StepId};
use crate::analysis::Cost;
use crate::grammar::{Clause, RuleId};

/// What the goal still asks for. Clauses are named by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    /// The step at which it is met.
    Subject(usize),
    /// A step that feeds this one, where `links` have been followed back so far.
    Feeder {
        clause: usize,
        step: StepId,
        links: usize,
    },
    /// A match that this step disables.
    Victim {
        clause: usize,
        step: StepId,
    },
    /// One more step of the rule.
    Firing(RuleId),
    None,
}

const COST_PER_LINK: Cost = 14;

impl Plan<'_> {
    /// Turns to the first clause from this one on that leaves a choice of steps.
    pub fn demand_from(&mut self, first: usize) -> Refined {
        let clauses = &self.problem.goal.clauses;
        let branches = |&it: &usize| {
            matches!(clauses[it], Clause::Feeds(_) | Clause::Reaches(..) | Clause::Disables(..))
        };
        if let Some(clause) = (first..clauses.len()).find(branches) {
            self.totals.demand = Demand::Subject(clause);
            return Ok(());
        }
        let lacks = |&(rule, times): &(RuleId, usize)| self.firings(rule).count() < times;
        if let Some((rule, _)) = clauses.iter().flat_map(Clause::firings).find(lacks) {
            self.totals.demand = Demand::Firing(rule);
            return Ok(());
        }
        self.totals.demand = Demand::None;
        for clause in clauses {
            if let Clause::Blocked { rule, nac } = *clause {
                self.add_step(rule, Role::Watch(Some(nac)), 2 * self.book[rule].rule.level, 0)?;
            }
        }
        self.add_gates()
    }

    fn add_gates(&mut self) -> Refined {
        for step in 0..self.steps.len() {
            for gate in self.problem.analysis.gates.before(self.steps[step].rule) {
                if !self.guide.can_fire(gate) {
                    return Err(Cause::Clash);
                } else if self.firings(gate).next().is_none() {
                    self.add_firing(gate, 0)?;
                }
            }
        }
        Ok(())
    }

    fn firings(&self, rule: RuleId) -> impl Iterator<Item = StepId> {
        let fires =
            move |&it: &StepId| self.steps[it].rule == rule && self.steps[it].role == Role::Fire;
        self.charge(self.steps.len() / 4);
        (0..self.steps.len()).filter(fires)
    }

    /// Goes on from the step that the last decision picked for the demand.
    pub fn follow_demand(&mut self, step: StepId) -> Refined {
        let (clause, links) = match self.totals.demand {
            Demand::Subject(clause) => (clause, 0),
            Demand::Feeder { clause, links, .. } => (clause, links + 1),
            Demand::Victim { clause, .. } => return self.demand_from(clause + 1),
            Demand::Firing(_) => return self.demand_from(usize::MAX),
            Demand::None => return Ok(()),
        };
        self.totals.demand = match self.problem.goal.clauses[clause] {
            Clause::Feeds(ref chain) if links + 1 == chain.len() => {
                return self.demand_from(clause + 1);
            }
            Clause::Reaches(source, _) if links > 0 && self.steps[step].rule == source => {
                return self.demand_from(clause + 1);
            }
            Clause::Disables(..) => Demand::Victim { clause, step },
            _ => Demand::Feeder { clause, step, links },
        };
        Ok(())
    }

    /// The estimate for the steps that a `reaches` clause still lacks.
    pub fn demand_cost(&self) -> Cost {
        let Demand::Feeder { clause, step, .. } = self.totals.demand else { return 0 };
        let links = self.problem.links[clause].get(self.steps[step].rule);
        COST_PER_LINK * links.copied().flatten().unwrap_or(0) as Cost
    }

    pub fn ways_to_meet_demand(&self) -> Option<Vec<Decision>> {
        Some(match self.totals.demand {
            Demand::None => return None,
            Demand::Firing(rule) => self.new_firing(rule).into_iter().collect(),
            Demand::Subject(clause) => {
                let rule = match self.problem.goal.clauses[clause] {
                    Clause::Disables(culprit, _) => culprit,
                    ref chain => *chain.rules().last().expect("a clause names a rule"),
                };

                self.firings(rule).map(Decision::Adopt).chain(self.new_firing(rule)).collect()
            }
            Demand::Feeder { clause, step, links } => self.feeders(clause, step, links),
            Demand::Victim { clause, step } => self.victims(step, self.victim_of(clause)),
        })
    }

    fn new_firing(&self, rule: RuleId) -> Option<Decision> {
        self.guide.can_fire(rule).then_some(Decision::Add(rule))
    }

    fn feeders(&self, clause: usize, step: StepId, links: usize) -> Vec<Decision> {
        let qualifies = |rule: RuleId| match self.problem.goal.clauses[clause] {
            Clause::Feeds(ref chain) => rule == chain[chain.len() - 2 - links],
            Clause::Reaches(source, _) => {
                rule == source || self.problem.links[clause][rule].is_some()
            }
            _ => false,
        };
        let made_by =
            |place| self.place(place).producer.filter(|&it| qualifies(self.steps[it].rule));
        let ways = self.steps[step].needs.clone().flat_map(|need| match self.needs[need].place {
            Some(place) => made_by(place).map(Decision::Adopt).into_iter().collect(),
            None => self.ways_to_meet(need),
        });
        ways.filter(|way| match *way {
            Decision::Link { place, .. } => made_by(place).is_some(),
            Decision::Produce { rule, .. } => qualifies(rule),
            _ => true,
        })
        .collect()
    }

    fn victim_of(&self, clause: usize) -> RuleId {
        self.problem.goal.clauses[clause].rules()[1]
    }

    fn victims(&self, step: StepId, rule: RuleId) -> Vec<Decision> {
        let (culprit, victim) = (self.rule(step), &self.book[rule].rule);
        let mut ways = Vec::new();
        for (taken, own) in culprit.take().iter().enumerate() {
            let alike = victim.left.atoms.iter().enumerate().filter(|(_, it)| it.may_equal(own));
            ways.extend(alike.map(|(atom, _)| Decision::Rob { step, taken, rule, atom }));
        }
        for (made, own) in culprit.make.iter().enumerate() {
            for (nac, pattern) in victim.nacs.iter().enumerate() {
                let alike = pattern.atoms.iter().enumerate().filter(|(_, it)| it.may_equal(own));
                ways.extend(alike.map(|(atom, _)| Decision::Inhibit {
                    step,
                    made,
                    rule,
                    nac,
                    atom,
                }));
            }
        }
        ways
    }

    /// Adds a match of `rule` that applies before `culprit` fires.
    pub fn add_victim(&mut self, rule: RuleId, culprit: StepId) -> Refined<StepId> {
        let victim = self.add_step(rule, Role::Watch(None), 2 * self.book[rule].rule.level, 0)?;
        self.order(victim, culprit).map(|()| victim)
    }

    /// Whether a step is to disable another match, and that has turned out to be its own.
    pub fn robs_itself(&self) -> bool {
        self.twins.iter().any(|&(own, other)| {
            let (culprit, victim) = (self.needs[own].step, self.needs[other].step);
            let frame = |step: StepId| {
                let places = self.needs[self.steps[step].needs.clone()].iter().map(|it| it.place);
                Some(crate::rewrite::Frame {
                    binding: self.binding(step),
                    edges: places.collect::<Option<_>>()?,
                    fuel: 0,
                })
            };
            self.steps[culprit].rule == self.steps[victim].rule
                && frame(culprit)
                    .zip(frame(victim))
                    .is_some_and(|(a, b)| a.is_same_match(&b, self.rule(victim)))
        })
    }
}
