//! Draws the conclusions from what has become known about a plan's terms.

use super::cause::{Cause, Refined};
use super::classes::{MAX_OFFSET, Value};
use super::state::{Need, NeedId, Plan, Role, StepId, Undo};
use crate::grammar::{Comparison, Condition, Expr, Operator, Table, Values, Var};
use crate::graph::{Term, Terms};

impl<'p> Plan<'p> {
    /// Goes through the steps that were touched from `next` on, and those that this touches.
    pub fn propagate(&mut self, mut next: usize) -> Refined {
        loop {
            while let Some(unknown) = self.classes.changed.pop() {
                let step = self.owners[unknown as usize];
                if !self.touched[next..].ends_with(&[step]) {
                    self.touched.push(step);
                }
                // A node is not there before the step that makes it.
                if let Some((maker, _)) = self.origin(self.classes.resolve(Term::unknown(unknown)))
                {
                    self.order(maker, step)?;
                }
            }
            let Some(&step) = self.touched.get(next) else { return Ok(()) };
            next += 1;
            self.check_cursors(step)?;
            self.steps[step].needs.clone().try_for_each(|need| self.apply_keys(need))?;
            if !self.steps[step].is_settled {
                self.apply_conditions(step).map_err(|_| Cause::Condition(self.steps[step].rule))?;
            }
        }
    }

    /// Open needs that agree in a key are needs for one edge.
    fn apply_keys(&mut self, id: NeedId) -> Refined {
        let Need { label, place: None, step, takes, .. } = self.needs[id] else { return Ok(()) };
        for &key in self.problem.analysis.keys.of(label) {
            let value = |need: &Need| self.classes.value(need.terms[key]);
            let (own, peers) = (value(&self.needs[id]), &self.needs_by_label[label]);
            self.charge(peers.len() / 4);
            let is_twin = |&&it: &&NeedId| {
                it != id && self.needs[it].place.is_none() && value(&self.needs[it]) == own
            };
            let Some(&twin) = peers.iter().find(is_twin) else { continue };
            let other = self.needs[twin].step;
            if other == step || takes && self.needs[twin].takes {
                return Err(Cause::Taken(self.steps[step].rule, self.steps[other].rule, label));
            }
            self.unify_all(&self.needs[id].terms.clone(), &self.needs[twin].terms.clone())?;
        }
        Ok(())
    }

    /// Fails if another step advances a cursor over the same values as this one.
    fn check_cursors(&self, step: StepId) -> Refined {
        let advances = |step: StepId| match self.steps[step].role {
            Role::Fire => self.problem.analysis.cursors.advances(self.steps[step].rule),
            _ => &[],
        };
        for own in advances(step) {
            self.charge(self.steps.len() / 2);
            let from = self.value(step, own.from);
            for other in (0..self.steps.len()).filter(|&other| other != step) {
                for its in advances(other).iter().filter(|its| its.cursor == own.cursor) {
                    let ahead = from.distance_to(self.value(other, its.from));
                    if ahead.is_some_and(|ahead| -its.stride < ahead && ahead < own.stride) {
                        return Err(Cause::Overlap(self.steps[step].rule, self.steps[other].rule));
                    }
                }
            }
        }
        Ok(())
    }

    fn apply_conditions(&mut self, step: StepId) -> Refined {
        let mut all_hold = true;
        for condition in self.conditions(step) {
            self.charge(3);
            all_hold &= match condition {
                Condition::In(var, values) => {
                    self.apply_membership(self.value(step, *var), values)?
                }
                Condition::Row(vars, table) => self.apply_row(step, vars, table)?,
                Condition::Compare(comparison, left, right) => {
                    self.apply_comparison(step, *comparison, [left, right])?
                }
            };
        }
        if all_hold {
            self.steps[step].is_settled = true;
            self.trail.push(Undo::Settled(step));
        }
        Ok(())
    }

    /// Whether it is now known to hold.
    fn apply_membership(&mut self, member: Value, values: &'p Values) -> Refined<bool> {
        if let Value::Known(term) = member {
            return values.contains(term).then_some(true).ok_or(Cause::Clash);
        }
        let mut listed = values.iter();
        let first = listed.next().ok_or(Cause::Clash)?;
        if listed.next().is_none() {
            return self.classes.unify(member, Value::Known(first)).map(|()| true);
        }
        self.classes.restrict(member, values);
        if matches!(values, Values::Range(..)) {
            self.classes.require_integer(member)?;
        }
        Ok(false)
    }

