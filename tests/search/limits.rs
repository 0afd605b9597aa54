//! Searches that run out of something.

use std::time::Duration;

use ruleprobe::search::{Settings, Strategy, Verdict};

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
    assert!(matches!(suite.goals[0].1, Verdict::Unknown { .. }));
    assert_eq!((suite.tests.len(), suite.is_out_of_memory), (1, false));
}

#[test]
fn lack_of_memory_keeps_what_was_found() {
    for strategy in [Strategy::Directed, Strategy::Breadth] {
        let settings = Settings { max_memory: Some(1), strategy, ..patient() };
        let suite = suite(TREES, &[HOPELESS, "fork"], &settings);
        assert!(matches!(suite.goals[0].1, Verdict::Unknown { .. }));
        assert_eq!((suite.tests.len(), suite.is_out_of_memory), (1, true));
    }
}
