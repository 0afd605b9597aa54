//! Goal clauses, verdicts and bounds.

use serde_json::Value;

use crate::support::Sandbox;

/// The entry of `suite.json` for one goal over `sums.rules`.
#[track_caller]
fn entry(goal: &str, flags: &str, status: i32) -> Value {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate sums.rules --goal '{goal}' {flags} -o out")).exits(status);
    sandbox.manifest("out")["goals"][0].take()
}

#[test]
fn every_clause_gets_a_test_of_the_least_size() {
    let sandbox = Sandbox::new();
    for (goal, size) in [
        ("fold", 3),
        ("fold and add_zero", 5),
        ("3 times fold", 7),
        ("sum feeds fold", 3),
        ("fold feeds fold feeds add_zero", 7),
        ("sum reaches variable", 3),
        ("fold blocked 1", 4),
        ("fold disables drop_zero", 3),
        ("not fold", 1),
        ("sum and not variable and not fold and not drop_zero", 4),
    ] {
        for strategy in ["directed", "breadth"] {
            let flags = format!("--goal '{goal}' --strategy {strategy} --smallest -o out");
            let generated = sandbox.run(&format!("generate sums.rules {flags}"));
            generated.exits(0).prints(&format!("{goal}  t001, size {size}"));
            assert_eq!(
                sandbox.manifest("out")["tests"][0]["derivation"].as_array().unwrap().len(),
                size
            );
            assert_eq!(sandbox.manifest("out")["goals"][0]["smallest"], true);
        }
    }
}

#[test]
fn infeasible_comes_with_a_reason_in_the_grammars_names() {
    for flags in ["", "--max-generate 3"] {
        let entry = entry("add_zero feeds fold", flags, 1);
        assert_eq!(entry["verdict"], "infeasible");
        assert!(entry["reason"].as_str().unwrap().contains("add_zero"));
    }
}

#[test]
fn bounds_are_exact() {
    let verdict = |flags, status| entry("2 times fold", flags, status)["verdict"].take();
    assert_eq!(verdict("--max-generate 5 --max-translate 2", 0), "covered");
    assert_eq!(verdict("--max-generate 4", 1), "none-in-bounds");
    assert_eq!(verdict("--max-generate 5 --max-translate 1", 1), "none-in-bounds");
}

#[test]
fn a_goal_is_unknown_when_the_time_runs_out() {
    assert_eq!(entry("fold", "--timeout 0", 1)["verdict"], "unknown");
    // Reachable, but only after 10^15 steps.
    let grammar = "start { N(0) }
        phase p { rule up { take N(n) make N(n + 1) } rule far { take N(1000000000000000) } }";
    let sandbox = Sandbox::new().with("g.rules", grammar);
    sandbox.run("generate g.rules --goal far --timeout 0.3 -o out").exits(1).prints("1 unknown");
}

#[test]
fn ordered_and_exhaustive_phases_decide_what_can_fire() {
    for (kind, goal, verdict) in [
        ("", "second", "covered"),
        ("ordered", "second", "infeasible"),
        ("", "later", "infeasible"),
        ("partial", "later", "covered"),
    ] {
        let grammar = format!(
            "start {{ A }} phase p {kind} {{ rule first {{ take A }} rule second {{ take A }} }}
             phase q {{ rule later {{ take A }} }}"
        );
        let sandbox = Sandbox::new().with("g.rules", grammar);
        sandbox.run(&format!("generate g.rules --goal {goal} -o out")).prints(verdict);
    }
}

#[test]
fn all_bad_goals_are_reported_before_anything_is_written() {
    let sandbox = Sandbox::new();
    let goals = "--goal flod --goal 'fold blocked 2' --goal '0 times fold' --goal 'fold fedes sum'";
    sandbox
        .run(&format!("generate sums.rules {goals} --goal '' -o out"))
        .refuses("did you mean `fold`?")
        .notes("`fold` has no `unless` number 2")
        .notes("must be 1 or more")
        .notes("did you mean `feeds`?")
        .notes("expected the name of a rule");
    assert!(!sandbox.path("out").exists());
}
