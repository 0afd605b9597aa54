//! Names that are made up, kept, and resolved by scope.

use crate::{Dsl, error, graph};

fn functions() -> Dsl {
    Dsl::new(
        r#"node Fn, Var, Place
           label Fn(f: Fn, name: string), Param(f: Fn, i: int, v: Var), Calls(f: Fn, g: Fn), Reads(f: Fn, v: Var),
                 Jumps(f: Fn, to: Place), Export(f: Fn, v: Var)
           syntax s input ".s" {
             reserved "while until"
             file = [each Fn(f, x):
               "fn {f:name}(" [each Param(f, i, p) by i: "{p:name}" declares p sep ", "] ")"
               [each Export(f, g): " export {g:name}" declares g everywhere]
               [each Calls(f, g): " call {g:name}"] [each Reads(f, v): " read {v:name}"]
               [each Jumps(f, place): " goto {place:name}"] " end {f:name}"
               declares f like x  scope  sep "\n"]
           }"#,
    )
}

#[test]
fn a_declaration_is_seen_before_and_after_it_in_its_scope() {
    functions().pairs(
        r#"Fn(f, "p1"), Calls(f, g), Reads(f, n1), Jumps(f, n2), Fn(g, "g"), Param(g, 0, n3), Export(g, n1), Reads(g, n3), Jumps(g, n2)"#,
        "fn p1() call g read g1 goto place1 end p1\nfn g(p2) export g1 read p2 goto place1 end g",
    );
}

