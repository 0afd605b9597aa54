//! What all the runs of one input do, on inputs whose runs are far too many to list.

use itertools::Itertools;
use ruleprobe::budget::Budget;
use ruleprobe::grammar::GoalSet;
use ruleprobe::language::{parse_goal, parse_grammar};
use ruleprobe::rewrite::Rulebook;
use ruleprobe::runs::Meeting::{Always, AtLeastOnce, Sometimes, Undecided};
use ruleprobe::runs::{Input, Meeting, Outputs, Questions};

const WORK: u64 = 2_000_000;

/// Each `#` in the edges stands for a number below `count`. Returns the outputs and the work.
#[track_caller]
fn check(
    (edges, count): (&str, usize),
    rules: &str,
    expected: &[(&str, Option<Meeting>)],
) -> (Outputs, u64) {
    let edges = (0..count).map(|number| edges.replace('#', &number.to_string())).join(", ");
    let grammar = parse_grammar(&format!("start {{ {edges} }} {rules}")).unwrap();
    let goals = expected.iter().map(|(goal, _)| parse_goal(goal, &grammar).unwrap()).collect_vec();
    let (book, goals) = (Rulebook::new(&grammar), GoalSet::new(&goals));
    let mut budget = Budget::unlimited().with_work(WORK);
    let answers =
        Questions::new(&book, &goals).ask(Input::Graph(&grammar.starts[0].graph), &mut budget);
    let answer = |goal| answers.goals.iter().find(|it| it.0 == goal).map(|it| it.1);
    let found = expected.iter().enumerate().map(|(number, &(goal, _))| (goal, answer(number)));
    assert_eq!(found.collect_vec(), expected);
    (answers.outputs, WORK - budget.left())
}

#[test]
fn independent_steps_are_not_interleaved() {
    let rules = "phase p { rule a { take A(x) make B(x, y) } rule b { take B(x, y) make C(y) } }";
    let goals = [("200 times b", Some(Always)), ("201 times b", None), ("a feeds b", Some(Always))];
    assert!(matches!(check(("A(n#)", 200), rules, &goals), (Outputs::One, ..50_000)));
}

#[test]
fn independent_choices_stay_apart_through_a_later_phase() {
    let rules = "
        phase choose { rule left { take A(x) make L(x) } rule right { take A(x) make R(x) } }
        phase use { rule l { take L(x) make Out(x, 0) } rule r { take R(x) make Out(x, 1) } }";
    let goals = [
        ("left feeds l", Some(Sometimes)),
        ("left feeds r", None),
        ("20 times l and 20 times right", Some(Sometimes)),
        ("21 times l and 20 times right", None),
        ("left and not l", None),
        ("not left and not r", None),
        ("left disables right", Some(Sometimes)),
    ];
    assert!(matches!(check(("A(n#)", 40), rules, &goals), (Outputs::Several(_), ..200_000)));
}

#[test]
fn diamonds_merge_even_if_one_step_waits_for_all_of_them() {
    for kind in ["", "ordered"] {
        let rules = format!(
            "start {{ Open }} phase p {kind} {{
               rule join {{ take Half(x, _) make B(x) }}
               rule split {{ take A(x) where side in 0..1 make Half(x, side) }}
               rule close {{ take Open unless A(_) unless Half(_, _) }}
             }}"
        );
        let goals = [("close", Some(Always)), ("60 times join", Some(Always))];
        assert!(
            matches!(check(("A(n#)", 60), &rules, &goals), (Outputs::One, ..1_000_000)),
            "{kind}"
        );
    }
}

#[test]
fn outputs_that_differ_only_in_their_new_nodes_are_one() {
    let rules = "phase p { rule a { take A(x) make B(x, y) } rule b { take A(x) make B(x, y) } }";
    assert!(matches!(check(("A(n#)", 40), rules, &[("a", Some(Sometimes))]).0, Outputs::One));
}

#[test]
fn choices_that_look_the_same_one_by_one_can_differ_together() {
    let rules = "
        start { Pair(p, q), Pair(q, p), First(p), First(q), Second(p), Second(q), A, B }
        phase p {
          rule a { take A keep First(x) make Red(x) }
          rule b { take B keep Second(x) make Blue(x) }
        }";
    assert!(matches!(check(("Other", 1), rules, &[]).0, Outputs::Several(_)));
}

