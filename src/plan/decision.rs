//! The refinements of a plan.

use super::cause::{Cause, Refined};
use super::classes::{Unknown, Value};
use super::demands::Demand;
use super::state::{NeedId, PlaceId, Plan, Role, StepId};
use super::threats::{Kind, Moment, Standing};
use crate::analysis::Cost;
use crate::grammar::{Expr, RuleId};
use crate::graph::Term;

/// Threats are named by their index.
#[derive(Clone, Copy, Debug)]
pub enum Decision {
    /// Takes up the goal.
    Begin,
    /// A step that the plan has is the one that the goal demands.
    Adopt(StepId),
    /// A new step is.
    Add(RuleId),
    /// The step takes, as its edge `taken`, what a match of `rule` has for `atom`.
    Rob {
        step: StepId,
        taken: usize,
        rule: RuleId,
        atom: usize,
    },
    /// The step's edge `made` fits an atom of a NAC at a match of `rule`.
    Inhibit {
        step: StepId,
        made: usize,
        rule: RuleId,
        nac: usize,
        atom: usize,
    },
    Link {
        need: NeedId,
        place: PlaceId,
    },
    /// A new step meets the need, with this atom of its `make`.
    Produce {
        need: NeedId,
        rule: RuleId,
        atom: usize,
    },
    Order {
        threat: usize,
        first: StepId,
        second: StepId,
    },
    /// An open need takes the place in time. With no threat, the place is a nonterminal.
    TakeBy {
        threat: Option<usize>,
        place: PlaceId,
        need: NeedId,
    },
    /// A new step does, with this atom of its `take`.
    TakeNew {
        threat: Option<usize>,
        place: PlaceId,
        rule: RuleId,
        atom: usize,
    },
    /// A NAC blocks the match.
    Excuse {
        threat: usize,
        nac: usize,
    },
    /// The match's arithmetic has no value.
    Waive {
        threat: usize,
    },
    Bind(Unknown, Term),
    /// Stands for the values that were not listed, and leaves them to later links.
    Defer(Unknown, Cost),
    /// Stands for values that will not be tried, so that no proof comes of this search.
    Abandon,
    BeThorough,
}

/// What unlikely decisions cost, so that they are tried late.
const WAIVE: Cost = 1000;

const BE_THOROUGH: Cost = 8;

