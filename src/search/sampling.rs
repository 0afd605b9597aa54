//! Random inputs, no two alike.

use rustc_hash::FxHashSet;

use crate::explore::Sampler;
use crate::graph::Graph;
use crate::rewrite::Rulebook;

/// So many draws in a row may give nothing new.
const PATIENCE: usize = 2000;

/// Fewer than `count`, if no more turn up.
pub fn random_inputs(book: &Rulebook, count: usize, max_size: usize, seed: u64) -> Vec<Graph> {
    let (mut sampler, mut seen) = (Sampler::new(book, seed), FxHashSet::default());
    let next = || {
        let draws = (0..PATIENCE).map_while(|_| sampler.draw(max_size));
        draws.map(|trace| trace.input(book)).find(|input| seen.insert(input.fingerprint()))
    };
    std::iter::from_fn(next).take(count).collect()
}
