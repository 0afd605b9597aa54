//! `ruleprobe run --shrink`.

use itertools::Itertools;

use crate::support::{Outcome, Sandbox};

const CALCULATOR: &str = r#"
start { Result(root), Expr(root) }
nonterminal Expr
generate {
  rule number   { take Expr(e) where n in 0..2 make Num(e, n) }
  rule variable { take Expr(e) make Var(e, "x") }
  rule sum      { take Expr(e) make Add(e, l, r), Expr(l), Expr(r) }
}
phase simplify {
  rule fold     { take Add(e, l, r), Num(l, a), Num(r, b) make Num(e, a + b) }
  rule add_zero { take Add(e, l, r), Var(l, x), Num(r, 0) make Var(e, x) }
}
syntax source input ".calc" {
  file Result(e) = "{e}"
  Num(_, n) = "{n}"
  Var(_, x) = "{x}"
  Add(_, l, r) = "({l} + {r})"
}
syntax result output ".out" {
  file Result(e) = "{e}"
  Num(_, n) = "{n}"
  Var(_, x) = "{x}"
  Add(_, l, r) = "({l} + {r})"
}
"#;

/// Two tests, each with `(x + 0)` and a sum of numbers among much else.
fn large_tests() -> Sandbox {
    let sandbox = Sandbox::of(CALCULATOR);
    let goal = "3 times fold and 2 times add_zero and fold feeds fold";
    sandbox.run(&format!("generate g.rules --goal '{goal}' --per-goal 2 -o s")).exits(0);
    sandbox
}

fn shrink(sandbox: &Sandbox, flags: &str, script: &str) -> Outcome {
    sandbox.write("cc.sh", script);
    sandbox.run(&format!("run s --shrink g.rules {flags} -- sh cc.sh {{}}")).exits(1)
}

fn kept(sandbox: &Sandbox) -> Vec<String> {
    let texts = sandbox.files("s/.shrunk").into_values().map(|it| it.trim().to_owned()).collect();
    std::fs::remove_dir_all(sandbox.path("s/.shrunk")).unwrap();
    texts
}

#[test]
fn failures_with_one_cause_meet_in_one_input_and_no_text_runs_twice() {
    let sandbox = large_tests();
    shrink(&sandbox, "", "echo $(cat $1) >>log; ! grep -q '(x +' $1")
        .prints("SHRUNK 2 tests to size 3: exit status 1\n  input    (x + 0)\n")
        .prints("rules    add_zero\n  tests    t001, t002\n  file     s/.shrunk/")
        .prints("2 failing tests shrank to 1 input");
    assert_eq!(kept(&sandbox), ["(x + 0)"]);
    assert!(sandbox.read("log").lines().all_unique());
}

#[test]
fn a_failure_does_not_turn_into_another() {
    let sandbox = large_tests();
    shrink(&sandbox, "", "grep -q + $1 && exit 3; exit 4");
    assert_eq!(kept(&sandbox), ["(0 + 0)"]);
    let script =
        "if grep -q + $1; then echo $1: no sums in $(cat $1); else echo leaf; fi >&2; false";
    shrink(&sandbox, "", script).prints("stderr   {}: no sums in (0 + 0)");
    assert_eq!(kept(&sandbox), ["(0 + 0)"]);
    shrink(&sandbox, "--any-message", script);
    assert_eq!(kept(&sandbox), ["0"]);
}

#[test]
fn a_wrong_output_is_shrunk_against_the_interpreter() {
    let sandbox = large_tests();
    shrink(&sandbox, "--expected", "cat $1").prints("to size 3: not the expected output");
    assert!(kept(&sandbox).iter().all(|it| it.len() == "(0 + 0)".len()));
}

#[test]
fn forbidden_patterns_stay_out() {
    let sandbox = large_tests();
    shrink(&sandbox, "--forbid 'Result(e), Num(e, _)'", "false");
    assert_eq!(kept(&sandbox), ["x"]);
    shrink(&sandbox, "--forbid 'Var(_, _)'", "false").prints("2 not shrunk (stale under this");
}

#[test]
fn against_records_only_a_new_bad_status_is_shrunk() {
    let sandbox = large_tests();
    sandbox.run("run s --bless -- cat").exits(0);
    shrink(&sandbox, "", "true").prints("2 not shrunk (a smaller input has no record");
    shrink(&sandbox, "", "kill -TERM $$").prints("SHRUNK 2 tests to size 1: signal SIGTERM");
}
