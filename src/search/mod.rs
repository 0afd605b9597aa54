//! From goals to verdicts: grow a net, solve, replay, in rounds of growing effort.

mod breadth;
mod directed;
mod estimates;
mod inquiry;
mod lint;
mod obstacles;
mod rounds;
mod run;

use std::time::Duration;

use crate::grammar::Bounds;

pub use lint::{label_warnings, warnings};
pub use rounds::{Findings, Verdict, find_tests};
pub use run::Run;

#[derive(Clone, Debug)]
pub struct Settings {
    pub bounds: Bounds,
    /// Whether each goal should get a test of the least size.
    pub smallest: bool,
    /// For all goals together.
    pub timeout: Duration,
    pub seed: u64,
    pub strategy: Strategy,
    /// A test whose run has not ended after this many steps gets no output.
    pub max_run_steps: usize,
}

/// How the net grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Toward each goal.
    Directed,
    /// By size: the complete prefix.
    Breadth,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            bounds: Bounds::default(),
            smallest: false,
            timeout: Duration::from_secs(60),
            seed: 0,
            strategy: Strategy::Directed,
            max_run_steps: 10_000,
        }
    }
}
