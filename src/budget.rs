//! Limits on a search. Work is counted, not timed, so that results do not depend on the machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A search stopped because its work, or the command's time or memory, ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

pub type Within<T> = Result<T, Exhausted>;

/// The time and the memory that all searches of a command share.
#[derive(Debug, Default)]
pub struct Resources {
    deadline: Option<Instant>,
    max_bytes: Option<usize>,
    is_out_of_memory: AtomicBool,
    stop: Arc<AtomicBool>,
}

impl Resources {
    pub fn new(time: Duration, max_bytes: Option<usize>) -> Arc<Resources> {
        Resources::until(&Arc::default(), time, max_bytes)
    }

    /// They also end when the flag is raised.
    pub fn until(
        stop: &Arc<AtomicBool>,
        time: Duration,
        max_bytes: Option<usize>,
    ) -> Arc<Resources> {
        let (deadline, stop) = (Instant::now().checked_add(time), Arc::clone(stop));
        Arc::new(Resources { deadline, max_bytes, is_out_of_memory: AtomicBool::new(false), stop })
    }

    pub fn are_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    pub fn is_out_of_memory(&self) -> bool {
        self.is_out_of_memory.load(Relaxed)
    }

    pub fn are_used_up(&self) -> bool {
        self.is_out_of_memory()
            || self.are_stopped()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn measure_memory(&self) {
        let is_over =
            |limit| memory_stats::memory_stats().is_some_and(|it| it.physical_mem > limit);
        self.is_out_of_memory.fetch_or(self.max_bytes.is_some_and(is_over), Relaxed);
    }
}

/// A unit of work is about as much as trying one edge in a join.
#[derive(Clone, Debug)]
pub struct Budget {
    left: u64,
    resources: Arc<Resources>,
    /// Raised by another thread that has made this work needless.
    called_off: Option<Arc<AtomicBool>>,
    since_clock: u64,
    since_memory: u64,
}

const WORK_BETWEEN_LOOKS_AT_CLOCK: u64 = 20_000;
const WORK_BETWEEN_LOOKS_AT_MEMORY: u64 = 1_000_000;
const MAX_FUEL: u64 = 30_000_000;

impl Budget {
    pub fn new(work: u64, resources: &Arc<Resources>) -> Budget {
        let (resources, since_clock) = (Arc::clone(resources), WORK_BETWEEN_LOOKS_AT_CLOCK);
        Budget { left: work, resources, called_off: None, since_clock, since_memory: 0 }
    }

    pub fn unlimited() -> Budget {
        Budget::new(u64::MAX, &Arc::default())
    }

    /// Other work, within the same resources.
    pub fn with_work(&self, work: u64) -> Budget {
        Budget { left: work, since_clock: WORK_BETWEEN_LOOKS_AT_CLOCK, ..self.clone() }
    }

    pub fn until(self, called_off: &Arc<AtomicBool>) -> Budget {
        Budget { called_off: Some(Arc::clone(called_off)), ..self }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// What one join may burn. It cannot look at the clock, so it must not run for long.
    pub fn fuel(&self) -> u64 {
        if self.resources.deadline.is_some() { self.left.min(MAX_FUEL) } else { self.left }
    }

    /// Runs a task on its fuel, and spends what that burns.
    pub fn burn<T>(&mut self, task: impl FnOnce(&mut u64) -> T) -> T {
        let mut fuel = self.fuel();
        let result = task(&mut fuel);
        let _ = self.spend((self.fuel() - fuel) as usize);
        result
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Within<()> {
        self.left = self.left.saturating_sub(work as u64);
        self.since_clock = self.since_clock.saturating_add(work as u64);
        if self.since_clock >= WORK_BETWEEN_LOOKS_AT_CLOCK {
            self.look_around();
        }
        if self.left == 0 { Err(Exhausted) } else { Ok(()) }
    }

    fn look_around(&mut self) {
        self.since_memory = self.since_memory.saturating_add(std::mem::take(&mut self.since_clock));
        if self.since_memory >= WORK_BETWEEN_LOOKS_AT_MEMORY {
            self.since_memory = 0;
            self.resources.measure_memory();
        }
        if self.resources.are_used_up()
            || self.called_off.as_ref().is_some_and(|it| it.load(Relaxed))
        {
            self.left = 0;
        }
    }

    /// Runs a task on at most `work` of this budget. `None` if only that share ran out.
    pub fn lend<T>(
        &mut self,
        work: u64,
        task: impl FnOnce(&mut Budget) -> Within<T>,
    ) -> Within<Option<T>> {
        let lent = work.min(self.left);
        let mut share = self.with_work(lent);
        let result = task(&mut share);
        let spent = self.spend((lent - share.left) as usize);
        result.map(Some).or_else(|Exhausted| spent.map(|()| None))
    }
}
