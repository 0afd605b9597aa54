//! What actions, predicates, values and rows do, as `apply` and suites show it.

use std::time::{Duration, Instant};

use itertools::Itertools;

use crate::support::{EVERYTHING, Sandbox, sorted_lines};

const TREES: &str = "label Neg(e: node, owns of: node), Leaf(e: node), Use(of: node), Go(e: node)
    label Pure(e: node)
    predicate Pure(e) { keep Leaf(e) }
    predicate Pure(e) { keep Neg(e, of), Pure(of) }";

/// The edges of `output` are set apart by `; `, in any order.
#[track_caller]
fn check(head: &str, rule: &str, input: &str, output: &str) {
    let grammar = format!("{head} phase p {{ rule r {{ {rule} }} }}");
    let applied =
        Sandbox::of(&grammar).with("in.edges", input).run("apply g.rules --input in.edges");
    let expected = output.split_terminator("; ").sorted().collect_vec();
    assert_eq!(sorted_lines(&applied.exits(0).stdout), expected, "{rule}");
}

#[test]
fn actions_reach_every_edge_of_a_node() {
    let input = "Go(a) Use(a) Neg(a, b) Neg(b, c) Leaf(c) Use(c)";
    check(TREES, "take Go(x) drop x", input, "");
    check(TREES, "take Go(x) drop x", "Go(a) Leaf(a) Neg(b, a)", "Neg(b, a)");
    check(TREES, "take Go(x) delete x", input, "Neg(b, c); Leaf(c); Use(c)");
    check(
        TREES,
        "take Neg(x, y), Neg(y, z) merge z into x",
        input,
        "Go(a); Use(a); Leaf(a); Use(a)",
    );
}

#[test]
fn predicates_stand_in_keep_and_unless() {
    let input = "Go(a) Neg(a, b) Leaf(b) Go(c) Neg(c, c)";
    check(TREES, "take Go(x) keep Pure(x)", input, "Neg(a, b); Leaf(b); Go(c); Neg(c, c)");
    check(TREES, "take Go(x) unless Pure(x)", input, "Go(a); Neg(a, b); Leaf(b); Neg(c, c)");
}

#[test]
fn terms_have_richer_values() {
    for (rest, output) in [
        ("make B(n < 5, not (n == 4), n > 9 or true)", "B(true, false, true)"),
        (r#"make B("x" ++ n, n << 2, n >> 1)"#, r#"B("x4", 16, 2)"#),
        ("where (n, k) in [(2, 1), (4, 2)] make B(k)", "B(2)"),
        ("where n < 0 or n > 3 and n < 5", ""),
        ("where n in [1, 2] or n == 3", "A(4)"),
    ] {
        check("", &format!("take A(n) {rest}"), "A(4)", output);
    }
}

#[test]
fn unless_any_sees_the_matched_edges_too() {
    check("", "take Jump(a, _) unless Jump(_, a)", "Jump(x, x)", "");
    check("", "take Jump(a, _) unless any Jump(_, a)", "Jump(x, x)", "Jump(x, x)");
}

#[test]
fn the_newer_keywords_are_still_names() {
    let head = "start { label(node) } nonterminal eliminates, dead forbid set(predicate)
        generate { rule for { take dead } rule cost { take eliminates } rule helper { } }";
    for (rule, input, output) in [
        ("take A(or, and) where or < and make drop(or + and)", "A(1, 2)", "drop(3)"),
        ("take A(not) where not != 2 make delete(not), merge", "A(1)", "delete(1); merge"),
        ("take A(true), B(false) where true > false make C(true)", "A(2) B(1)", "C(2)"),
        ("take A(into) unless any make B(into)", "A(1) any", "A(1); any"),
        ("take any(x) unless any(x) make B", "any(1)", "B"),
        ("take A(x) unless any if x > 1 make B", "A(1) any", "B; any"),
    ] {
        check(head, rule, input, output);
    }
}

#[test]
fn a_predicate_and_a_drop_follow_a_long_chain() {
    const LEVELS: usize = 100_000;
    let chain: String = (0..LEVELS).map(|n| format!("Neg(n{n}, n{})\n", n + 1)).collect();
    let started = Instant::now();
    check(TREES, "take Go(x) keep Pure(x) drop x", &format!("Go(n0) {chain} Leaf(n{LEVELS})"), "");
    // It takes under a second, and quadratic work would take many minutes.
    assert!(started.elapsed() < Duration::from_secs(30));
}

#[test]
fn rows_are_goals_and_helpers_are_not() {
    let sandbox = Sandbox::of(EVERYTHING);
    sandbox
        .run("generate g.rules --include 'shift*,untrue' -o out")
        .exits(0)
        .prints("2 goals, 2 covered");
    assert_eq!(sandbox.manifest("out")["goals"][1]["goal"], "shift(4, 2)");
    sandbox.run("generate g.rules --goal untrue --goal 'shift(2,1)' -o out").exits(0);
    sandbox.run("generate g.rules --goal shift -o out").refuses("such as shift(2, 1)");
}

#[test]
fn suites_with_actions_predicates_and_rows_are_extended_and_merged() {
    let sandbox = Sandbox::of(EVERYTHING);
    let generate = "generate g.rules --include 'add_zero,times_zero,shift*,compare' --smallest";
    for shard in 1..=2 {
        sandbox.run(&format!("{generate} --shard {shard}/2 -o s{shard}")).exits(0);
    }
    sandbox.run("merge g.rules --suite s1 s2 -o out").exits(0).prints("5 goals, 5 covered");
    let tests = sandbox.manifest("out")["tests"].clone();
    for field in ["given", "remove", "add"] {
        assert!(tests.to_string().contains(&format!("\"{field}\":[")), "{field}");
    }
    let extend = format!("{generate} --extend -o out");
    sandbox.run(&extend).exits(0).prints(" kept");
    assert_eq!(sandbox.manifest("out")["tests"], tests);
    sandbox.write("g.rules", EVERYTHING.replace("(4, 2)", "(0, 2)").replace("drop l", ""));
    sandbox.run(&extend).prints("stale");
}