impl Plan<'_> {
    /// After an error, the plan is fit only to be undone.
    pub fn refine(&mut self, decision: Decision) -> Refined {
        let (touched, places) = (self.touched.len(), self.places.len());
        let demanded = self.totals.demand != Demand::None;
        if let Some(subject) = self.carry_out(decision)?.filter(|_| demanded) {
            self.follow_demand(subject)?;
        }
        self.propagate(touched)?;
        self.review_needs(touched, places)?;
        let is_within = self.problem.bounds.admit(self.totals.size, self.totals.translating);
        is_within.then_some(()).ok_or(Cause::Bound)
    }

    /// Returns the step that a demand would go on from.
    fn carry_out(&mut self, decision: Decision) -> Refined<Option<StepId>> {
        match decision {
            Decision::Adopt(step) => return Ok(Some(step)),
            Decision::Add(rule) => return self.add_firing(rule, 0).map(Some),
            Decision::Rob { step, taken, rule, atom } => {
                let victim = self.add_victim(rule, step)?;
                self.pair(self.need(step, taken), self.need(victim, atom))?;
                return Ok(Some(victim));
            }
            Decision::Inhibit { step, made, rule, nac, atom } => {
                return self
                    .inhibit(self.steps[step].places.start + made as PlaceId, rule, nac, atom)
                    .map(Some);
            }
            Decision::Link { need, place } => {
                self.charge_for_reuse(need, place);
                return self.link(need, place).map(|()| self.place(place).producer);
            }
            Decision::Produce { need, rule, atom } => {
                let step = self.add_firing(rule, self.steps[self.needs[need].step].depth + 1)?;
                return self
                    .link(need, self.steps[step].places.start + atom as PlaceId)
                    .map(|()| Some(step));
            }
            Decision::Order { threat, first, second } => {
                self.set_standing(threat, Standing::Answered);
                self.order(first, second)?;
            }
            Decision::TakeBy { threat, place, need } => self.take(threat, place, need)?,
            Decision::TakeNew { threat, place, rule, atom } => {
                let step = self.add_firing(rule, self.depth_near(place))?;
                self.take(threat, place, self.need(step, atom))?;
            }
            Decision::Excuse { threat, nac } => self.excuse(threat, nac)?,
            Decision::Waive { threat } => {
                self.set_standing(threat, Standing::Waived);
                self.totals.cost += WAIVE;
            }
            Decision::Bind(root, term) => {
                self.classes.unify(Value::Open { root, offset: 0 }, Value::Known(term))?
            }
            Decision::Defer(root, cost) => {
                self.classes.defer(root);
                self.totals.cost += cost;
            }
            Decision::BeThorough => {
                self.totals.is_thorough = true;
                self.totals.cost += BE_THOROUGH;
            }
            Decision::Begin => {
                self.find_constant_threats();
                self.demand_from(0)?;
            }
            Decision::Abandon => unreachable!("the search keeps this one for itself"),
        }
        Ok(None)
    }

    fn need(&self, step: StepId, atom: usize) -> NeedId {
        self.steps[step].needs.start + atom
    }

    fn depth_near(&self, place: PlaceId) -> usize {
        self.place(place).producer.map_or(0, |step| self.steps[step].depth) + 1
    }

    /// An edge from elsewhere in the plan is rarely the one that is wanted. If it were free, the
    /// search would try every such edge before any new one.
    fn charge_for_reuse(&mut self, need: NeedId, place: PlaceId) {
        let outlook = self.needs[need].outlook;
        if !outlook.is_anchored
            && self.escort(need).is_none()
            && self.place(place).producer.is_some()
        {
            self.totals.cost += outlook.cost * self.problem.style.reuse_percent / 100;
        }
    }

    fn take(&mut self, threat: Option<usize>, place: PlaceId, need: NeedId) -> Refined {
        self.link(need, place)?;
        let Some(threat) = threat else { return Ok(()) };
        self.set_standing(threat, Standing::Answered);
        self.order_before(self.needs[need].step, self.threat(threat).moment)
    }

    fn order_before(&mut self, step: StepId, moment: Moment) -> Refined {
        if let Moment::Before(later) = moment { self.order(step, later) } else { Ok(()) }
    }

    fn excuse(&mut self, index: usize, nac: usize) -> Refined {
        self.set_standing(index, Standing::Answered);
        let threat = self.threat(index).clone();
        let Kind::Match(rule, choices) = threat.kind else { return Err(Cause::Clash) };
        let depth = threat.places.iter().map(|&it| self.depth_near(it)).max().unwrap_or(1);
        let step = self.add_step(rule, Role::Excuse(nac), self.stage_of(threat.moment), depth)?;
        for (atom, place) in threat.places.into_iter().enumerate() {
            self.link(self.need(step, atom), place)?;
        }
        let chosen: Vec<_> =
            self.rule(step).chosen.clone().map(|it| self.unknown(step, it)).collect();
        self.unify_all(&chosen, &choices)?;
        self.order_before(step, threat.moment)
    }

    /// The NAC's other edges are left to the solver: asking for less loses no test.
    fn inhibit(
        &mut self,
        place: PlaceId,
        rule: RuleId,
        nac: usize,
        atom: usize,
    ) -> Refined<StepId> {
        let culprit = self.place(place).producer.expect("a step makes it");
        let victim = self.add_victim(rule, culprit)?;
        let slot = |term: &Expr| match *term {
            Expr::Var(var) => self.unknown(victim, var),
            ref value => value.evaluate(&[]).expect("a pattern holds no arithmetic"),
        };
        let wanted = self.rule(victim).nacs[nac].atoms[atom].terms.iter();
        let is_own =
            |term: &Expr| term.as_var().is_some_and(|&it| !self.rule(victim).matches_variable(it));
        let pairs = wanted.zip(&self.place(place).terms).filter(|(term, _)| !is_own(term));
        let (wanted, made): (Vec<_>, Vec<_>) =
            pairs.map(|(term, &made)| (slot(term), made)).unzip();
        self.unify_all(&wanted, &made).map(|()| victim)
    }
}
