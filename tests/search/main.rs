//! What the default search reaches and proves. No test here depends on how long that takes.

mod limits;
mod packing;
mod proofs;
mod reach;
mod rewritten;

use std::time::Duration;

use ruleprobe::language::{parse_goal, parse_grammar};
use ruleprobe::search::{Settings, Verdict};
use ruleprobe::suite::Suite;

fn patient() -> Settings {
    Settings { timeout: Duration::from_secs(300), ..Settings::default() }
}

fn suite(grammar: &str, goals: &[&str], settings: &Settings) -> Suite {
    let grammar = parse_grammar(grammar).unwrap();
    let goals = goals.iter().map(|goal| parse_goal(goal, &grammar).unwrap()).collect();
    Suite::generate(&grammar, goals, settings)
}

#[track_caller]
fn assert_infeasible(grammar: &str, goal: &str, because: &str) {
    match &suite(grammar, &[goal], &patient()).goals[0].1 {
        Verdict::Infeasible { reason } => assert!(reason.contains(because), "{goal}: {reason}"),
        other => panic!("{goal} is {other:?}"),
    }
}
