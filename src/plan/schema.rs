//! Rules as the planner wants them: each computed term is a variable with an equation.

use super::outlasting::{Preemption, preemptions};
use crate::analysis::Analysis;
use crate::grammar::{Atom, Comparison, Condition, Expr, Pattern, Rule, RuleId};

pub struct Schemas(Vec<Schema>);

pub struct Schema {
    /// The rule's own, and then one for each computed term.
    pub variables: usize,
    pub make: Vec<Atom>,
    pub conditions: Vec<Condition>,
    /// What each NAC needs besides the match, in order to hold.
    pub nacs: Vec<Pattern>,
    pub preemptions: Vec<Preemption>,
}

impl Schemas {
    pub fn new(analysis: &Analysis) -> Schemas {
        let rules = 0..analysis.book.forbidden().end;
        Schemas(rules.map(|rule| Schema::new(analysis, &analysis.book[rule].rule)).collect())
    }

    pub(super) fn of(&self, rule: RuleId) -> &Schema {
        &self.0[rule]
    }
}

impl Schema {
    fn new(analysis: &Analysis, rule: &Rule) -> Schema {
        let (mut make, mut conditions) = (rule.make.clone(), rule.left.conditions.clone());
        let mut variables = rule.variables.len();
        for term in make.iter_mut().flat_map(|it| &mut it.terms).filter(|it| it.is_computed()) {
            let computed = std::mem::replace(term, Expr::Var(variables));
            conditions.push(Condition::Compare(Comparison::Equal, Expr::Var(variables), computed));
            variables += 1;
        }
        let nacs = (0..rule.nacs.len()).map(|nac| rule.further_part(nac)).collect();
        Schema { variables, make, conditions, nacs, preemptions: preemptions(analysis, rule) }
    }
}
