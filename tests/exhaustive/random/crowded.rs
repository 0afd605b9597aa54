//! Grammars with one input, whose runs all end and whose steps often get in each other's way.

use fastrand::Rng;
use itertools::Itertools;

use super::Dice;
use super::goal::{CLAUSE_FORMS, clause};
use crate::case::{Case, grammar_of};
use crate::reference::Limits;

/// A rule makes only labels that come after the first that it takes.
const LABELS: [&str; 6] = ["A", "B", "C", "D", "E", "F"];

pub fn crowded_case(seed: u64) -> Case {
    let rng = &mut Rng::with_seed(seed);
    let mut text =
        format!("start {{ {} }}\n", edges(rng, &[3, 4, 5, 6], &LABELS[..3], &["p", "q"]));
    for level in 0..rng.pick(&[1, 1, 2, 2, 3]) {
        let kind = rng.pick(&["", "", "", "ordered", "ordered", "partial", "ordered partial"]);
        let rules = (0..rng.pick(&[2, 3, 4, 5]))
            .map(|it| format!("  rule r{level}{it} {{ {} }}", rule(rng)));
        text += &format!("phase p{level} {kind} {{\n{}\n}}\n", rules.format("\n"));
    }
    let grammar = grammar_of(&text);
    let goal = |_| {
        let forms = (0..rng.pick(&[1, 2, 2, 3])).map(|_| rng.u32(..CLAUSE_FORMS)).collect_vec();
        forms.into_iter().map(|form| clause(rng, &grammar, form)).join(" and ")
    };
    let mut goals = (0..12).map(goal).collect_vec();
    goals.extend(grammar.rules.iter().map(|rule| format!("2 times {}", rule.name)));
    Case::new(seed, &text, &goals, Limits { generate: 0, translate: 0 })
}

fn rule(rng: &mut Rng) -> String {
    let first = rng.pick(&[0, 0, 1, 1, 2, 2, 3, 4]);
    let mut text = format!("take {}(x)", LABELS[first]);
    for (word, chance) in [("take", 20), ("keep", 30)] {
        if rng.percent(chance) {
            text += &format!(" {word} {}", edges(rng, &[1], &LABELS[..5], &["x", "y"]));
        }
    }
    for _ in 0..rng.pick(&[0, 0, 1, 1, 2]) {
        text += &format!(" unless {}", edges(rng, &[1, 1, 1, 2], &LABELS, &["x", "x", "_"]));
    }
    if rng.percent(85) {
        let terms = ["x", "x", "x", "x", "y"];
        text += &format!(" make {}", edges(rng, &[1, 1, 2], &LABELS[first + 1..], &terms));
    }
    text
}

fn edges(rng: &mut Rng, counts: &[usize], labels: &[&str], terms: &[&str]) -> String {
    (0..rng.pick(counts)).map(|_| format!("{}({})", rng.pick(labels), rng.pick(terms))).join(", ")
}
