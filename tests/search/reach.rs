//! Rules that no complete prefix and no random input comes near.

use ruleprobe::search::{Settings, Verdict};

use super::{patient, suite};

/// Checks that the size is also proved the least.
#[track_caller]
fn assert_smallest(grammar: &str, goal: &str, size: usize) {
    let suite = suite(grammar, &[goal], &Settings { smallest: true, ..patient() });
    assert!(matches!(suite.goals[0].1, Verdict::Covered { smallest: Some(true), .. }));
    assert_eq!(suite.tests[0].size(), size);
}

#[test]
fn a_counter_that_must_rise_and_fall() {
    let grammar = "
        start { Text(first), At(first, 0, 0) }
        nonterminal Text
        generate {
          rule stop   { take Text(p) make Stop(p) }
          rule open   { take Text(p) make Open(p, q), Text(q) }
          rule close  { take Text(p) make Close(p, q), Text(q) }
          rule letter { take Text(p) where c in 97..122 make Letter(p, c, q), Text(q) }
        }
        phase scan {
          rule enter  { take At(p, d, deep) keep Open(p, q) where d != 39 make At(q, d + 1, deep) }
          rule bottom { take At(p, 39, _) keep Open(p, q) make At(q, 40, 1) }
          rule leave  { take At(p, d, deep) keep Close(p, q) where d > 0 make At(q, d - 1, deep) }
          rule skip   { take At(p, d, deep) keep Letter(p, _, q) make At(q, d, deep) }
          rule accept { take At(p, 0, 1) keep Stop(p) }
        }";
    assert_smallest(grammar, "accept", 81);
}

#[test]
fn counters_in_edges_of_their_own() {
    let grammar = "
        start { Text(first), At(first), Words(0), Lines(0) }
        nonterminal Text
        generate {
          rule stop  { take Text(p) make Stop(p) }
          rule word  { take Text(p) make Word(p, q), Text(q) }
          rule line  { take Text(p) make Line(p, q), Text(q) }
          rule space { take Text(p) make Space(p, q), Text(q) }
        }
        phase count {
          rule count_word { take At(p), Words(n) keep Word(p, q) make At(q), Words(n + 1) }
          rule count_line { take At(p), Lines(n) keep Line(p, q) make At(q), Lines(n + 1) }
          rule skip       { take At(p) keep Space(p, q) make At(q) }
          rule report     { take At(p), Words(30), Lines(20) keep Stop(p) }
        }";
    assert_eq!(suite(grammar, &["report"], &patient()).tests[0].size(), 51);
}

#[test]
fn a_value_that_must_be_computed() {
    let grammar = "
        start { Expr(root) }
        nonterminal Expr
        generate {
          rule zero   { take Expr(e) make Num(e, 0) }
          rule next   { take Expr(e) make Next(e, a), Expr(a) }
          rule double { take Expr(e) make Double(e, a), Expr(a) }
        }
        phase fold {
          rule count { take Next(e, a), Num(a, n) make Num(e, n + 1) }
          rule shift { take Double(e, a), Num(a, n) make Num(e, 2 * n) }
          rule found { take Num(_, 181) }
        }";
    // 10110101 in binary: a zero, five ones and seven doublings.
    assert_smallest(grammar, "found", 13);
}

#[test]
fn a_value_that_large_inputs_hit_by_chance_gets_a_small_test() {
    let grammar = "
        start { Expr(root) }
        nonterminal Expr
        generate {
          rule one { take Expr(e) make Num(e, 1) }
          rule add { take Expr(e) make Add(e, l, r), Expr(l), Expr(r) }
          rule mul { take Expr(e) make Mul(e, l, r), Expr(l), Expr(r) }
        }
        phase fold {
          rule sum     { take Add(e, l, r), Num(l, a), Num(r, b) make Num(e, a + b) }
          rule product { take Mul(e, l, r), Num(l, a), Num(r, b) make Num(e, a * b) }
          rule found   { take Num(_, 487) }
        }";
    // 487 = 1 + 2 * 3^5 takes 18 ones, and so 35 steps.
    assert!(suite(grammar, &["found"], &patient()).tests[0].size() <= 35 * 5 / 4);
}

#[test]
fn a_colouring_that_only_the_solver_can_choose() {
    const VERTICES: usize = 60;
    let mut random = fastrand::Rng::with_seed(3);
    let pairs = std::iter::repeat_with(|| [(); 2].map(|()| random.usize(..VERTICES)));
    let arcs =
        pairs.filter(|[a, b]| a % 3 != b % 3).take(140).map(|[a, b]| format!("Arc({a}, {b})"));
    let start = (0..VERTICES).map(|vertex| format!("Open({vertex})")).chain(arcs);
    let grammar = format!(
        "start {{ {} }}
         nonterminal Open
         generate {{ rule paint {{ take Open(v) where c in 1..3 make Colour(v, c) }} }}
         phase check {{ rule clash {{ keep Arc(a, b), Colour(a, c), Colour(b, c) unless Bad make Bad }} }}
         phase report {{ rule proper {{ unless Bad unless Proper make Proper }} }}",
        start.collect::<Vec<_>>().join(", ")
    );
    assert_smallest(&grammar, "proper", VERTICES);
}

#[test]
fn late_rules_of_a_compiler() {
    let goals = ["emit_spill", "unspill_load", "merge_stores", "stack_temporary", "thread_jump"];
    let suite = suite(r#"include "grammars/stackvm/stackvm.rules""#, &goals, &patient());
    for (goal, verdict) in &suite.goals {
        let Verdict::Covered { test, .. } = *verdict else { panic!("{}: {verdict:?}", goal.text) };
        assert!(suite.tests[test].run.iter().any(|step| step.rule == goal.text));
    }
}

#[test]
fn a_node_of_high_degree_in_a_free_form_graph() {
    let grammar = "
        start { Host(root), Up(root) }
        generate {
          rule host  { make Host(h) }
          rule cable { keep Host(a), Host(b) unless Cable(a, b) unless Cable(a, _), Cable(a, _) make Cable(a, b) }
        }
        phase boot  { rule wake { keep Up(a), Cable(a, b) unless Up(b) make Up(b), Load(b, 0) } }
        phase route { rule feed { take Cable(a, b), Load(b, n) keep Up(a) make Used(a, b), Load(b, n + 1) } }
        phase alarm { rule hub  { take Load(b, 7) unless Used(b, _) } }";
    let run = &suite(grammar, &["hub"], &patient()).tests[0].run;
    assert!(run.iter().filter(|step| step.rule == "feed").count() >= 7);
}