    /// Whether it is now known to hold.
    fn apply_row(&mut self, step: StepId, vars: &[Var], table: &Table) -> Refined<bool> {
        self.charge(table.rows.len());
        let unknowns: Terms = vars.iter().map(|&var| self.unknown(step, var)).collect();
        let classes = &self.classes;
        let may_be = |row: &&Terms| {
            unknowns
                .iter()
                .zip(*row)
                .all(|(&own, &it)| classes.may_unify(classes.value(own), Value::Known(it)))
        };
        let mut rows = table.rows.iter().filter(may_be);
        match (rows.next().ok_or(Cause::Clash)?, rows.next()) {
            (only, None) => self.unify_all(&unknowns, only).map(|()| true),
            _ => Ok(false),
        }
    }

    /// Whether it is now known to hold.
    fn apply_comparison(
        &mut self,
        step: StepId,
        comparison: Comparison,
        sides: [&Expr; 2],
    ) -> Refined<bool> {
        let (left, right) = (self.reduce(step, sides[0])?, self.reduce(step, sides[1])?);
        if !matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
            left.iter().chain(&right).try_for_each(|&side| self.classes.require_integer(side))?;
        }
        let holds = |a, b| comparison.holds(a, b).then_some(()).ok_or(Cause::Clash);
        match (left, right, comparison) {
            (Some(Value::Known(a)), Some(Value::Known(b)), _) => return holds(a, b).map(|()| true),
            (Some(a), Some(b), Comparison::Equal) => self.classes.unify(a, b)?,
            (
                Some(Value::Open { root, offset: a }),
                Some(Value::Open { root: other, offset: b }),
                _,
            ) if root == other => {
                holds(Term::int(a), Term::int(b))?;
            }
            (Some(Value::Known(result)), None, Comparison::Equal) => {
                self.invert(step, sides[1], result)?
            }
            (None, Some(Value::Known(result)), Comparison::Equal) => {
                self.invert(step, sides[0], result)?
            }
            _ => {}
        }
        Ok(false)
    }

    /// The term's value, if that is known or lies at a fixed distance from one unknown.
    fn reduce(&mut self, step: StepId, term: &Expr) -> Refined<Option<Value>> {
        let (operator, sides) = match term {
            Expr::Var(var) => return Ok(Some(self.value(step, *var))),
            Expr::Value(value) => return Ok(Some(Value::Known(*value))),
            Expr::Computed(operator, sides) if operator.is_arithmetic() => (*operator, sides),
            Expr::Computed(..) => {
                let binding = self.binding(step);
                let is_open = term.variables().any(|&var| binding[var].is_unknown());
                let value = term.evaluate(&binding).map(Value::Known);
                return if value.is_some() || is_open { Ok(value) } else { Err(Cause::Clash) };
            }
        };
        let (left, right) = (self.reduce(step, &sides[0])?, self.reduce(step, &sides[1])?);
        left.iter().chain(&right).try_for_each(|&side| self.classes.require_integer(side))?;
        let shifted = |value, distance: i64| match value {
            Some(Value::Open { root, offset }) if distance.unsigned_abs() < MAX_OFFSET as u64 => {
                Some(Value::Open { root, offset: offset + distance })
            }
            _ => None,
        };
        Ok(match (operator, integer(left), integer(right)) {
            (_, Some(a), Some(b)) => {
                Some(Value::Known(Term::int(operator.apply(a, b).ok_or(Cause::Clash)?)))
            }
            (Operator::Add, Some(a), None) => shifted(right, a),
            (Operator::Add, None, Some(b)) => shifted(left, b),
            (Operator::Subtract, None, Some(b)) => shifted(left, b.saturating_neg()),
            (Operator::Divide | Operator::Remainder, None, Some(0)) => return Err(Cause::Clash),
            _ => None,
        })
    }

    /// Finds the one open operand of a term whose result is known, where only one value will do.
    fn invert(&mut self, step: StepId, term: &Expr, result: Term) -> Refined {
        if let Some(value) = self.reduce(step, term)? {
            return self.classes.unify(value, Value::Known(result));
        }
        let Expr::Computed(
            operator @ (Operator::Add | Operator::Subtract | Operator::Multiply),
            sides,
        ) = term
        else {
            return Ok(());
        };
        let result = result.as_int().ok_or(Cause::Clash)?;
        let known =
            [integer(self.reduce(step, &sides[0])?), integer(self.reduce(step, &sides[1])?)];
        let (open, other) = match known {
            [Some(other), None] => (1, other),
            [None, Some(other)] => (0, other),
            _ => return Ok(()),
        };
        let operand = match (operator, open) {
            (Operator::Add, _) => result.checked_sub(other),
            (Operator::Subtract, 0) => result.checked_add(other),
            (Operator::Subtract, _) => other.checked_sub(result),
            _ if other == 0 && result == 0 => return Ok(()),
            _ => result.checked_div(other).filter(|it| it * other == result),
        };
        self.invert(step, &sides[open], Term::int(operand.ok_or(Cause::Clash)?))
    }
}

fn integer(value: Option<Value>) -> Option<i64> {
    if let Some(Value::Known(term)) = value { term.as_int() } else { None }
}
