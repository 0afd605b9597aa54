//! Decides whether `true` and `false` are values. In the core language they are names.

use super::draft::{Draft, Name, Rule};
use super::{Condition, Expr, Named, Operator, Values};
use crate::graph::Term;

impl Draft {
    pub(super) fn read_booleans(&mut self) {
        let has_boolean = |set: &Named| matches!(set, Named::Values(Values::List(list)) if list.iter().any(is_boolean));
        if self.declarations.is_empty()
            && !self.vocabulary.values().any(has_boolean)
            && !self.all_rules().any(uses_booleans)
        {
            return;
        }
        let phases = self.phases.iter_mut().map(|phase| &mut phase.rules);
        let blocks =
            [&mut self.generating, &mut self.forbidden, &mut self.cases].into_iter().chain(phases);
        blocks.flatten().for_each(Rule::read_booleans);
        let in_starts = self.starts.iter_mut().flat_map(|start| &mut start.atoms);
        for term in in_starts.flat_map(|atom| &mut atom.terms) {
            term.replace(&|name| Term::bool_named(&name.text));
        }
    }
}

impl Rule {
    pub fn read_booleans(&mut self) {
        self.fix("false", Term::FALSE);
        self.fix("true", Term::TRUE);
    }
}

fn is_boolean(term: &Term) -> bool {
    term.as_bool().is_some()
}

/// In a way that the core language would refuse.
fn uses_booleans(rule: &Rule) -> bool {
    let in_atoms = || rule.atoms().flat_map(|atom| &atom.terms);
    let terms = || in_atoms().chain(rule.all_conditions().flat_map(Condition::sides));
    let is_bound = |name: &Name| {
        let matched =
            rule.take.iter().chain(&rule.keep).chain(rule.nacs.iter().flat_map(|it| &it.atoms));
        let chosen = rule.all_conditions().flat_map(Condition::memberships).map(|it| it.0);
        let mut names = matched.flat_map(|it| &it.terms).filter_map(Expr::as_var).chain(chosen);
        names.any(|it| it.text == name.text)
    };
    let computed = in_atoms().filter(|term| term.is_computed());
    let mut read =
        computed.chain(rule.all_conditions().flat_map(Condition::sides)).flat_map(Expr::variables);
    let values =
        in_atoms().flat_map(Expr::values).chain(rule.all_conditions().flat_map(Condition::values));
    terms().flat_map(Expr::parts).filter_map(Expr::operator).any(Operator::is_boolean)
        || values.into_iter().any(|value| is_boolean(&value))
        || read.any(|name| Term::bool_named(&name.text).is_some() && !is_bound(name))
}
