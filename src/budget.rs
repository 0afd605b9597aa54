//! Limits on a search. Work is counted, not timed, so that results do not depend on the machine.

use std::time::Instant;

/// A search stopped because its work or the command's time ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

pub type Within<T> = Result<T, Exhausted>;

/// A unit of work is about as much as trying one edge in a join.
#[derive(Clone, Debug)]
pub struct Budget {
    left: u64,
    deadline: Option<Instant>,
    since_clock: u64,
}

const WORK_BETWEEN_LOOKS_AT_CLOCK: u64 = 50_000;
const MAX_FUEL: u64 = 50_000_000;

impl Budget {
    pub fn new(work: u64, deadline: Option<Instant>) -> Budget {
        Budget { left: work, deadline, since_clock: WORK_BETWEEN_LOOKS_AT_CLOCK }
    }

    pub fn unlimited() -> Budget {
        Budget::new(u64::MAX, None)
    }

    /// Other work, by the same deadline.
    pub fn with_work(&self, work: u64) -> Budget {
        Budget::new(work, self.deadline)
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// What one join may burn. It cannot look at the clock, so it must not run for long.
    pub fn fuel(&self) -> u64 {
        if self.deadline.is_some() { self.left.min(MAX_FUEL) } else { self.left }
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Within<()> {
        self.left = self.left.saturating_sub(work as u64);
        self.since_clock = self.since_clock.saturating_add(work as u64);
        if self.since_clock >= WORK_BETWEEN_LOOKS_AT_CLOCK {
            self.since_clock = 0;
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                self.left = 0;
            }
        }
        if self.left == 0 { Err(Exhausted) } else { Ok(()) }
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
        self.spend((lent - share.left) as usize)?;
        Ok(result.ok())
    }
}
