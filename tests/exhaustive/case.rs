//! A grammar with goals and bounds, and the loop that tries a property on many of them.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use itertools::Itertools;
use ruleprobe::grammar::{Bounds, Goal, Grammar};
use ruleprobe::language::{parse_goal, parse_grammar};
use ruleprobe::search::{Settings, Strategy};

use crate::random::{random_case, rich_case};
use crate::reference::Limits;

pub const STRATEGIES: [Strategy; 2] = [Strategy::Directed, Strategy::Breadth];

#[derive(Clone)]
pub struct Case {
    pub seed: u64,
    pub text: String,
    pub grammar: Grammar,
    pub goals: Vec<Goal>,
    pub limits: Limits,
}

impl Case {
    pub fn new(seed: u64, text: &str, goals: &[impl AsRef<str>], limits: Limits) -> Case {
        let grammar = grammar_of(text);
        let goals = goals.iter().map(|goal| parse_goal(goal.as_ref(), &grammar).unwrap()).collect();
        Case { seed, text: text.to_owned(), grammar, goals, limits }
    }

    pub fn settings(&self, strategy: Strategy, smallest: bool) -> Settings {
        let Limits { generate, translate } = self.limits;
        Settings {
            bounds: Bounds { generate: Some(generate), translate: Some(translate) },
            smallest,
            // Only a search that hangs comes near it.
            timeout: Duration::from_secs(60),
            seed: self.seed,
            strategy,
            max_run_steps: 12,
            ..Settings::default()
        }
    }
}

pub fn grammar_of(text: &str) -> Grammar {
    parse_grammar(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub fn for_each_case(default_seeds: Range<u64>, property: impl FnMut(&Case)) {
    for_each_case_of(random_case, default_seeds, property);
}

/// The same seeds in the core language and beyond it.
pub fn for_each_case_of_both(default_seeds: Range<u64>, mut property: impl FnMut(&Case)) {
    for_each_case(default_seeds.clone(), &mut property);
    for_each_case_of(rich_case, default_seeds, property);
}

/// Tries every seed even after a failure, since some cases show a fault more plainly than others.
pub fn for_each_case_of(
    draw: fn(u64) -> Case,
    default_seeds: Range<u64>,
    mut property: impl FnMut(&Case),
) {
    let mut failed = Vec::new();
    for seed in seeds_asked_for().unwrap_or(default_seeds) {
        let case = draw(seed);
        if catch_unwind(AssertUnwindSafe(|| property(&case))).is_err() {
            let goals = case.goals.iter().map(|goal| &goal.text).collect_vec();
            eprintln!("seed {seed}, {:?}, goals {goals:?}\n{}", case.limits, case.text);
            failed.push(seed);
        }
    }
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
}

fn seeds_asked_for() -> Option<Range<u64>> {
    let text = std::env::var("RULEPROBE_SEEDS").ok()?;
    let range = |(from, to): (&str, &str)| Some(from.parse().ok()?..to.parse().ok()?);
    Some(text.split_once("..").and_then(range).expect("RULEPROBE_SEEDS reads like 0..5000"))
}