#[test]
fn a_wished_name_gives_way_to_keywords_and_earlier_ones() {
    let text = functions().print(r#"Fn(a, "f"), Fn(b, "f"), Fn(c, "call")"#).unwrap();
    assert_eq!(text, "fn f() end f\nfn f_1() end f_1\nfn call_1() end call_1\n");
}

#[test]
fn a_wished_name_is_made_an_identifier() {
    let text =
        functions().print(r#"Fn(a, "a b&é"), Fn(b, "a.b é"), Fn(c, "2"), Fn(d, "")"#).unwrap();
    assert_eq!(
        text,
        "fn a_b_é() end a_b_é\nfn a_b_é_1() end a_b_é_1\nfn _2() end _2\nfn _() end _\n"
    );
}

#[test]
fn a_node_of_the_file_keeps_its_name_and_the_file_its_empty_last_line() {
    let dsl = Dsl::new(
        r#"start { Unit(u) } syntax s input ".s" { file Unit(u) = "unit {u:name}\n\n" declares u }"#,
    );
    assert_eq!(dsl.read("unit main").unwrap().nodes, ["main"]);
    assert_eq!(dsl.print("Unit(main)").unwrap(), "unit main\n\n");
}

#[test]
fn a_name_means_its_nearest_declaration() {
    let dsl = Dsl::stackvm();
    let edges = r#"Program(p), Param(outer), Decl(outer, "x", "int", "outermost"),
        Seq(p, block, after), Let(block, inner, init, rest), Decl(inner, "x", "int", outer), Var(init, outer),
        Seq(rest, first, none), Print(first, a), Var(a, inner), Skip(none),
        Seq(after, second, end), Print(second, b), Var(b, outer), Skip(end)"#;
    dsl.pairs(edges, "param x: int;\n{\n  let x: int = x;\n  print x;\n}\nprint x;");
    let hidden = error(dsl.print(&edges.replace("Var(a, inner)", "Var(a, outer)")));
    assert!(hidden.ends_with("a reference to outer would mean inner"), "{hidden}");
    let escaped = error(dsl.print(&edges.replace("Var(b, outer)", "Var(b, inner)")));
    assert!(escaped.ends_with("a reference to inner would mean outer"), "{escaped}");
}

#[test]
fn a_name_that_means_nothing_or_two_things_is_an_error() {
    let (functions, stackvm) = (functions(), Dsl::stackvm());
    for (dsl, text, expected) in [
        (&functions, "fn f(a) end f\nfn g() read a end g", "2: a: unknown name `a`"),
        (&functions, "fn f(a) call a end f", "1: a: unknown name `a`"),
        (&functions, "fn f(a,\n a) read a end f", "2: a: `a` is declared twice, on line 1 and 2"),
        (&functions, "fn f() end g", "1: g: expected `f` again, found `g`"),
        (&stackvm, "let x: int = x;", "1: x: unknown name `x`"),
        (
            &stackvm,
            "while true {}\nbreak;",
            "2: break;: nothing around this declares the `loop` that it needs",
        ),
    ] {
        assert_eq!(error(dsl.read(text)), expected);
    }
    let foreign = error(functions.print(r#"Fn(f, "f"), Param(f, 0, v), Fn(g, "g"), Reads(g, v)"#));
    assert!(foreign.ends_with("a reference to v would have no declaration that is visible there"));
}

#[test]
fn a_node_keeps_the_name_under_which_it_was_read() {
    let dsl = functions();
    let read = dsl.read("fn f(x, until) read x end f fn g(x) read x end g").unwrap();
    let expected = "fn f(x, until_1) read x end f\nfn g(x_1) read x_1 end g\n";
    assert_eq!(dsl.syntax().print(&read, "it").unwrap(), expected);
}

#[test]
fn an_output_has_the_names_of_the_input() {
    let dsl = functions();
    let input = graph(r#"Fn(f, "f"), Param(f, 0, n1), Param(f, 1, n2)"#);
    let output = graph(r#"Fn(f, "f"), Param(f, 0, n3), Param(f, 1, n2)"#);
    assert_eq!(dsl.syntax().print(&input, "it").unwrap(), "fn f(p1, p2) end f\n");
    let text = dsl.syntax().print(&dsl.syntaxes.with_names_of(&input, &output), "it").unwrap();
    assert_eq!(text, "fn f(p1, p2) end f\n");
    let swapped = graph(r#"Fn(f, "f"), Param(f, 0, n2), Param(f, 1, n3)"#);
    let text = dsl.syntax().print(&dsl.syntaxes.with_names_of(&input, &swapped), "it").unwrap();
    assert_eq!(text, "fn f(p2, p1) end f\n");
}

#[test]
fn a_member_is_found_through_the_type_of_its_owner() {
    let dsl = Dsl::new(
        r#"label Struct(s: node), Field(s: node, v: node), Var(v: node, x: string, s: node),
                 Show(e: node), Use(e: node, v: node), Dot(e: node, base: node, field: node)
           syntax s input ".s" {
             file = [each Show(e): "show {e};\n"]
                    [each Struct(s): "{s:name} {" [each Field(s, v): "{v:member}"] "}\n" declares s scope]
             form member { Var(v, x, s) = "{s:name} {x};" declares v as x  types v as s }
             Use(e, v) = "{v:name}" types e as v
             Dot(e, x, f) = "{x}.{f:name}" finds f in x  types e as f
           }"#,
    );
    let edges = r#"Struct(A), Field(A, a), Var(a, "next", B), Struct(B), Field(B, b), Var(b, "next", A),
        Show(e), Dot(e, d, b), Dot(d, u, a), Use(u, A)"#;
    dsl.pairs(edges, "show A.next.next;\nA {B next;}\nB {A next;}");
    assert!(error(dsl.print(&edges.replace("d, b)", "d, a)"))).ends_with("to a would mean b"));
    assert_eq!(
        error(dsl.read("show A.x.x; A { B x; } B { A y; }")),
        "1: x: there is no member `x` here"
    );
    assert_eq!(error(dsl.read("show A.x.x; A { x x; }")), "1: x: there is no member `x` here");
}

#[test]
fn case_does_not_tell_names_apart_in_a_caseless_syntax() {
    let dsl = Dsl::new(
        r#"label Var(v: node), Use(v: node)
           syntax s input ".s" {
             caseless file = [each Var(v): "var {v:name} " declares v] [each Use(v): "use {v:name} "] }"#,
    );
    dsl.reads_as("VAR Foo use fOO", &graph("Var(v), Use(v)"));
    dsl.pairs("Var(Foo), Var(foo), Var(USE), Use(foo)", "var Foo var foo_1 var USE_1 use foo_1");
}
