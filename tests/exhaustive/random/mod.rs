//! Small random grammars and goals, as text.

mod crowded;
mod extras;
mod goal;
mod grammar;
mod limits;
mod rule;
mod vocabulary;
mod walk;

use std::sync::OnceLock;

use fastrand::Rng;
use ruleprobe::grammar::{Goal, Grammar};

use crate::case::{Case, grammar_of};
use crate::reference::{Limits, smallest_test};

pub use crowded::{crowded_case, rich_crowded_case};
pub use walk::random_walk;

const DRAWS_FOR_A_GRAMMAR: usize = 4;

/// How much of the rule language a grammar uses.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    Core,
    Whole,
}

pub fn random_case(seed: u64) -> Case {
    case_in(Language::Core, seed)
}

/// With actions, predicates and all else that the core lacks.
pub fn rich_case(seed: u64) -> Case {
    case_in(Language::Whole, seed)
}

/// Drawing a case takes many searches, and most properties begin with the same seeds.
fn case_in(language: Language, seed: u64) -> Case {
    static DRAWN: [[OnceLock<Case>; 50]; 2] = [const { [const { OnceLock::new() }; 50] }; 2];
    match DRAWN[language as usize].get(seed as usize) {
        Some(cell) => cell.get_or_init(|| drawn(language, seed)).clone(),
        None => drawn(language, seed),
    }
}

fn drawn(language: Language, seed: u64) -> Case {
    let rng = &mut Rng::with_seed(seed);
    let draw = |_| {
        let text = grammar::random_grammar(rng, language);
        let grammar = grammar_of(&text);
        let limits = limits::random_limits(rng, &grammar);
        (text, grammar, limits)
    };
    let draws = (0..DRAWS_FOR_A_GRAMMAR).map(draw);
    let (text, grammar, limits) =
        draws.max_by_key(|(_, it, limits)| liveliness(it, *limits)).unwrap();
    Case::new(seed, &text, &goal::random_goals(rng, &grammar, limits), limits)
}

/// High where many rules can fire, and need some generating to do so.
fn liveliness(grammar: &Grammar, limits: Limits) -> usize {
    firing_sizes(grammar, limits).into_iter().flatten().map(|size| size.min(2)).sum()
}

/// By rule: the size of its smallest test.
fn firing_sizes(grammar: &Grammar, limits: Limits) -> Vec<Option<usize>> {
    let size = |rule| {
        smallest_test(
            grammar,
            &Goal::of(grammar, vec![ruleprobe::grammar::Clause::about(grammar, rule)]),
            limits,
        )
        .ok()
        .flatten()
    };
    (0..grammar.rules.len()).map(size).collect()
}

trait Dice {
    fn percent(&mut self, chance: u32) -> bool;
    fn pick<T: Clone>(&mut self, items: &[T]) -> T;
}

impl Dice for Rng {
    fn percent(&mut self, chance: u32) -> bool {
        self.u32(..100) < chance
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        // Drawn as a `u32`, so that a seed means the same on every platform.
        items[self.u32(..items.len() as u32) as usize].clone()
    }
}
