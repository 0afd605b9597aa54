//! `generate`: which goals it has, what it writes, and how it exits.

use serde_json::{Value, json};

use crate::support::{Outcome, Sandbox, rules_of, sorted_lines};

fn goals_of(manifest: &Value) -> Vec<&str> {
    manifest["goals"].as_array().unwrap().iter().map(|it| it["goal"].as_str().unwrap()).collect()
}

#[test]
fn the_default_goals_are_the_translating_rules() {
    let sandbox = Sandbox::new();
    sandbox.run("generate sums.rules -o out").exits(0).prints("3 goals, 3 covered; ");
    assert_eq!(goals_of(&sandbox.manifest("out")), ["fold", "add_zero", "drop_zero"]);
}

#[test]
fn with_no_phase_they_are_the_generating_rules() {
    let sandbox = Sandbox::new().with("g.rules", "generate { rule a { make A } }");
    sandbox.run("generate g.rules -o out").exits(0);
    assert_eq!(goals_of(&sandbox.manifest("out")), ["a"]);
}

#[test]
fn goals_keep_their_order_and_spelling() {
    let sandbox = Sandbox::new();
    let goals = "--goal 'sum  and fold' --goal add_zero --cover rules";
    sandbox.run(&format!("generate sums.rules {goals} -o out")).exits(0);
    let expected = ["sum  and fold", "add_zero", "fold", "drop_zero"];
    assert_eq!(goals_of(&sandbox.manifest("out")), expected);
}

#[test]
fn infeasible_settles_a_criterion_but_not_a_given_goal() {
    let sandbox = Sandbox::new().with("more.rules", "phase p { rule dead { take Expr(e) } }");
    sandbox.run("generate sums.rules more.rules -o out").exits(0).prints("1 infeasible");
    sandbox.run("generate sums.rules more.rules --goal dead -o out").exits(1);
    sandbox.run("generate sums.rules --max-generate 1 -o out").exits(1).prints("3 none-in-bounds");
}

#[test]
fn the_manifest_has_its_documented_shape() {
    // Only one test exists.
    let grammar = r#"start { S(root), K } generate { rule g { take S(e) make A(e, f, "x") } }
        phase p { rule t { take A(e, _, x) keep K make B(e, 1 + 1) } }"#;
    let sandbox = Sandbox::new().with("g.rules", grammar);
    sandbox.run("generate g.rules -o out").exits(0);
    let made = r#"A(root, n1, "x")"#;
    let expected = json!({
        "format": 1,
        "made_with": { "grammar": sandbox.manifest("out")["made_with"]["grammar"].as_str().unwrap() },
        "goals": [{ "goal": "t", "verdict": "covered", "test": "t001", "forced": "yes" }],
        "tests": [{
            "name": "t001",
            "input": ["K", made],
            "derivation": [{ "rule": "g", "take": ["S(root)"], "make": [made] }],
            "run": [{ "rule": "t", "take": [made], "keep": ["K"], "make": ["B(root, 2)"] }],
            "output": ["K", "B(root, 2)"],
            "outputs": "one",
        }],
        "files": ["t001.gxl", "t001.ps"],
    });
    assert_eq!(sandbox.manifest("out"), expected);
}

#[test]
fn a_run_with_no_end_stops_at_its_goal_and_has_no_output() {
    let sandbox = Sandbox::new().with("g.rules", "phase p { rule spin { make A } }");
    sandbox.run("generate g.rules --goal '2 times spin' --max-steps 50 -o out").exits(0);
    let test = &sandbox.manifest("out")["tests"][0];
    assert_eq!(rules_of(&test["run"]), "spin spin");
    assert_eq!(test.get("output"), Some(&Value::Null));
}

#[test]
fn the_gxl_file_holds_the_input() {
    let sandbox = Sandbox::new();
    sandbox.run("generate sums.rules --goal add_zero -o out").exits(0);
    sandbox.run("convert out/t001.gxl -o input.edges").exits(0);
    let input = sandbox.manifest("out")["tests"][0]["input"].take();
    let input = serde_json::from_value::<Vec<String>>(input).unwrap().join("\n");
    assert_eq!(sorted_lines(&sandbox.read("input.edges")), sorted_lines(&input));
}

#[test]
fn emit_chooses_the_files() {
    let sandbox = Sandbox::new().with("syntax.rules", "syntax unused { }");
    for (emit, files) in [
        ("", "suite.json t001.gxl t001.ps"),
        ("--emit svg", "suite.json t001.svg"),
        ("--emit ps,gxl,ps --emit svg", "suite.json t001.gxl t001.ps t001.svg"),
        ("--emit text", "suite.json"),
    ] {
        sandbox
            .run(&format!("generate sums.rules syntax.rules --goal fold {emit} -o out"))
            .exits(0);
        assert_eq!(sandbox.names("out").join(" "), files);
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let sandbox = Sandbox::new().with_examples();
    let [one, four] = ["1", "4"].map(|threads| {
        let command =
            format!("generate grammars/arithmetic/arithmetic.rules --seed 7 -o {threads}");
        Outcome::of(sandbox.command(&command).env("RAYON_NUM_THREADS", threads)).exits(0);
        sandbox.files(threads)
    });
    assert_eq!(one, four);
}
