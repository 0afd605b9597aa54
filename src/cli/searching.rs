//! The flags of a search, and a search under them.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use ruleprobe::grammar::{Bounds, Goal, Grammar};
use ruleprobe::search::{self, Settings};
use ruleprobe::suite::{Stored, Suite};

use super::progress::with_progress;
use super::writing::Destination;

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct Searching {
    /// The most generating steps of a test
    #[arg(long, value_name = "N")]
    max_generate: Option<usize>,
    /// The most translating steps until a test has met its goal
    #[arg(long, value_name = "N")]
    max_translate: Option<usize>,
    /// Give each goal a test with the fewest generating steps
    #[arg(long)]
    smallest: bool,
    /// Count a goal as covered only if every complete run of its input meets it
    #[arg(long)]
    pub forced: bool,
    /// Give each goal up to this many tests, no two isomorphic
    #[arg(long, value_name = "N", default_value = "1")]
    per_goal: NonZeroUsize,
    /// Let a test grow to this many generating steps in order to serve more goals [default: 30, or more for over a thousand goals]
    #[arg(long, value_name = "N")]
    test_size: Option<usize>,
    /// The time for all goals together
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
    /// The most memory to use [default: 2048, or a third of the process's limit if that is less]
    #[arg(long, value_name = "MEGABYTES")]
    max_memory: Option<usize>,
    /// Another seed may lead to other tests
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How the unfolding grows
    #[arg(long, default_value = "directed")]
    strategy: Strategy,
    /// Give a test no output if its run has not ended after this many steps
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_run_steps)]
    max_steps: usize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Strategy {
    /// Toward each goal
    Directed,
    /// By size: the complete prefix
    Breadth,
}

const MEGABYTE: usize = 1 << 20;

impl Searching {
    /// The time counts from `started`.
    pub fn search(
        &self,
        grammar: &Grammar,
        stored: Stored,
        goals: Vec<Goal>,
        (started, destination): (Instant, &Destination),
    ) -> Suite {
        let settings = Settings { stop: destination.interrupted(), ..self.settings(started) };
        let count = goals.len();
        with_progress(&settings, count, || Suite::extend(grammar, stored, goals, &settings))
    }

    fn settings(&self, started: Instant) -> Settings {
        Settings {
            bounds: Bounds { generate: self.max_generate, translate: self.max_translate },
            smallest: self.smallest,
            only_forced: self.forced,
            tests_per_goal: self.per_goal.get(),
            test_size: self.test_size,
            timeout: self.timeout.saturating_sub(started.elapsed()),
            max_memory: Some(
                self.max_memory.map_or_else(default_memory, |it| it.saturating_mul(MEGABYTE)),
            ),
            seed: self.seed,
            strategy: match self.strategy {
                Strategy::Directed => search::Strategy::Directed,
                Strategy::Breadth => search::Strategy::Breadth,
            },
            max_run_steps: self.max_steps,
            ..Settings::default()
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.parse().map_err(|_| "it is not a number")?;
    Duration::try_from_secs_f64(number).map_err(|_| "it is negative or too large")
}

/// Tables double as they grow, so the search must stop well short of a hard limit.
fn default_memory() -> usize {
    #[cfg(unix)]
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(unix))]
    let limit: Option<u64> = None;
    limit.map_or(usize::MAX, |bytes| (bytes / 3) as usize).min(2048 * MEGABYTE)
}
