//! What the page reads at once: the goals, the rules, and a line about each test.

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::rules::ShownRule;
use super::test_set::TestSet;
use crate::criteria::Criterion;
use crate::grammar::{Clause, Grammar, RuleId};
use crate::report::{Report, Row, firings};
use crate::runs::Outputs;
use crate::suite::Test;

#[derive(Serialize)]
pub struct Overview<'a> {
    files: Vec<&'a str>,
    levels: Vec<&'a str>,
    goals: Vec<ShownGoal<'a>>,
    rules: Vec<ShownRule<'a>>,
    tests: Vec<ListedTest<'a>>,
}

#[derive(Serialize)]
struct ShownGoal<'a> {
    text: &'a str,
    kind: Option<Criterion>,
    rules: Vec<RuleId>,
    status: &'static str,
    must: TestSet,
    may: TestSet,
    note: &'a str,
}

#[derive(Serialize)]
struct ListedTest<'a> {
    name: &'a str,
    edges: usize,
    ends: bool,
    ambiguous: bool,
}

impl<'a> Overview<'a> {
    pub fn new(report: &'a Report) -> Overview<'a> {
        let Report { grammar, rows, tests } = report;
        let rules = grammar.rules.par_iter().zip(firings::of_rules(report));
        Overview {
            files: grammar.rules.iter().map(|it| it.span.source.name.as_str()).unique().collect(),
            levels: grammar.levels.iter().map(|level| level.name.as_str()).collect(),
            goals: rows.par_iter().map(|row| ShownGoal::new(row, grammar)).collect(),
            rules: rules.map(|(rule, firings)| ShownRule::new(rule, firings)).collect(),
            tests: tests.iter().map(ListedTest::new).collect(),
        }
    }
}

impl<'a> ShownGoal<'a> {
    fn new(row: &Row<'a>, grammar: &Grammar) -> ShownGoal<'a> {
        ShownGoal {
            text: &row.goal.text,
            kind: Criterion::of(row.goal, grammar).filter(|_| !row.goal.must_not_happen),
            rules: row.goal.clauses.iter().flat_map(Clause::rules).collect(),
            status: row.status.word(),
            must: TestSet::new(&row.must),
            may: TestSet::new(&row.may),
            note: row.note,
        }
    }
}

impl ListedTest<'_> {
    fn new(test: &Test) -> ListedTest<'_> {
        ListedTest {
            name: &test.name,
            edges: test.input.edges.len(),
            ends: test.output.is_some(),
            ambiguous: matches!(test.outputs, Outputs::Several(_)),
        }
    }
}
