//! In which tests each rule fires.

use bitvec::bitvec;
use rustc_hash::FxHashMap;

use super::{Report, Status};
use crate::criteria::Criterion;
use crate::grammar::Clause;

#[derive(Clone)]
pub enum Firings {
    /// The tests, in order. With none, the rule is missed.
    In(Vec<usize>),
    Infeasible,
    /// A generating rule, where the inputs came with no derivation.
    Unmeasured,
}

/// By rule. A row knows of runs that no test shows, and the steps know of tests that no row lists.
pub fn of_rules(report: &Report) -> Vec<Firings> {
    let rules = &report.grammar.rules;
    let has_derivations = report.tests.iter().any(|test| !test.derivation.is_empty());
    let mut tests = vec![bitvec![0; report.tests.len()]; rules.len()];
    let mut without_test: Vec<_> = (rules.iter())
        .map(|rule| match rule.level > 0 || has_derivations {
            true => Firings::In(Vec::new()),
            false => Firings::Unmeasured,
        })
        .collect();
    for row in &report.rows {
        for (rule, _) in row.goal.clauses.iter().flat_map(Clause::firings) {
            row.must.iter().chain(&row.may).for_each(|&test| tests[rule].set(test, true));
            if Criterion::of(row.goal) == Some(Criterion::Rules) {
                let is_dead = row.status == Status::Infeasible;
                without_test[rule] =
                    if is_dead { Firings::Infeasible } else { Firings::In(Vec::new()) };
            }
        }
    }
    let ids: FxHashMap<_, _> = rules.iter().map(|rule| &rule.name).zip(0..).collect();
    for (index, test) in report.tests.iter().enumerate() {
        for step in test.derivation.iter().chain(&test.run) {
            tests[ids[&step.rule]].set(index, true);
        }
    }
    let by_rule = tests.iter().zip(without_test);
    by_rule
        .map(|(tests, otherwise)| match tests.any() {
            true => Firings::In(tests.iter_ones().collect()),
            false => otherwise,
        })
        .collect()
}
