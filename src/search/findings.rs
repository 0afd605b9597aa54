//! The verdicts of a search that has ended, and the tests that they name.

use indexmap::IndexMap;
use itertools::Itertools;

use super::pack::Choice;
use super::state::Search;
use super::{Findings, Found, Verdict};
use crate::grammar::Goal;

impl Search<'_> {
    /// The first `kept` tests stay whether or not a goal needs them, and they come first.
    pub fn findings(&self, kept: usize) -> Findings {
        // For each test, the goals that name it.
        let mut named: IndexMap<usize, Vec<usize>> =
            (0..kept).map(|test| (test, Vec::new())).collect();
        let mut verdict = |(goal, choice): (usize, Option<Choice>)| {
            let inquiry = &self.inquiries[goal];
            let Some(Choice { tests, forced }) = choice else {
                return match inquiry.obstacle() {
                    Some(reason) => Verdict::Infeasible { reason },
                    None if inquiry.best.is_none() && !inquiry.is_open(&self.settings) => {
                        Verdict::NoneInBounds
                    }
                    None => Verdict::Unknown { reason: self.why_unknown(goal) },
                };
            };
            let size = self.pack.tests[tests[0]].size;
            let is_least =
                !inquiry.is_open(&self.settings) && inquiry.best.is_some_and(|it| it.size == size);
            let mut number = |test| {
                let entry = named.entry(test);
                let number = entry.index();
                entry.or_default().push(goal);
                number
            };
            let (test, further) =
                (number(tests[0]), tests[1..].iter().map(|&it| number(it)).collect());
            Verdict::Covered {
                test,
                further,
                forced,
                smallest: self.settings.smallest.then_some(is_least),
            }
        };
        let verdicts = self.pack.select(kept).into_iter().enumerate().map(&mut verdict).collect();
        let tests = named.into_iter().map(|(test, goals)| self.found(test, &goals)).collect();
        Findings { verdicts, tests }
    }

    /// A run that has no end stops where its last goal is met.
    fn found(&self, test: usize, goals: &[usize]) -> Found {
        let (packed, lookout) = (&self.pack.tests[test], &self.subject.lookout);
        let mut run = packed.run.clone();
        if run.no_end.is_some() {
            let goal: Goal =
                lookout.together(goals.iter().flat_map(|&it| lookout.set.clauses_of(it)).unique());
            run.trace = lookout.cut_after(&run.trace, &goal).expect("it was seen to meet them");
        }
        Found { run, outputs: packed.standing.outputs.clone() }
    }
}
