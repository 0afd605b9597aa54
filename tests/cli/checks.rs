//! What must not happen: dead rules, labels that a phase eliminates, and phases with no end.

use serde_json::{Value, json};

use crate::support::Sandbox;

const LOWERING: &str = "start { S } nonterminal S
    generate { rule a { take S make A(0) } rule b { take S make A(1) } rule c { take S make C } }
    phase p {
      eliminates A
      rule lower { take A(0) make Done }
      dead rule crash { take C }
      dead rule never { take A(2) }
    }";

const ENDLESS: &str =
    "start { A } phase p { rule to { take A make B } rule fro { take B make A } }";

fn with_inputs() -> Sandbox {
    let sandbox = Sandbox::of(LOWERING).with("good.edges", "A(0)");
    sandbox.with("left.edges", "A(1)").with("left2.edges", "A(1)").with("crash.edges", "C")
}

#[test]
fn generate_fails_with_a_counterexample() {
    let sandbox = Sandbox::of(LOWERING);
    for (goal, input) in [("crash", "C"), ("p leaves A", "A(1)")] {
        sandbox
            .run(&format!("generate g.rules --goal '{goal}' -o out"))
            .exits(1)
            .prints(&format!("`{goal}` must not happen, but does on t001: {input}\n"));
    }
    sandbox.run("generate g.rules -o out").exits(1).prints("1 covered, 2 failed, 1 infeasible");
    sandbox.run("generate g.rules --goal never -o out").exits(0);
    sandbox.run("generate g.rules --forbid C --forbid 'A(1)' -o out").exits(0);
}

#[test]
fn coverage_counts_no_hole_for_what_must_not_happen() {
    let sandbox = with_inputs();
    for flags in ["", "--fail-under 100", "--goal crash --cover rules,leftovers", "--fill out"] {
        sandbox
            .run(&format!("coverage g.rules --input good.edges {flags}"))
            .exits(0)
            .prints("4 goals, 1 must, 1 holding, 2 open\ncovered: 1 of 1 (100.0%");
    }
    assert!(!sandbox.path("out").exists());
}

#[test]
fn coverage_fails_and_names_each_counterexample() {
    let sandbox = with_inputs();
    let command = "coverage g.rules --input good.edges left.edges left2.edges crash.edges";
    sandbox
        .run(&format!("{command} --fail-under 0"))
        .exits(1)
        .prints("`crash` must not happen, but does: 1 input\n  crash.edges\n")
        .prints("`p leaves A` must not happen, but does: 2 inputs\n  left.edges\n  left2.edges\n");
    let measured = sandbox.run(&format!("{command} --json")).exits(1).stdout;
    let measured: Value = serde_json::from_str(&measured).unwrap();
    let each = |list: &str, field: &str| -> Value {
        measured[list].as_array().unwrap().iter().map(|it| it[field].clone()).collect()
    };
    assert_eq!(each("goals", "standing"), json!(["must", "failed", "holds", "failed"]));
    assert_eq!(each("inputs", "redundant"), json!([false, false, false, false]));
    assert_eq!(measured["summary"]["failed"], 2);
}

#[test]
fn a_phase_with_no_end_is_reported_with_the_rules_that_repeat() {
    let (sandbox, repeating) = (Sandbox::of(ENDLESS), "`to` and `fro` repeat");
    sandbox.run("check g.rules").exits(0).notes(repeating).notes("the input is A");
    sandbox.run("generate g.rules -o out --html page.html").prints(repeating);
    assert_eq!(sandbox.manifest("out")["tests"][0]["no_end"]["repeating"], json!(["to", "fro"]));
    assert!(sandbox.read("page.html").contains(repeating));
}

#[test]
fn a_dead_generating_rule_is_checked_beside_the_translating_ones() {
    let grammar = "start { S } nonterminal S
        generate { rule a { take S make A(1) } dead rule d { keep A(1) unless A(2) make A(2) } }
        phase p { rule r { take A(_) } }";
    Sandbox::of(grammar).run("generate g.rules -o out").exits(1).prints("1 covered, 1 failed");
}
