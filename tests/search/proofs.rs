//! Goals that are infeasible though the grammar has endless inputs, and near misses that are not.

use ruleprobe::search::Verdict;

use super::{assert_infeasible, patient, suite};

const SOURCE: &str = "
    start { Backend, Code(entry), Flag }
    nonterminal Backend, Code, Expr
    generate {
      rule for_a  { take Backend make A }
      rule for_b  { take Backend make B }
      rule halt   { take Code(p) make Halt(p), End(p) }
      rule spin   { take Code(p) make Spin(p), End(p) }
      rule print  { take Code(p) make Print(p, e, q), Expr(e), Code(q) }
      rule sugar  { take Code(p) make Unless(p, e, q), Expr(e), Code(q) }
      rule number { take Expr(e) where n in 0..3 make Num(e, n) }
      rule name   { take Expr(e) make Var(e), Typed(e) }
      rule negate { take Expr(e) make Neg(e, a), Expr(a) }
      rule add    { take Expr(e) make Add(e, l, r), Expr(l), Expr(r) }
    }
    phase lower {
      rule desugar { take Unless(p, e, q) keep Flag make If(p, n, q), Neg(n, e) }
      rule cancel  { take Neg(e, a), Neg(a, b) make Id(e, b) }
      rule fold    { take Add(e, l, r), Num(l, a), Num(r, b) make Num(e, (a + b) % 256) }
    }";

fn with(rule: &str) -> String {
    format!("{SOURCE} phase late {{ rule late {{ {rule} }} }}")
}

#[test]
fn a_label_that_is_never_made() {
    assert_infeasible(&with("take Ghost"), "late", "Ghost, which is never made");
}

#[test]
fn a_value_that_is_never_made() {
    assert_infeasible(&with("take Num(_, n) where n < 0"), "late", "Num(_, n)");
    assert_infeasible(&with("take Num(_, 256)"), "late", "Num");
}

#[test]
fn choices_that_exclude_each_other() {
    assert_infeasible(SOURCE, "for_a and for_b", "Backend");
    assert_infeasible(SOURCE, "2 times for_a", "take one Backend twice");
    assert_infeasible(&with("keep Num(e, _), Var(e)"), "late", "takes the Expr");
    assert_infeasible(&with("keep Halt(_), Spin(_)"), "late", "both Halt and Spin");
    assert_infeasible(&with("keep End(_), End(_)"), "late", "two End");
}

#[test]
fn an_earlier_phase_that_always_gets_there_first() {
    assert_infeasible(&with("take Unless(_, _, _)"), "late", "desugar gets there first");
    assert_infeasible(&with("take Neg(e, a), Neg(a, _)"), "late", "cancel gets there first");
    assert_infeasible(&with("take Add(_, l, r), Num(l, _), Num(r, _)"), "late", "fold gets there");
    assert_infeasible(SOURCE, "sugar and not desugar", "desugar gets there first");
}

#[test]
fn a_nac_that_always_holds() {
    assert_infeasible(&with("take Halt(_) unless Flag"), "late", "`unless Flag` blocks late");
    assert_infeasible(&with("take Var(e) unless Typed(e)"), "late", "`unless Typed(e)`");
    assert_infeasible(&with("take Flag unless End(_)"), "late", "`unless End(_)`");
}

#[test]
fn parts_of_the_start_graph_that_never_join() {
    let grammar = "
        start { Room(a), Room(b), Walker(a), Exit(b) }
        generate {
          rule build { keep Room(x) make Room(y), Door(x, y) }
          rule go    { take Walker(x) keep Door(x, y) make Walker(y) }
          rule back  { take Walker(y) keep Door(x, y) make Walker(x) }
          rule leave { take Walker(x) keep Exit(x) }
        }";
    assert_infeasible(grammar, "leave", "never fit together");
}

#[test]
fn rules_that_go_round_in_finitely_many_graphs() {
    let grammar = "
        start { Lamp(0), Bell(0) }
        generate {
          rule flip { take Lamp(a), Bell(b) make Lamp(1 - a), Bell(1 - b) }
          rule odd  { keep Lamp(0), Bell(1) }
        }";
    assert_infeasible(grammar, "odd", "finitely many graphs");
}

#[test]
fn a_fold_that_can_overflow_leaves_its_pattern_behind() {
    let grammar = "
        start { Expr(root) }
        nonterminal Expr
        generate {
          rule number { take Expr(e) where n in [1, 4611686018427387904] make Num(e, n) }
          rule add    { take Expr(e) make Add(e, l, r), Expr(l), Expr(r) }
        }
        phase fold { rule fold { take Add(e, l, r), Num(l, a), Num(r, b) make Num(e, a + b) } }
        phase emit { rule late { take Add(_, l, r), Num(l, _), Num(r, _) } }";
    let suite = suite(grammar, &["late"], &patient());
    assert_eq!(suite.tests[0].input.to_string().matches("4611686018427387904").count(), 2);
}

#[test]
fn a_later_phase_may_remake_what_an_earlier_one_removed() {
    let grammar = format!(
        "{SOURCE} phase again {{ rule remake {{ take Var(e) make Num(e, 0) }} }}
         phase emit {{ rule late {{ take Add(_, l, r), Num(l, _), Num(r, _) }} }}"
    );
    let suite = suite(&grammar, &["late"], &patient());
    assert!(suite.tests[0].run.iter().any(|step| step.rule == "remake"));
}

