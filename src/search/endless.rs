//! Looks for a small input on which a phase seems not to end.

use std::time::{Duration, Instant};

use crate::explore::Sampler;
use crate::graph::Graph;
use crate::rewrite::{NoEnd, Rulebook};

const SAMPLES: usize = 2000;
/// The inputs may be a step larger after so many.
const SAMPLES_PER_SIZE: usize = 50;
const STEPS: usize = 2000;
const STEPS_PER_EDGE: usize = 200;
const FUEL_PER_STEP: u64 = 500;

/// It tries random inputs of growing size, and another order of the rules for each. A `partial`
/// phase may end anywhere, so it is not reported.
pub fn endless_input(book: &Rulebook, time: Duration) -> Option<(Graph, NoEnd)> {
    let (grammar, started, mut sampler) = (book.grammar, Instant::now(), Sampler::new(book, 0));
    let mut max_size = 1;
    for sample in (1..=SAMPLES).take_while(|_| started.elapsed() < time && grammar.last_level() > 0)
    {
        max_size += usize::from(sample % SAMPLES_PER_SIZE == 0);
        let Some(trace) = sampler.draw(max_size) else {
            max_size += 1;
            continue;
        };
        let machine = &mut sampler.machine;
        let limit = STEPS + STEPS_PER_EDGE * machine.store().next_id() as usize;
        machine.preference.rotation = sample;
        machine.refuel(FUEL_PER_STEP * limit as u64);
        if let Err(no_end) = machine.run_to_end(limit, |_, _| ()) {
            return (!grammar.levels[machine.level()].partial).then(|| (trace.input(book), no_end));
        }
    }
    None
}
