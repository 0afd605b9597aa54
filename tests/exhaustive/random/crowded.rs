//! Grammars with one input, whose runs all end and whose steps often get in each other's way.

use fastrand::Rng;
use itertools::Itertools;
use ruleprobe::grammar::Purpose;

use super::goal::{CLAUSE_FORMS, clause};
use super::{Dice, Language};
use crate::case::{Case, grammar_of};
use crate::reference::Limits;

/// A rule makes only labels that come after the first that it takes.
const LABELS: [&str; 6] = ["A", "B", "C", "D", "E", "F"];

/// `Link` is never made, but actions remove and move it.
const PREDICATES: &str = "
label A(x), B(x), C(x), D(x), E(x), F(x), Link(x, owns y),
      Either(x), Lone(x), Twice(x), Above(x)
predicate Either(x) { keep B(x) }
predicate Either(x) { keep D(x) }
predicate Lone(x) { keep C(x) unless B(x) }
predicate Twice(x) { keep C(x), C(x) }
predicate Above(x) { keep Either(x) unless Lone(x) }
predicate Above(x) { keep Link(x, y), Above(y) }
";
const CALLS: [&str; 5] = ["Either", "Either", "Lone", "Twice", "Above"];

pub fn crowded_case(seed: u64) -> Case {
    case_in(Language::Core, seed)
}

/// With actions, predicates, NACs that overlap the match, and checks.
pub fn rich_crowded_case(seed: u64) -> Case {
    case_in(Language::Whole, seed)
}

fn case_in(language: Language, seed: u64) -> Case {
    let rng = &mut Rng::with_seed(seed);
    let mut text =
        format!("start {{ {} }}\n", edges(rng, &[3, 4, 5, 6], &LABELS[..3], &["p", "q"]));
    let is_rich = language == Language::Whole;
    if is_rich {
        let links =
            ["Link(p, q)", "Link(p, q), Link(q, p)", "Link(p, q), Link(q, r), B(r)", "A(r)"];
        text += &format!("start {{ {} }}{PREDICATES}", rng.pick(&links));
    }
    for level in 0..rng.pick(&[1, 1, 2, 2, 3]) {
        let kind = rng.pick(&["", "", "", "ordered", "ordered", "partial", "ordered partial"]);
        let check =
            (is_rich && rng.percent(25)).then(|| format!("  eliminates {}\n", rng.pick(&LABELS)));
        let rules = (0..rng.pick(&[2, 3, 4, 5]))
            .map(|it| format!("  rule r{level}{it} {{ {} }}", rule(rng, is_rich)));
        text += &format!(
            "phase p{level} {kind} {{\n{}{}\n}}\n",
            check.unwrap_or_default(),
            rules.format("\n")
        );
    }
    let grammar = grammar_of(&text);
    let goal = |_| {
        let forms = (0..rng.pick(&[1, 2, 2, 3])).map(|_| rng.u32(..CLAUSE_FORMS)).collect_vec();
        forms.into_iter().map(|form| clause(rng, &grammar, form)).join(" and ")
    };
    // Fewer goals can be met where steps have more ways to fail.
    let mut goals = (0..if is_rich { 30 } else { 12 }).map(goal).collect_vec();
    goals.extend(grammar.rules.iter().map(|rule| match rule.purpose {
        Purpose::Check => rule.name.clone(),
        _ => format!("2 times {}", rule.name),
    }));
    Case::new(seed, &text, &goals, Limits { generate: 0, translate: 0 })
}

fn rule(rng: &mut Rng, is_rich: bool) -> String {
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
    if is_rich {
        text += &rich_parts(rng, text.contains("(y)"));
    }
    if rng.percent(85) {
        let terms = ["x", "x", "x", "x", "y"];
        text += &format!(" make {}", edges(rng, &[1, 1, 2], &LABELS[first + 1..], &terms));
    }
    text
}

fn rich_parts(rng: &mut Rng, mut binds_y: bool) -> String {
    let mut text = String::new();
    if rng.percent(25) {
        let kept = match rng.percent(25) {
            true => rng.pick(&["Link(x, y)", "Link(y, x)"]).to_owned(),
            false => edges(rng, &[1], &CALLS, &["x", "y"]),
        };
        binds_y |= kept.contains("(y") || kept.contains("y)");
        text += &format!(" keep {kept}");
    }
    if rng.percent(15) {
        text += &format!(" unless {}", edges(rng, &[1], &CALLS, &["x", "x", "_"]));
    }
    if rng.percent(15) {
        let labels = [&LABELS[..4], &CALLS[..1]].concat();
        text += &format!(" unless any {}", edges(rng, &[1, 2, 2], &labels, &["x", "_"]));
    }
    let actions = ["drop x", "delete x", "drop y", "delete y", "merge x into y", "merge y into x"];
    for _ in 0..rng.pick(if binds_y { &[0, 0, 1, 1, 1, 2] } else { &[0, 0, 0, 0, 0, 1] }) {
        text += &format!(" {}", rng.pick(if binds_y { &actions } else { &actions[..2] }));
    }
    text
}

fn edges(rng: &mut Rng, counts: &[usize], labels: &[&str], terms: &[&str]) -> String {
    (0..rng.pick(counts)).map(|_| format!("{}({})", rng.pick(labels), rng.pick(terms))).join(", ")
}
