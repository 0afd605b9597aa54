//! `coverage`.

use serde_json::{Value, json};

use crate::support::{Outcome, Sandbox};

const COVERAGE: &str = "coverage sums.rules --input in";
/// `fold` must fire.
const FOLD: &str = "Result(e) Add(e, l, r) Num(l, 1) Num(r, 2)";
/// `fold` or `drop_zero` fires.
const EITHER: &str = "Result(e) Add(e, l, r) Num(l, 0) Num(r, 2)";
const ADD_ZERO: &str = r#"Result(e) Add(e, l, r) Var(l, "x") Num(r, 0)"#;

fn with_inputs(inputs: &[(&str, &str)]) -> Sandbox {
    inputs.iter().fold(Sandbox::new(), |it, (name, text)| it.with(&format!("in/{name}"), text))
}

fn two_sums() -> Sandbox {
    with_inputs(&[("a.edges", FOLD), ("b.edges", EITHER)])
}

fn parsed(outcome: Outcome) -> Value {
    serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{}", outcome.stderr))
}

fn column<'a>(list: &'a Value, field: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|entry| &entry[field]).collect()
}

#[test]
fn the_table_has_a_line_for_each_goal() {
    let table = "            goal        must   may undecided
must        fold           1     1         -  in/a.edges
none        add_zero       -     -         -
may         drop_zero      -     1         -  in/b.edges

2 inputs, 3 goals, 1 must, 1 may, 1 none
covered: 2 of 3 (66.6%; 33.3% by must alone)
";
    assert_eq!(two_sums().run(COVERAGE).exits(1).stdout, table);
}

#[test]
fn json_names_every_input_of_a_goal() {
    let result = parsed(two_sums().run(&format!("{COVERAGE} --json")).exits(1));
    let fold = json!({
        "goal": "fold", "standing": "must",
        "must": ["in/a.edges"], "may": ["in/b.edges"], "must_undecided": [], "undecided": [],
    });
    assert_eq!(result["goals"][0], fold);
    let input = json!({ "name": "in/b.edges", "edges": 4, "redundant": false, "outputs": "one" });
    assert_eq!(result["inputs"][1], input);
}

#[test]
fn the_status_follows_the_holes_or_the_threshold() {
    let sandbox = two_sums();
    for (flags, status) in [
        ("--exclude add_zero", 0),
        ("--exclude add_zero --forced", 1),
        ("--fail-under 66.6", 0),
        ("--fail-under 67%", 1),
        ("--fail-under 50 --forced", 1),
        ("--fail-under 101", 2),
        ("--goal 'add_zero feeds fold'", 1),
        ("--goal 'add_zero feeds fold' --goal fold --fail-under 100", 0),
    ] {
        sandbox.run(&format!("{COVERAGE} {flags}")).exits(status);
    }
}

#[test]
fn an_infeasible_goal_is_no_hole() {
    let sandbox = two_sums().with("g.rules", "phase p { rule dead { take Missing } }");
    let command = "coverage sums.rules g.rules --input in --exclude add_zero";
    sandbox.run(command).exits(0).prints("which is never made").prints("2 of 2 (100.0%");
}

#[test]
fn redundant_inputs_can_all_go_and_the_smaller_stay() {
    let large = format!("{FOLD} Num(other, 1)");
    let inputs = [("a.edges", &*large), ("b.edges", FOLD), ("c.edges", FOLD), ("d.edges", EITHER)];
    with_inputs(&inputs).run(COVERAGE).prints("together: 2 inputs\n  in/a.edges\n  in/c.edges\n");
}

#[test]
fn inputs_with_several_outputs_are_named() {
    let grammar = "start { A } phase p { rule b { take A make B } rule c { take A make C } }";
    let sandbox = with_inputs(&[("a.edges", "A")]).with("sums.rules", grammar);
    sandbox.run(COVERAGE).exits(0).prints("different outputs: 1 input\n  in/a.edges");
    let result = parsed(sandbox.run(&format!("{COVERAGE} --json")));
    assert_eq!(result["inputs"][0]["two_outputs"].as_array().unwrap().len(), 2);
}

#[test]
fn what_is_undecided_is_not_none() {
    let grammar = "start { N(0) } phase p {
        rule up { take N(n) make N(n + 1) } rule far { keep N(1000000000000) } }";
    let inputs = [("a.edges", "N(0)"), ("b.edges", "N(1)")];
    let sandbox = with_inputs(&inputs).with("sums.rules", grammar);
    let result = parsed(sandbox.run(&format!("{COVERAGE} --json")).exits(1));
    assert_eq!(result["goals"][1]["standing"], "undecided");
    assert_eq!(column(&result["inputs"], "redundant"), [false, false]);
}