#[test]
fn a_partial_phase_ends_early_in_some_runs_but_in_no_complete_one() {
    let rules =
        "phase p partial { rule a { take A(x) make B(x) } } phase q { rule left { take A(x) } }";
    let goals =
        [("100 times a", Some(Always)), ("left", Some(Sometimes)), ("not a and not left", None)];
    assert!(matches!(check(("A(n#)", 100), rules, &goals).0, Outputs::One));
}

#[test]
fn a_blocked_match_is_seen_in_the_one_order_that_shows_it() {
    let rules = "phase p {
        rule a { take A(x) make Guard(x) }
        rule b { take B(x) }
        rule c { take C(x) keep B(x) unless Guard(x) }
    }";
    let goals = [
        ("c blocked 1", Some(Sometimes)),
        ("a disables c", Some(Sometimes)),
        ("c disables a", None),
    ];
    check(("A(n#), B(n#), C(n#)", 50), rules, &goals);
}

#[test]
fn an_endless_phase_is_given_up_early_and_keeps_what_came_before() {
    for endless in ["take B(x) make B(x)", "take B(x) make B(y)", "keep B(x) make C(x)"] {
        let rules = format!(
            "phase p {{ rule a {{ take A(x) make B(x) }} rule dead {{ take Z }} }}
             phase q {{ rule spin {{ {endless} }} }} phase r {{ rule late {{ take B(x) }} }}"
        );
        let goals = [
            ("a", Some(Always)),
            ("dead", None),
            ("spin", Some(AtLeastOnce)),
            ("late", Some(Undecided)),
        ];
        assert!(matches!(check(("A(n#)", 3), &rules, &goals), (Outputs::Undecided, ..1_000_000)));
    }
}

#[test]
fn single_runs_stand_in_where_the_orders_are_too_many() {
    let rules = "start { End(e) } phase p {
        rule a { take A(x), End(e) make Left(e, x, f), End(f) }
        rule b { take A(x), End(e) make Right(e, x, f), End(f) }
    }";
    let goals = [("a", Some(Sometimes)), ("not b", Some(Sometimes)), ("a and b", Some(Undecided))];
    assert!(matches!(check(("A(n#)", 50), rules, &goals).0, Outputs::Several(_)));
}

#[test]
fn actions_on_different_subtrees_are_not_interleaved() {
    let rules = "
        label If(s, owns body), Neg(e, owns a), Plus(e, owns a), Int(e)
        phase p {
          rule prune { take If(_, body) drop body }
          rule skip { take Plus(e, a) merge a into e }
        }
        phase q { rule left { take Int(_) } }";
    let goals = [
        ("40 times prune", Some(Always)),
        ("40 times skip", Some(Sometimes)),
        ("prune disables skip", Some(Sometimes)),
        ("skip disables prune", None),
        ("left", None),
    ];
    let edges = "If(s#, e#), Neg(e#, a#), Plus(a#, b#), Int(b#)";
    assert!(matches!(check((edges, 40), rules, &goals), (Outputs::One, ..200_000)));
}

#[test]
fn a_predicate_chooses_what_only_one_order_allows() {
    let rules = "
        predicate Free(x, y) { keep Link(x, y), Open(y) unless Lock(y) }
        phase p {
          rule unlock { take Lock(y) }
          rule close { take Open(y) }
          rule enter { take A(x) keep Free(x, y) make In(y) }
        }";
    let goals = [
        ("40 times enter", Some(Sometimes)),
        ("41 times enter", None),
        ("enter and not unlock", None),
        ("close disables enter", Some(Sometimes)),
        ("unlock disables enter", None),
    ];
    let edges = "A(x#), Link(x#, y#), Open(y#), Lock(y#)";
    assert!(matches!(check((edges, 40), rules, &goals), (Outputs::Several(_), ..500_000)));
}

#[test]
fn a_predicate_of_an_outranked_rule_is_asked_in_each_order() {
    let rules = "
        predicate Ahead(x) { keep Done(x), Next(x, y), Todo(y) }
        phase p ordered {
          rule go { take Todo(x) make Done(x) }
          rule left { take Left(x) keep Ahead(x) }
          rule right { take Right(x) keep Ahead(x) }
        }";
    let goals = [
        ("go disables left", Some(Sometimes)),
        ("go disables right", Some(Sometimes)),
        ("go disables left and go disables right", None),
    ];
    check(("Todo(p), Todo(q), Next(p, q), Next(q, p), Left(p), Right(q)", 1), rules, &goals);
}
