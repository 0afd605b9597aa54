//! In which tests each rule fires.

use bitvec::bitvec;
use rustc_hash::FxHashMap;

use super::{Report, Status};
use crate::grammar::{Clause, Purpose};

#[derive(Clone)]
pub enum Firings {
    /// The tests, in order. With none, the rule is missed.
    In(Vec<usize>),
    Infeasible,
    /// A generating rule, where the inputs came with no derivation.
    Unmeasured,
    /// A helper that is no goal, and fires in no test.
    Unneeded,
    /// A dead rule or a check, with its counterexamples.
    Denied(Status, Vec<usize>),
}

/// By rule. A row knows of runs that no test shows, and the steps know of tests that no row lists.
pub fn of_rules(report: &Report) -> Vec<Firings> {
    let rules = &report.grammar.rules;
    let has_derivations = report.tests.iter().any(|test| !test.derivation.is_empty());
    let mut tests = vec![bitvec![0; report.tests.len()]; rules.len()];
    let mut without_test: Vec<_> = (rules.iter())
        .map(|rule| match rule.purpose {
            Purpose::Dead | Purpose::Check => Firings::Denied(Status::Open, Vec::new()),
            _ if rule.level == 0 && !has_derivations => Firings::Unmeasured,
            Purpose::Helper => Firings::Unneeded,
            _ => Firings::In(Vec::new()),
        })
        .collect();
    for row in &report.rows {
        let clauses = &row.goal.clauses;
        let mut named = clauses.iter().flat_map(Clause::rules);
        let own = named.find(|&rule| *clauses == [Clause::about(report.grammar, rule)]);
        for rule in clauses.iter().flat_map(Clause::firings).map(|it| it.0).chain(own) {
            row.must.iter().chain(&row.may).for_each(|&test| tests[rule].set(test, true));
        }
        if let Some(rule) = own {
            without_test[rule] = match row.status {
                status if row.goal.must_not_happen => Firings::Denied(status, Vec::new()),
                Status::Infeasible => Firings::Infeasible,
                _ => Firings::In(Vec::new()),
            };
        }
    }
    let ids: FxHashMap<_, _> = rules.iter().map(|rule| &rule.name).zip(0..).collect();
    for (index, test) in report.tests.iter().enumerate() {
        for step in test.derivation.iter().chain(&test.run).filter(|step| !step.implied) {
            tests[ids[&step.rule]].set(index, true);
        }
    }
    let by_rule = tests.iter().zip(without_test);
    by_rule
        .map(|(tests, otherwise)| match otherwise {
            _ if tests.not_any() => otherwise,
            Firings::Denied(..) => Firings::Denied(Status::Failed, tests.iter_ones().collect()),
            _ => Firings::In(tests.iter_ones().collect()),
        })
        .collect()
}