#[test]
fn folders_are_searched_for_graphs_in_order() {
    let sandbox = with_inputs(&[
        ("z.EDGES", FOLD),
        ("deep/er/y.json", r#"[["Num", "e", 1]]"#),
        ("deep/suite.json", "{}"),
        ("deep/junit.xml", "<testsuite/>"),
        ("notes.txt", "?"),
        (".hidden.edges", "?"),
        (".git/x.edges", "?"),
    ]);
    sandbox.run("convert in/z.EDGES -o in/a.xml").exits(0);
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", sandbox.path("in/deep/loop")).unwrap();
    let result = parsed(sandbox.run(&format!("{COVERAGE} ./in/a.xml --json")));
    assert_eq!(column(&result["inputs"], "name"), ["in/a.xml", "in/deep/er/y.json", "in/z.EDGES"]);
    assert_eq!(result["unreadable"], json!([]));
}

#[test]
fn an_unreadable_input_is_reported_and_the_rest_count() {
    let sandbox = two_sums()
        .with("in/c.edges", ADD_ZERO)
        .with("in/arity.edges", "Num(e)")
        .with("in/syntax.edges", "\nNum(e 1)");
    let command = format!("{COVERAGE} absent.gxl");
    let outcome = sandbox.run(&command).exits(0).prints("unreadable: 3 inputs");
    outcome.notes("in/syntax.edges:2:7").notes("Num has arity 2").notes("absent.gxl");
    let result = parsed(sandbox.run(&format!("{command} --json")));
    assert_eq!(column(&result["unreadable"], "line"), [&Value::Null, &json!(2), &Value::Null]);
}

#[test]
fn no_readable_input_is_refused() {
    with_inputs(&[("a.edges", "Num(")]).run(COVERAGE).refuses("no readable input");
    with_inputs(&[("a.txt", FOLD)]).run(COVERAGE).refuses("no readable input");
}

#[test]
fn a_label_that_the_grammar_lacks_is_named_once() {
    let measured = with_inputs(&[("a.edges", "Nmu(a)"), ("b.edges", "Nmu(b)")]).run(COVERAGE);
    assert_eq!(measured.stderr.matches("warning: ").count(), 1);
    measured.notes("in/a.edges has the label `Nmu`");
}

#[test]
fn of_many_goals_only_some_holes_are_listed() {
    let rules: String = (0..30).map(|n| format!("rule r{n} {{ take A({n}) }}")).collect();
    let grammar =
        format!("generate {{ rule a {{ where n in 0..29 make A(n) }} }} phase p {{ {rules} }}");
    let sandbox = with_inputs(&[("a.edges", "A(0) A(1)")]).with("sums.rules", grammar);
    let measured = sandbox.run(&format!("{COVERAGE} --cover pairs")).exits(1);
    assert!(
        !measured.prints("and 384 more holes").prints("1 of 435").stdout.contains("r0 and r1 ")
    );
}

#[test]
fn generating_rules_are_measured_by_the_derivation() {
    let sandbox = two_sums().with("in/c.edges", "Result(e) Add(e, l, l) Num(l, 1)");
    let goals = "--goal 'sum feeds fold' --goal 'sum reaches sum' --goal 'not volatile'";
    let result = parsed(sandbox.run(&format!("{COVERAGE} {goals} --json")));
    assert_eq!(column(&result["goals"], "standing"), ["must", "none", "must"]);
    assert_eq!(column(&result["inputs"], "derivation"), ["found", "found", "none"]);
    sandbox.run(&format!("{COVERAGE} {goals}")).prints("grammar: 1 input\n  in/c.edges");
}

#[test]
fn a_deep_input_is_derived() {
    let sum = |n| format!("Add(e{n}, l{n}, e{}) Num(l{n}, 1) Volatile(e{n})\n", n + 1);
    let input = (0..5000).map(sum).collect::<String>() + "Num(e5000, 0) Result(e0)";
    let command = format!("{COVERAGE} --goal 'sum reaches volatile'");
    with_inputs(&[("a.edges", &input)]).run(&command).exits(0);
}

#[test]
fn the_inputs_of_a_suite_meet_its_goals() {
    let sandbox = Sandbox::new().with_examples();
    for (grammar, goals) in [
        ("grammars/arithmetic/arithmetic.rules", "--cover rules,nacs,conflicts,nesting"),
        ("grammars/stackvm/stackvm.rules", "--cover nesting --include '*int*,block,for'"),
        ("gtxl-samples/hidden-generator.xml", "--cover rules,pairs,feeds,nesting"),
    ] {
        sandbox.run(&format!("generate {grammar} {goals} --timeout 5 -o out"));
        let result = parsed(sandbox.run(&format!("coverage {grammar} {goals} --input out --json")));
        let extension = if grammar.contains("stackvm") { "imp" } else { "gxl" };
        let claims = sandbox.manifest("out");
        assert!(!claims["tests"].as_array().unwrap().is_empty());
        for (number, claim) in claims["goals"].as_array().unwrap().iter().enumerate() {
            let Some(test) = claim["test"].as_str() else { continue };
            let (measured, file) =
                (&result["goals"][number], json!(format!("out/{test}.{extension}")));
            let is_in = |list| measured[list].as_array().unwrap().contains(&file);
            assert!(is_in("must") || is_in("may"), "{claim} is measured as {measured}");
        }
    }
}

#[test]
fn fill_adds_tests_for_the_holes_alone() {
    let (sandbox, command) = (two_sums(), format!("{COVERAGE} --fill in/more"));
    parsed(sandbox.run(&format!("{command} --json")).exits(1));
    assert_eq!(column(&sandbox.manifest("in/more")["goals"], "goal"), ["add_zero"]);
    let filled = sandbox.files("in/more");
    sandbox.run(&command).exits(0);
    assert_eq!(sandbox.files("in/more"), filled);
    sandbox.run(&format!("{command} --cover pairs")).exits(1).prints("1 kept");
    sandbox.run(&format!("{COVERAGE} --cover rules,pairs")).exits(0);
}

#[test]
fn reports_show_the_measured_inputs() {
    let sandbox = two_sums();
    sandbox.run(&format!("{COVERAGE} --html r.html --lcov r.info")).exits(1);
    assert!(sandbox.read("r.html").contains("b.edges"));
    let lcov = sandbox.read("r.info");
    assert!(lcov.contains("FNDA:2,fold") && lcov.contains("FNDA:0,add_zero"), "{lcov}");
}
