//! The errors and warnings of declarations, predicates, rows, costs and checks.

use crate::support::{EVERYTHING, Sandbox};

const HEAD: &str = r#"node Value, Block set Op = ["+", "-"]
    label Num(e: Value, n: int), Bin(e: Value, op: Op, owns l: Value), Body(b: Block)
"#;

/// The text after [`HEAD`] has this error, and no other.
#[track_caller]
fn check(text: &str, cause: &str) {
    let refused = Sandbox::of(&format!("{HEAD}{text}")).run("check g.rules");
    let errors = refused.refuses(cause).notes("g.rules:3:").stderr;
    assert_eq!(errors.matches("error: ").count(), 1, "{errors}");
}

#[test]
fn a_grammar_with_every_construct_is_sound_and_prints_as_itself() {
    let sandbox = Sandbox::of(EVERYTHING);
    sandbox.run("check g.rules").exits(0).prints("13 rules, 1 phase: ok");
    sandbox.run("convert g.rules -o once.rules").exits(0);
    sandbox.run("convert once.rules -o twice.rules").exits(0);
    assert_eq!(sandbox.read("once.rules"), sandbox.read("twice.rules"));
    sandbox.run("convert g.rules -o g.gtxl").refuses("GTXL has no form for the `cost`");
}

#[test]
fn a_term_of_several_kinds_may_be_used_as_each() {
    for rule in [r#"take Any(x) where x > 3 or x == "a""#, "take Any(x) unless Num(_, x) drop x"] {
        let text =
            format!("{HEAD} label Any(x: node | int | string) phase p {{ rule r {{ {rule} }} }}");
        Sandbox::of(&text).run("check g.rules").exits(0);
    }
}

#[test]
fn a_slip_in_a_rule_is_one_error() {
    for (rule, cause) in [
        ("take Nmu(e, _)", "did you mean `Num`?"),
        ("take Num(e)", "`Num` has 1 term here, but 2"),
        ("take Num(e, n) make Num(n, 1)", "`n` cannot be both the `n` of `Num` (int) and the `e`"),
        ("take Num(e, _) make Body(e)", "(Value) and the `b` of `Body` (Block)"),
        (r#"take Bin(_, "*", _)"#, r#""*" cannot be the `op` of `Bin` (Op)"#),
        (r#"take Bin(_, op, _) where op == "*""#, r#"so it is never "*""#),
        ("take Num(e, n) make Num(e, m)", "bound by nothing"),
        ("take Num(e, n) make Num(e, n < 1)", "the result of `<` (bool) cannot be"),
        ("take Num(e, n) drop n", "named by `drop`"),
        ("take Num(e, _), Body(b) merge e into b", "but `b` is the `b` of `Body`"),
        ("take Bin(e, _, l) merge l to e", "expected `into`"),
        ("take Num(e, _) delete x", "a matched edge binds a variable"),
        ("take Num(_, n) where 0 < n < 9", "comparisons do not chain"),
        ("take Num(_, n) where not n > 0", "`not` needs parentheses"),
        ("take Num(_, n) where n", "tested by `n == true`"),
        ("take Num(e, _) where Body(e)", "belongs in `keep`"),
        ("take Num(_, n) where n < 0 || n > 1", "joined by `and`, `or`"),
        ("take Num(_, n) where n + 1 in 0..2", "only a variable can stand before `in`"),
        ("where x in Ops", "did you mean `Op`?"),
        ("where (a, b) in [(1, 2), (3)]", "the first row has a length of 2"),
        ("where (a, b) in Op", "a length of 1"),
    ] {
        check(&format!("phase p {{ rule r {{ {rule} }} }}"), cause);
    }
}

#[test]
fn a_slip_in_an_item_is_one_error() {
    for (text, cause) in [
        ("label Body(b: Block)", "`Body` is declared twice"),
        ("node Op", "the name `Op` is in use already"),
        ("label A(owns a: node)", "the first term is the owner"),
        ("label A(a: node, owns n: int)", "only a node can be owned"),
        ("set T = [(1, 2)] label A(t: T)", "`T` is a table"),
        ("set R = 0..1 set S = [R, 2]", "a range cannot be part of a list"),
        ("predicate P(e) { keep Num(e, _) }", "`label` declares a predicate too"),
        ("label P(e) predicate P(e) { }", "nothing in this case of `P` binds `e`"),
        ("label P predicate P { unless P }", "defined through its own absence"),
        ("label P(n) predicate P(n + 1) { keep P(n) }", "cannot compute a term of its head"),
        ("label P predicate P { } start { P }", "`P` is a predicate, not an edge"),
        ("generate { rule r cost 0 { } }", "a cost runs from 1"),
        ("generate { rule r cost 2 for n in 0..1 { } }", "`for` comes before `cost`"),
        ("phase p { rule r cost 2 { } }", "only a generating rule has a cost"),
        ("phase p { rule r for n in 2..1 { } }", "the range after `for` is empty"),
        ("phase p { rule r for n in 0..99999 { } }", "10000 rows at most"),
        ("phase p { rule r for (n, n) in [(1, 2)] { } }", "`n` names two columns"),
        ("phase p { rule r for o in Op { take Num(_, o) } }", "cannot be the `n` of `Num`"),
        ("phase p { helpr rule r { } }", "did you mean `helper`?"),
        ("phase p { eliminates Bni }", "did you mean `Bin`?"),
        ("phase p { eliminates Num(_, n) if n < 0 }", "`eliminates` takes no condition"),
        ("generate { eliminates Bin }", "only a phase eliminates"),
        ("phase p eliminates Bin rule r { } }", "expected `ordered`, `looped`, `partial` or `{`"),
        ("phase p { rule r take Body(_) } dead rule s { } }", "expected `{`"),
        ("eliminates Bin", "stands inside its phase"),
    ] {
        check(text, cause);
    }
}

#[test]
fn uses_of_a_broken_declaration_are_no_further_errors() {
    for (text, cause) in [
        ("label A(a: Vaule), B start { A(a), B }", "did you mean `Value`?"),
        ("label A(a: node b: node c: int) start { A(a, b, 1) }", "expected `,` or `)`"),
        ("label A(a: node) B(b: node) start { B(b) }", "found `B`"),
        ("lable A(a: node) start { A(a) }", "did you mean `label`?"),
        ("set S = [1 2] label A(s: S) forbid A(s) if s in S", "expected `]`"),
        ("set S = [1 2] phase p { rule r for s in S { } }", "expected `]`"),
    ] {
        check(text, cause);
    }
}

#[test]
fn likely_slips_without_declarations_are_warnings() {
    for (rule, warning) in [
        ("take A(l) make B(ll)", Some("`ll` is a new node, and stands only once")),
        ("take A(l) make B(_ll), B(_), C(m, m)", None),
        ("take A(true)", Some("`true` is a variable here")),
    ] {
        let grammar = format!("start {{ A(a) }} phase p {{ rule r {{ {rule} }} }}");
        let checked = Sandbox::of(&grammar).run("check g.rules").exits(0);
        match warning {
            Some(warning) => checked.notes(warning).prints(": 1 warning"),
            None => checked.prints(": ok"),
        };
    }
}