#[test]
fn types_hold_in_emitted_code_though_labels_are_dropped() {
    let grammar = r#"
        start { Print(e), Int(e) }
        nonterminal Int, Bool
        generate {
          rule number { take Int(e) make Leaf(e, "push") }
          rule negate { take Int(e) make Un(e, "neg", a), Int(a) }
          rule choose { take Int(e) make If(e, c, a), Bool(c), Int(a) }
          rule zero   { take Bool(e) make Un(e, "zero", a), Int(a) }
          rule and    { take Bool(e) make If(e, c, a), Bool(c), Bool(a) }
        }
        phase emit {
          rule begin  { take Print(e) make Eval(e, i, k), Then(k, "print", "end") }
          rule leaf   { take Eval(e, i, k), Leaf(e, op) make I(i, op, j), Done(k, j) }
          rule unary  { take Eval(e, i, k), Un(e, op, a) make Eval(a, i, n), Then(n, op, k) }
          rule branch { take Eval(e, i, k), If(e, c, a) make Eval(c, i, m), Arm(m, a, n), Then(n, "label", k) }
          rule arm    { take Done(k, i), Arm(k, a, n) make I(i, "jz", j), Eval(a, j, n) }
          rule resume { take Done(k, i), Then(k, op, n) make I(i, op, j), Done(n, j) }
        }
        phase peephole {
          rule unlabel { take I(i, "label", j), I(j, op, k) make I(i, op, k) }
          rule dead    { keep I(_, "zero", j), I(j, "neg", _) }
          rule live    { keep I(_, "jz", i), I(i, "push", j), I(j, "zero", k), I(k, "jz", _) }
        }"#;
    assert_infeasible(grammar, "dead", "never fit together");
    assert_eq!(suite(grammar, &["live"], &patient()).tests.len(), 1);
}

#[test]
fn a_node_has_one_parent_and_is_one_construct() {
    let grammar = with(
        "take Add(e, l, r), Num(r, 1) make Shift(e, l, r), Num(r, 2) } rule twice { keep Add(_, _, r), Num(r, 2), Shift(_, _, r)",
    );
    assert_infeasible(&grammar, "twice", "twice needs");
    assert_infeasible(SOURCE, "fold disables fold", "no other match of fold");
}

#[test]
fn what_an_earlier_phase_removed_is_not_in_the_emitted_code() {
    let grammar = format!(
        r#"{SOURCE}
        phase emit {{
          rule begin  {{ take Print(_, e, _) make Eval(e, i, k), Then(k, "print", end) }}
          rule push   {{ take Eval(e, i, k), Num(e, _) make I(i, "push", j), Done(k, j) }}
          rule load   {{ take Eval(e, i, k), Var(e) make I(i, "load", j), Done(k, j) }}
          rule left   {{ take Eval(e, i, k), Add(e, l, r) make Eval(l, i, m), Next(m, r, n), Then(n, "add", k) }}
          rule right  {{ take Done(k, i), Next(k, r, n) make Eval(r, i, n) }}
          rule resume {{ take Done(k, i), Then(k, op, n) make I(i, op, j), Done(n, j) }}
        }}
        phase peephole {{
          rule dead {{ keep I(_, "push", i), I(i, "push", j), I(j, "add", _) }}
          rule live {{ keep I(_, "load", i), I(i, "push", j), I(j, "add", _) }}
        }}"#
    );
    let suite = suite(&grammar, &["live", "dead"], &patient());
    assert_eq!(suite.goals[0].1.word(), "covered");
    assert!(
        matches!(&suite.goals[1].1, Verdict::Infeasible { reason } if reason.contains("fold gets there first"))
    );
}

#[test]
fn a_value_that_is_passed_down_keeps_a_rule_out_of_reach() {
    let grammar = r#"
        start { Stmt(s) }
        nonterminal Stmt, Use
        generate {
          rule load  { take Stmt(s) make Use(s, "read") }
          rule both  { take Stmt(s) make Stmt(a), Use(s, "write") }
          rule defer { take Use(s, how) make Next(s, t), Use(t, how) }
          rule read  { take Use(s, "read") }
          rule write { take Use(s, "write") }
        }"#;
    assert_infeasible(grammar, "load reaches write", "nothing that load makes leads to");
    assert_eq!(suite(grammar, &["load reaches read"], &patient()).tests.len(), 1);
}

#[test]
fn rules_whose_conditions_contradict_each_other_do_not_conflict() {
    let grammar = with(
        "take Num(_, n) where n < 2 } rule big { take Num(_, n) where 2 <= n } rule mid { take Num(_, n) where n > 0",
    );
    assert_infeasible(&grammar, "late disables big", "no other match of big");
    assert_eq!(suite(&grammar, &["late disables mid"], &patient()).tests.len(), 1);
}

#[test]
fn a_match_that_is_blocked_cannot_be_disabled() {
    let grammar = with("take Neg(e, a) keep Var(a) } rule other { take Neg(e, a) unless Var(a)");
    assert_infeasible(&grammar, "late disables other", "no other match of other");
}

#[test]
fn a_rule_of_an_ordered_phase_disables_none_that_outranks_it() {
    let grammar = format!(
        "{SOURCE} phase last ordered {{ rule a {{ take Var(_) }} rule b {{ take Var(_) }} }}"
    );
    assert_infeasible(&grammar, "b disables a", "b waits while a applies");
}
