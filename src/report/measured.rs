//! A report on inputs that were measured.

use rayon::prelude::*;

use super::{Report, Row, Status};
use crate::coverage::{Coverage, Measured, Standing};
use crate::grammar::Grammar;
use crate::rewrite::Rulebook;
use crate::suite::Test;

impl Coverage {
    /// Each input with one of its runs.
    pub fn tests(&self, book: &Rulebook) -> Vec<Test> {
        let test = |input: &Measured| Test {
            outputs: input.outputs.clone(),
            ..Test::of_input(book, input.name.clone(), &input.graph)
        };
        self.inputs.par_iter().map(test).collect()
    }
}

impl<'a> Report<'a> {
    /// `tests` are those of [`Coverage::tests`].
    pub fn of_coverage(grammar: &'a Grammar, coverage: &'a Coverage, tests: &'a [Test]) -> Self {
        let goals = coverage.goals.iter().zip(&coverage.standings).enumerate();
        let rows = goals.map(|(number, (goal, standing))| {
            let (status, note) = match standing {
                Standing::Must => (Status::Forced, ""),
                Standing::May => (Status::Allowed, ""),
                Standing::Undecided => (Status::Unknown, "undecided for some inputs"),
                Standing::None => (Status::Missed, "no input meets it"),
                Standing::Infeasible(reason) => (Status::Infeasible, &**reason),
            };
            let [must, may] = [Standing::Must, Standing::May]
                .map(|it| coverage.inputs_with(number, it).collect());
            Row { goal, status: status.for_goal(goal), must, may, note }
        });
        Report { grammar, rows: rows.collect(), tests }
    }
}
