//! Random inputs of a grammar.

use fastrand::Rng;

use super::builder::Builder;
use crate::analysis::Basics;
use crate::rewrite::{Machine, Rulebook, Trace};

pub struct Sampler<'b> {
    basics: Basics<'b>,
    /// After a draw it holds the input.
    pub machine: Machine<'b>,
    random: Rng,
}

/// Each input gives each rule one of these, as an even mix would seldom nest a rule deeply.
const LEANINGS: [f32; 4] = [0.25, 1.0, 1.0, 4.0];
const TRIES: usize = 200;

impl<'b> Sampler<'b> {
    pub fn new(book: &'b Rulebook<'b>, seed: u64) -> Sampler<'b> {
        let machine = Machine::over(book.empty_store(), book, &book.grammar.starts[0].graph);
        Sampler { basics: Basics::new(book), machine, random: Rng::with_seed(seed) }
    }

    /// A derivation of at most so many steps. `None` if many tries give none.
    pub fn draw(&mut self, max_size: usize) -> Option<Trace> {
        (0..TRIES).find_map(|_| self.try_once(max_size))
    }

    fn try_once(&mut self, max_size: usize) -> Option<Trace> {
        let Sampler { basics, machine, random } = self;
        let start = random.usize(..basics.book.grammar.starts.len());
        let graph = &basics.book.grammar.starts[start].graph;
        let spare =
            random.usize(..=max_size.checked_sub(basics.closing.debt_of(basics.book, graph)?)?);
        let rules = basics.book.grammar.levels[0].rules.clone();
        let leanings = rules.map(|_| LEANINGS[random.usize(..LEANINGS.len())]).collect();
        let mut builder = Builder::new(basics, graph, machine, random, max_size);
        builder.leanings = leanings;
        builder
            .add_free_steps_and_finish(spare)
            .map(|derivation| Trace { start, steps: derivation.steps })
    }
}
