//! Few tests for many goals, several for one, and tests that force their goals.

use std::time::Duration;

use itertools::Itertools;
use ruleprobe::criteria::{Criterion, Selection, goals_of};
use ruleprobe::grammar::Bounds;
use ruleprobe::language::parse_grammar;
use ruleprobe::runs::Outputs;
use ruleprobe::search::{Forced, Settings, Verdict};
use ruleprobe::suite::{Suite, Test};

use super::{patient, suite};

/// A list of statements of so many kinds, each with a rule of its own.
fn statements(kinds: usize) -> String {
    let writes =
        (0..kinds).map(|n| format!("rule write{n} {{ take List(a) make S{n}(a, b), List(b) }}"));
    let reads = (0..kinds).map(|n| format!("rule read{n} {{ take S{n}(_, _) }}"));
    let [writes, reads] = [writes.collect_vec(), reads.collect_vec()].map(|it| it.join("\n"));
    format!(
        "start {{ List(a) }} nonterminal List generate {{ rule stop {{ take List(_) }} {writes} }} phase p {{ {reads} }}"
    )
}

fn cover(grammar: &str, criterion: Criterion, settings: &Settings) -> Suite {
    let grammar = parse_grammar(grammar).unwrap();
    let goals = goals_of(&grammar, &[criterion], &Selection::default()).unwrap();
    let suite = Suite::generate(&grammar, goals, settings);
    assert!(suite.goals.iter().all(|(_, it)| matches!(it, Verdict::Covered { .. })));
    suite
}

#[test]
fn pairs_and_triples_take_few_tests_and_none_is_redundant() {
    let settings = Settings { bounds: Bounds { generate: Some(7), translate: None }, ..patient() };
    // The best designs with blocks of six have 12 and 15 blocks.
    for (kinds, criterion, size, most) in
        [(18, Criterion::Pairs, 2, 17), (12, Criterion::Triples, 3, 24)]
    {
        let suite = cover(&statements(kinds), criterion, &settings);
        assert!(suite.tests.len() <= most, "{} tests", suite.tests.len());
        let sets = |test: &Test| {
            test.run.iter().map(|it| it.rule.clone()).sorted().dedup().combinations(size)
        };
        let counts = suite.tests.iter().flat_map(sets).counts();
        assert_eq!(counts.len(), suite.goals.len());
        assert!(suite.tests.iter().all(|test| sets(test).any(|set| counts[&set] == 1)));
    }
}

#[test]
fn a_test_grows_only_to_the_size_that_is_set() {
    for (test_size, tests) in [(30, 2), (11, 4), (1, 40)] {
        let suite = cover(
            &statements(40),
            Criterion::Rules,
            &Settings { test_size: Some(test_size), ..patient() },
        );
        assert_eq!(suite.tests.len(), tests);
        assert!(suite.tests.iter().all(|test| test.size() <= test_size.max(2)));
    }
}

#[test]
fn several_tests_for_a_goal_are_not_isomorphic() {
    let settings = Settings { tests_per_goal: 5, ..patient() };
    let suite = suite(&statements(2), &["read0", "read0 and read1"], &settings);
    for (_, verdict) in &suite.goals {
        let Verdict::Covered { test, further, .. } = verdict else { panic!("{verdict:?}") };
        // The labels in order tell a list from every other.
        let labels =
            |&test: &usize| suite.tests[test].input.edges.iter().map(|it| it.label).collect_vec();
        assert_eq!(further.iter().chain([test]).map(labels).unique().count(), 5);
    }
}

#[test]
fn a_finite_language_gives_as_many_tests_as_it_has() {
    let grammar = "start { S } nonterminal S
        generate { rule one { take S where n in 1..3 make A(n) } } phase p { rule t { take A(_) } }";
    assert_eq!(suite(grammar, &["t"], &Settings { tests_per_goal: 9, ..patient() }).tests.len(), 3);
}

const RIVALS: &str = "
    start { Expr(root) }
    nonterminal Expr
    generate {
      rule number { take Expr(e) where n in 0..1 make Num(e, n) }
      rule name   { take Expr(e) make Var(e, v), Name(v) }
      rule spell  { take Name(v) make Spelled(v) }
      rule times  { take Expr(e) make Mul(e, l, r), Expr(l), Expr(r) }
    }
    nonterminal Name
    phase simplify {
      rule fold      { take Mul(e, l, r), Num(l, a), Num(r, b) make Num(e, a * b) }
      rule times_one { take Mul(e, l, r), Num(r, 1) make Same(e, l) }
      rule square    { take Mul(e, l, r), Num(l, a), Num(r, a) make Num(e, a * a) }
    }";

fn forced(suite: &Suite) -> Forced {
    let Verdict::Covered { forced, .. } = suite.goals[0].1 else { panic!("{:?}", suite.goals) };
    forced
}

#[test]
fn a_test_that_forces_its_goal_is_preferred_to_a_smaller_one() {
    let by_default = suite(RIVALS, &["times_one"], &patient());
    assert_eq!((forced(&by_default), by_default.tests[0].size()), (Forced::Yes, 4));
    assert!(matches!(by_default.tests[0].outputs, Outputs::One));

    let smallest = suite(RIVALS, &["times_one"], &Settings { smallest: true, ..patient() });
    assert_eq!((forced(&smallest), smallest.tests[0].size()), (Forced::No, 3));
    let other = smallest.tests[0].other_output().expect("folding gives another output");
    assert_eq!(other.edges[0].label.name(), "Num");
}

#[test]
fn a_goal_that_no_input_forces_is_covered_unless_that_is_required() {
    assert_eq!(forced(&suite(RIVALS, &["square"], &patient())), Forced::No);
    let settings = Settings { only_forced: true, timeout: Duration::from_secs(2), ..patient() };
    let suite = suite(RIVALS, &["times_one", "square"], &settings);
    assert_eq!((forced(&suite), suite.tests.len()), (Forced::Yes, 1));
    assert!(
        matches!(&suite.goals[1].1, Verdict::Unknown { reason } if reason.contains("forces it"))
    );
}

/// Each kind of box holds boxes of the next kind, in a ring of its own parity.
#[test]
fn many_nestings_are_covered_or_ruled_out_by_the_types() {
    const KINDS: usize = 12;
    let rule = |n| {
        format!("rule box{n} {{ take Hole(a, {n}) make Box(a, b), Hole(b, {}) }}", (n + 2) % KINDS)
    };
    let grammar = parse_grammar(&format!(
        "start {{ Hole(a, 0), Hole(b, 1) }} nonterminal Hole
         generate {{ helper rule stop {{ take Hole(_, _) }} {} }}",
        (0..KINDS).map(rule).join("\n")
    ))
    .unwrap();
    let goals = goals_of(&grammar, &[Criterion::Nesting], &Selection::default()).unwrap();
    let suite = Suite::generate(&grammar, goals, &patient());
    assert_eq!(suite.goals.len(), KINDS * KINDS);
    for (nth, (_, verdict)) in suite.goals.iter().enumerate() {
        match (nth / KINDS + nth % KINDS) % 2 {
            0 => assert!(matches!(verdict, Verdict::Covered { .. }), "{nth}: {verdict:?}"),
            _ => assert!(matches!(verdict, Verdict::Infeasible { .. }), "{nth}: {verdict:?}"),
        }
    }
}
