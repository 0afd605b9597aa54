//! The shipped examples. `REBUILD=1 cargo test --release --test cli derived` rewrites what derives from them.

use crate::support::{Sandbox, files_in, is_rebuilding, project, replace_files, rules_of};

/// Each grammar, with the goals of its suite in `generated/`.
const SUITES: [(&str, &str); 3] =
    [("arithmetic", "--cover rules"), ("hidden", TRAP_GOAL), ("resorted", TRAP_GOAL)];
const TRAP_GOAL: &str = "--goal 't1 and t2'";
const PLAIN_GTXL: &str = "gtxl-samples/hidden-generator.xml gtxl-samples/hidden-translator.xml";

fn rules_file(name: &str) -> String {
    format!("grammars/{name}/{name}.rules")
}

#[test]
fn derived_files_are_current() {
    let sandbox = Sandbox::new().with_examples();
    for (name, goals) in SUITES {
        let grammar = rules_file(name);
        let flags = format!("--smallest --emit gxl,ps,svg -o generated/{name}");
        sandbox.run(&format!("generate {grammar} {goals} {flags}")).exits(0);
        sandbox.run(&format!("convert {grammar} -o gtxl-samples/{name}.xml")).exits(0);
    }
    let suites = SUITES.iter().map(|(name, _)| format!("generated/{name}"));
    sandbox.run("init starter.rules").exits(0);
    let flags = "--goal 'fold_sum feeds times_one' --smallest --forced --emit svg,text";
    sandbox.run(&format!("generate starter.rules {flags} -o generated/starter")).exits(0);
    for folder in suites.chain(["gtxl-samples", "generated/starter"].map(String::from)) {
        let (fresh, home) = (sandbox.files(&folder), project().join(&folder));
        if is_rebuilding() {
            replace_files(&home, &fresh);
        }
        let shipped = files_in(&home);
        for name in fresh.keys().chain(shipped.keys()) {
            assert!(
                fresh.get(name) == shipped.get(name),
                "{folder}/{name} is out of date: run `REBUILD=1 cargo test --release --test cli derived`"
            );
        }
    }
}

#[test]
fn level_traps_are_solved_from_every_format() {
    let sandbox = Sandbox::new().with_examples();
    let traps = ["hidden", "resorted"].into_iter();
    let grammars = traps.flat_map(|name| [rules_file(name), format!("gtxl-samples/{name}.xml")]);
    for grammar in grammars.chain([PLAIN_GTXL.to_owned()]) {
        for strategy in ["directed", "breadth"] {
            let command = format!("generate {grammar} {TRAP_GOAL} --strategy {strategy} -o out");
            sandbox.run(&command).exits(0);
            let test = &sandbox.manifest("out")["tests"][0];
            assert_eq!(rules_of(&test["derivation"]), "g1 g2", "{command}");
            assert!(["t1 t2", "t2 t1"].contains(&rules_of(&test["run"]).as_str()), "{command}");
        }
    }
}

#[test]
fn the_shortcut_of_the_hidden_trap_is_infeasible() {
    let sandbox = Sandbox::new().with_examples();
    for grammar in [&rules_file("hidden"), PLAIN_GTXL] {
        sandbox
            .run(&format!("generate {grammar} --goal g3 -o out"))
            .exits(1)
            .prints("1 infeasible");
    }
}

#[test]
fn a_useless_function_needs_two_steps_and_one_held_by_its_user_three() {
    let sandbox = Sandbox::new().with_examples();
    for grammar in [&rules_file("arithmetic"), "gtxl-samples/arithmetic.xml"] {
        for (goal, size) in [("KillUselessFunction", 2), ("KillUselessFunction blocked 2", 3)] {
            let command = format!("generate {grammar} --goal '{goal}' --smallest -o out");
            sandbox.run(&command).exits(0).prints(&format!("size {size}\n"));
        }
    }
}

#[test]
fn the_simplifier_simplifies() {
    // Prints (2 * 0 + x) * 1, and computes x + x for nothing.
    let input = r#"Value(x) Var(x, "x") Value(c0) Const(c0, 0) Value(c1) Const(c1, 1)
        Value(c2) Const(c2, 2) Value(p) Function(p, "*", c2, c0) Value(s) Function(s, "+", p, x)
        Value(r) Function(r, "*", s, c1) Output(r) Value(d) Function(d, "+", x, x)"#;
    let sandbox = Sandbox::new().with_examples().with("in.edges", input);
    let applied = sandbox.run(&format!("apply {} --input in.edges", rules_file("arithmetic")));
    assert_eq!(applied.exits(0).stdout, "Value(x)\nVar(x, \"x\")\nOutput(x)\n");
}
