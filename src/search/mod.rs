//! From goals to verdicts: grow a net, solve, replay, in rounds of growing effort.

mod attempt;
mod breadth;
mod conduct;
mod directed;
mod endless;
mod estimates;
mod exhaustive;
mod findings;
mod inquiry;
mod lint;
mod lookout;
mod nesting;
mod obstacles;
mod pack;
mod packing;
mod polish;
mod prepared;
mod refuting;
mod rounds;
mod run;
mod sampling;
mod screening;
mod state;
mod subject;
mod unknowns;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::grammar::Bounds;
use crate::runs::Outputs;

pub use conduct::{choose_tests, find_tests, prove_infeasible};
pub use lint::{label_warnings, warnings};
pub use run::Run;
pub use sampling::random_inputs;

pub use crate::explore::Sampler;

/// What is known about a goal. `Infeasible` and `NoneInBounds` are proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// `test` is an index. `smallest` says whether none is smaller, if that was asked.
    Covered {
        test: usize,
        smallest: Option<bool>,
        forced: Forced,
        /// More tests for it, where several were asked for.
        further: Vec<usize>,
    },
    Infeasible {
        reason: String,
    },
    NoneInBounds,
    /// With how far the search came, and what to try.
    Unknown {
        reason: String,
    },
}

/// Whether every complete run of a test's input meets the goal. Later is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Forced {
    No,
    Undecided,
    Yes,
}

pub struct Findings {
    /// By goal.
    pub verdicts: Vec<Verdict>,
    /// Those that were to be kept, and then the others in the order of the first goal of each.
    pub tests: Vec<Found>,
}

pub struct Found {
    pub run: Run,
    pub outputs: Outputs,
}

/// How to search. The defaults are those of `ruleprobe generate`, but with no limit on memory.
#[derive(Clone, Debug)]
pub struct Settings {
    pub bounds: Bounds,
    /// Whether each goal should get a test of the least size.
    pub smallest: bool,
    /// Whether only a test that forces a goal covers it.
    pub only_forced: bool,
    pub tests_per_goal: usize,
    /// The size up to which a test grows in order to serve more goals. By default it depends on them.
    pub test_size: Option<usize>,
    /// For all goals together.
    pub timeout: Duration,
    /// In bytes, for the whole process. The search ends when it holds more.
    pub max_memory: Option<usize>,
    pub seed: u64,
    pub strategy: Strategy,
    /// A test whose run has not ended after this many steps gets no output.
    pub max_run_steps: usize,
    pub progress: Progress,
    /// Raising it ends the search as if its time were up.
    pub stop: Arc<AtomicBool>,
}

/// Lets another thread watch a search. Its clones show the same count.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<AtomicUsize>);

impl Progress {
    pub fn goals_decided(&self) -> usize {
        self.0.load(Relaxed)
    }

    fn report(&self, decided: usize) {
        self.0.store(decided, Relaxed);
    }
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
            only_forced: false,
            tests_per_goal: 1,
            test_size: None,
            timeout: Duration::from_secs(60),
            max_memory: None,
            progress: Progress::default(),
            stop: Arc::default(),
            seed: 0,
            strategy: Strategy::Directed,
            max_run_steps: 10_000,
        }
    }
}
