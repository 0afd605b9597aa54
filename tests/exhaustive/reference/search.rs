//! Tries every derivation and run within some limits.

use ruleprobe::grammar::{Goal, Grammar};
use ruleprobe::graph::{Edge, Graph, Term};
use rustc_hash::FxHashMap;

use super::state::{State, World};

/// The most steps of each kind.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub generate: usize,
    pub translate: usize,
}

/// There are too many states to try them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

const MAX_WORK: usize = 300_000;

/// The least size of a test for the goal, if there is one.
pub fn smallest_test(
    grammar: &Grammar,
    goal: &Goal,
    limits: Limits,
) -> Result<Option<usize>, TooLarge> {
    let world = World { grammar, clauses: &goal.clauses };
    let mut search = Search::new(world, limits.translate, |state| world.is_met(state));
    for size in 0..=limits.generate {
        for start in &grammar.starts {
            if search.succeeds(&world.begin(&start.graph, 0), size)? {
                return Ok(Some(size));
            }
        }
    }
    Ok(None)
}

/// Whether a complete run of at most so many steps leaves the output, but for node numbers.
pub fn is_output(
    grammar: &Grammar,
    input: &Graph,
    output: &Graph,
    steps: usize,
) -> Result<bool, TooLarge> {
    let world = World { grammar, clauses: &[] };
    let is_wanted = |state: &State| {
        world.is_complete(state) && are_isomorphic(&state.edges, &output.edges, &[])
    };
    Search::new(world, steps, is_wanted).succeeds(&world.begin(input, 1), steps)
}

struct Search<'a, F> {
    world: World<'a>,
    translating_steps: usize,
    is_wanted: F,
    /// The most steps that were left at any visit to a state.
    seen: FxHashMap<State, usize>,
    work: usize,
}

impl<'a, F: Fn(&State) -> bool> Search<'a, F> {
    fn new(world: World<'a>, translating_steps: usize, is_wanted: F) -> Self {
        Search { world, translating_steps, is_wanted, seen: FxHashMap::default(), work: 0 }
    }

    /// `left` counts steps of the state's own kind: generating or translating.
    fn succeeds(&mut self, state: &State, left: usize) -> Result<bool, TooLarge> {
        let world = self.world;
        self.work += 10 + state.edges.len().pow(2);
        if self.work > MAX_WORK {
            return Err(TooLarge);
        }
        if (self.is_wanted)(state) {
            return Ok(true);
        }
        if world.is_lost(state) || !self.is_news(state, left) {
            return Ok(false);
        }
        if let Some(next) = world.next_level(state)
            && self.succeeds(&next, if state.level == 0 { self.translating_steps } else { left })?
        {
            return Ok(true);
        }
        let Some(left) = left.checked_sub(1) else { return Ok(false) };
        for step in world.steps(state) {
            if self.succeeds(&world.after(state, &step), left)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_news(&mut self, state: &State, left: usize) -> bool {
        let state = state.normalised();
        let is_news = self.seen.get(&state).is_none_or(|&before| before < left);
        if is_news {
            self.seen.insert(state, left);
        }
        is_news
    }
}

/// `paired` holds the terms that already stand for each other.
pub fn are_isomorphic(ours: &[Edge], theirs: &[Edge], paired: &[(Term, Term)]) -> bool {
    let Some((edge, rest)) = ours.split_first() else { return theirs.is_empty() };
    let can_be_image = |(position, image): (usize, &Edge)| {
        let mut paired = paired.to_vec();
        paired.extend(edge.terms.iter().copied().zip(image.terms.iter().copied()));
        let is_consistent = |&(a, b): &(Term, Term)| {
            (a == b || a.as_node().and(b.as_node()).is_some())
                && paired.iter().all(|&(c, d)| (a == c) == (b == d))
        };
        edge.label == image.label
            && !theirs[..position].contains(image)
            && paired.iter().all(is_consistent)
            && are_isomorphic(
                rest,
                &[&theirs[..position], &theirs[position + 1..]].concat(),
                &paired,
            )
    };
    ours.len() == theirs.len() && theirs.iter().enumerate().any(can_be_image)
}
