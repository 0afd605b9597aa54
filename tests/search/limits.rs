//! Searches that run out of something.

use std::time::Duration;

use ruleprobe::search::{Settings, Strategy, Verdict};
use ruleprobe::suite::Suite;

use super::{patient, suite};

const TREES: &str = "
    start { Expr(root) }
    nonterminal Expr
    generate {
      rule leaf { take Expr(e) make Leaf(e) }
      rule fork { take Expr(e) make Fork(e, l, r), Expr(l), Expr(r) }
    }";

const HOPELESS: &str = "99999999999 times fork";

#[test]
fn lack_of_time_keeps_what_was_found() {
    let settings = Settings { timeout: Duration::from_secs(2), ..patient() };
    let suite = suite(TREES, &[HOPELESS, "fork"], &settings);
    assert!(why_unknown(&suite).starts_with("the time ran out"));
    assert_eq!(suite.tests.len(), 1);
}

#[test]
fn lack_of_memory_keeps_what_was_found() {
    for strategy in [Strategy::Directed, Strategy::Breadth] {
        let settings = Settings { max_memory: Some(1), strategy, ..patient() };
        let suite = suite(TREES, &[HOPELESS, "fork"], &settings);
        assert!(why_unknown(&suite).contains("try a larger --max-memory"));
        assert_eq!(suite.tests.len(), 1);
    }
}

#[test]
fn an_unknown_goal_says_how_far_the_search_came() {
    let grammar = format!(
        "{TREES} phase hash {{ rule begin {{ unless Hash(_) make Hash(1) }} }}
         phase mix {{ rule mix {{ take Hash(h), Leaf(_) make Hash((h * h + 12345) % 999999937) }} }}
         phase check {{ rule rare {{ take Hash(77777777) }} }}"
    );
    let settings = Settings { timeout: Duration::from_secs(2), ..patient() };
    let reason = why_unknown(&suite(&grammar, &["rare"], &settings)).to_owned();
    assert!(reason.contains("the nearest match of rare lacked Hash(77777777)"), "{reason}");
}

fn why_unknown(suite: &Suite) -> &str {
    let Verdict::Unknown { reason } = &suite.goals[0].1 else { panic!("{:?}", suite.goals) };
    reason
}

#[test]
fn watching_a_phase_with_no_end_does_not_take_the_time_of_other_goals() {
    let grammar = "
        start { S } nonterminal S
        generate { rule begin { take S make A, B } }
        phase grow { rule more { keep A, B make A, B unless A, B, A, Stop } rule late { take Stop } }";
    let suite = suite(grammar, &["more", "2 times more", "more blocked 1", "late"], &patient());
    let words: Vec<_> = suite.goals.iter().map(|(_, verdict)| verdict.word()).collect();
    assert_eq!(words, ["covered", "covered", "infeasible", "infeasible"]);
}
