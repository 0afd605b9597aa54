//! Runs a translation to its end, or tells what keeps it going.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Frame, Machine};
use crate::grammar::RuleId;

/// A translation that was still going when its steps or its fuel ran out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct NoEnd {
    pub phase: String,
    /// Of that phase.
    pub steps: usize,
    /// Those that fired in the second half of these steps.
    pub repeating: Vec<String>,
}

impl fmt::Display for NoEnd {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let NoEnd { phase, steps, repeating } = self;
        write!(f, "phase `{phase}` has not ended after {steps} steps")?;
        match &repeating[..] {
            [] => Ok(()),
            [only] => write!(f, ": `{only}` repeats"),
            [others @ .., last] => write!(f, ": `{}` and `{last}` repeat", others.join("`, `")),
        }
    }
}

impl std::error::Error for NoEnd {}

impl Machine<'_> {
    /// Lets the present phase and all later ones go on as long as they can, for at most `limit`
    /// steps, and tells `fired` of each.
    pub fn run_to_end(
        &mut self,
        mut limit: usize,
        mut fired: impl FnMut(RuleId, &Frame),
    ) -> Result<(), NoEnd> {
        let grammar = self.book.grammar;
        let mut last_steps = vec![0; grammar.rules.len()];
        for level in self.level().max(1)..grammar.levels.len() {
            if level != self.level() {
                self.enter(level);
            }
            let (mut steps, mut next) = (0, self.peek());
            while let Some((rule, mut frame)) = next.take_if(|_| limit > 0) {
                (limit, steps) = (limit - 1, steps + 1);
                last_steps[rule] = steps;
                fired(rule, &frame);
                self.fire(rule, &mut frame);
                next = self.peek();
            }
            if next.is_some() || self.fuel() == 0 {
                let rules =
                    grammar.levels[level].rules.clone().filter(|&it| last_steps[it] > steps / 2);
                let repeating = rules.map(|rule| grammar[rule].name.clone()).collect_vec();
                return Err(NoEnd { phase: grammar.levels[level].name.clone(), steps, repeating });
            }
        }
        Ok(())
    }
}
