//! Makes tests cheaper, and smaller where the smallest was not asked for.

use super::inquiry::{Best, Polish};
use super::rounds::effort_of;
use super::state::{Purpose, Search};

/// For the last round, and all of its goals together.
const POLISH_EFFORT: u64 = 16_000_000;
const SMALL_TEST: usize = 16;

impl Search<'_> {
    /// Gives the tests that may be needlessly large a last turn, which is brief for small ones.
    pub fn polish(&mut self) {
        (self.purpose, self.wins) = (Purpose::Polish, [0; 2]);
        for inquiry in &mut self.inquiries {
            let is_dear = inquiry.best.is_some_and(Best::is_dear);
            // A counterexample is read by a person.
            let may_be_large = inquiry.polish == Polish::Due || inquiry.goal.must_not_happen;
            inquiry.polish = if is_dear || may_be_large && !self.settings.smallest {
                Polish::Due
            } else {
                Polish::Needless
            };
        }
        for round in 0.. {
            for inquiry in self.inquiries.iter_mut().filter(|it| it.polish != Polish::Needless) {
                let is_due = inquiry.is_asked
                    && inquiry.best.is_some_and(|best| round <= 1 || best.cost > SMALL_TEST);
                inquiry.polish = if is_due { Polish::Going } else { Polish::Needless };
            }
            let count = self.inquiries.iter().filter(|it| it.polish == Polish::Going).count();
            if count == 0 || count as u64 * effort_of(round) > POLISH_EFFORT {
                return self.inquiries.iter_mut().for_each(|it| it.polish = Polish::Needless);
            }
            for start in 0..self.estimates.len() {
                self.rule_out_small_tests(start, effort_of(round) / 4);
                if !self.open_at(start).is_empty() {
                    self.estimates[start].spares_nothing = true;
                    if round > 0 {
                        self.estimate(round, start, effort_of(round));
                    }
                    let efforts = self.shares_of(effort_of(round));
                    self.toward_goals(round, start, self.open_at(start), efforts);
                }
            }
        }
    }
}
