//! What the tables of `unfold` and `apply` share: a count of work, and its rate.

use crate::markdown::{judged, millions};
use crate::process::{Process, Run};

/// Events or steps a second.
const MIN_RATE: f64 = 1e6;
pub const LIMIT: f64 = 60.0;

/// A call of the library, which its own process timed.
pub struct Call {
    pub count: f64,
    pub run: Run,
}

impl Call {
    /// The error is a cell that says why there is no figure.
    pub fn measure(job: Process) -> Result<Call, String> {
        let run = job.run();
        let figures: Vec<f64> = run.stdout.split_whitespace().flat_map(str::parse).collect();
        match figures[..] {
            [count, seconds] => Ok(Call { count, run: Run { seconds, ..run } }),
            _ => Err(judged(run.time(), false)),
        }
    }

    /// The rate of a run that did the same work as this call.
    pub fn rate(&self, run: &Run) -> String {
        let rate = self.count / run.seconds;
        match run.succeeded {
            true => judged(format!("{}/s", millions(rate)), rate >= MIN_RATE),
            false => judged(run.time(), false),
        }
    }
}
