//! When to guess an unknown value, and which values to try.
//!
//! Values stay unknown for as long as the cheapest ones would do, since each guess multiplies the
//! plans. A condition that the cheapest ones fail calls for a guess, which the estimate can price.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::classes::{Unknown, Value};
use super::decision::Decision;
use super::needs::uncharted;
use super::state::{NeedId, Plan, StepId};
use crate::analysis::{Cost, Facts};
use crate::grammar::{Comparison, Condition, Values};
use crate::graph::Term;

/// A choice among more values than this is sampled.
const MAX_LISTED: usize = 1024;
const SAMPLED: usize = 8;

/// Where the values of a class can come from. Each offset is that of a member from the root.
#[derive(Clone, Copy, Default)]
struct Supply<'p> {
    need: Option<(NeedId, usize, i64)>,
    choice: Option<(&'p Values, i64)>,
}

impl<'p> Plan<'p> {
    /// The guesses for an unknown whose likely value fails a condition.
    pub fn urgent_guesses(&self) -> Option<Vec<Decision>> {
        let mut supplies = None;
        for step in self.unsettled() {
            for condition in self.conditions(step) {
                if matches!(condition, Condition::Compare(Comparison::NotEqual, ..)) {
                    continue;
                }
                let supplies = supplies.get_or_insert_with(|| self.supplies());
                if let Some(root) = self.at_fault(step, condition, supplies) {
                    return Some(self.guesses(root, supplies[&root]));
                }
            }
        }
        None
    }

    /// The values of a choice that is still open, once no need is.
    pub fn remaining_guesses(&self) -> Option<Vec<Decision>> {
        let (root, values, offset) = self.open_choices().next()?;
        Some(self.guesses(root, Supply { need: None, choice: Some((values, offset)) }))
    }

    fn unsettled(&self) -> impl Iterator<Item = StepId> {
        self.charge(self.steps.len() / 8);
        (0..self.steps.len()).filter(|&step| !self.steps[step].is_settled)
    }

    fn open_choices(&self) -> impl Iterator<Item = (Unknown, &'p Values, i64)> {
        self.unsettled().flat_map(move |step| {
            self.conditions(step).flat_map(Condition::memberships).filter_map(
                move |(var, values)| {
                    let Value::Open { root, offset } = self.value(step, *var) else { return None };
                    Some((root, values, offset))
                },
            )
        })
    }

    fn supplies(&self) -> FxHashMap<Unknown, Supply<'p>> {
        let mut supplies = FxHashMap::<Unknown, Supply>::default();
        for need in self.open_needs() {
            self.charge(3);
            for (position, &term) in self.needs[need].terms.iter().enumerate() {
                if let Value::Open { root, offset } = self.classes.value(term) {
                    supplies.entry(root).or_default().need.get_or_insert((need, position, offset));
                }
            }
        }
        for (root, values, offset) in self.open_choices() {
            supplies.entry(root).or_default().choice.get_or_insert((values, offset));
        }
        supplies
    }

    /// The first unknown of a condition that fails on likely values.
    fn at_fault(
        &self,
        step: StepId,
        condition: &Condition,
        supplies: &FxHashMap<Unknown, Supply>,
    ) -> Option<Unknown> {
        let (mut binding, mut first) = (self.binding(step), None);
        self.charge(6);
        for &var in condition.variables() {
            let Value::Open { root, offset } = self.value(step, var) else { continue };
            let supply = supplies.get(&root).filter(|_| !self.classes.is_deferred(root))?;
            let (likely, from) = match (supply.need, supply.choice) {
                (Some((need, position, from)), _) => {
                    (self.needs[need].outlook.likely?[position], from)
                }
                (None, choice) => {
                    choice.and_then(|(values, from)| Some((values.iter().next()?, from)))?
                }
            };
            binding[var] = shifted(likely, offset - from)?;
            first.get_or_insert(root);
        }
        first.filter(|_| !condition.holds(&binding))
    }

    fn guesses(&self, root: Unknown, supply: Supply) -> Vec<Decision> {
        let listed = supply.choice.filter(|(values, _)| values.iter().nth(MAX_LISTED).is_none());
        let (values, offset, rest) = match (listed, supply.need, supply.choice) {
            (Some((values, offset)), ..) => (values.iter().collect(), offset, None),
            (None, Some((need, position, offset)), _) => {
                let (values, cost_of_rest) = self.values_in_facts(need, position);
                (values, offset, cost_of_rest.map(|cost| Decision::Defer(root, cost)))
            }
            (None, None, choice) => {
                let (values, offset) = choice.expect("a supply is a need or a choice");
                let sample = self.problem.analysis.constants.sample(values, SAMPLED);
                let is_last = self.open_needs().next().is_none();
                (
                    sample,
                    offset,
                    Some(if is_last {
                        Decision::Abandon
                    } else {
                        Decision::Defer(root, uncharted(0))
                    }),
                )
            }
        };
        let terms = values.into_iter().filter_map(|value| shifted(value, -offset));
        terms.map(|term| Decision::Bind(root, term)).chain(rest).collect()
    }

    /// Cheapest first, values that the need's edge can have in a position. If it can have other
    /// terms too, what to charge for counting on one of those.
    fn values_in_facts(&self, need: NeedId, position: usize) -> (Vec<Term>, Option<Cost>) {
        let (estimate, (level, edge)) = (self.problem.estimate, self.abstracted(need));
        let is_exact = !estimate.possible().is_erased(edge.label, position);
        let facts: &Facts = if is_exact { estimate.possible() } else { &estimate.cheap };
        let mut dearest = 0;
        let fitting = facts.fitting(level, edge.label, &edge.terms).inspect(|&(cost, _)| {
            self.charge(2);
            dearest = cost;
        });
        let terms = fitting.map(|(_, terms)| terms[position]).unique();
        let (nodes, values): (Vec<_>, _) = terms.partition(|term| term.as_node().is_some());
        let missed = (!is_exact).then(|| uncharted(dearest));
        (values, (!nodes.is_empty()).then_some(0).or(missed))
    }
}

fn shifted(term: Term, distance: i64) -> Option<Term> {
    if distance == 0 { Some(term) } else { Some(Term::int(term.as_int()?.checked_add(distance)?)) }
}
