//! Slips in templates, in texts, and graphs that no text can stand for.

use ruleprobe::language::parse_grammar;

use crate::{Dsl, error};

fn sums(templates: &str) -> String {
    format!(
        "start {{ Top(root) }} label Top(e: node), Num(e: node, n: int), Add(e: node, l: node, r: node), Mark(e: node)
         syntax s input \".s\" {{ Num(_, n) = \"{{n}}\"  {templates} }}"
    )
}

#[test]
fn a_slip_in_a_template_is_named() {
    for (templates, expected) in [
        (r#"Ad(e, l, r) = "{l}{r}""#, "Ad: the grammar has no label `Ad`"),
        (r#"Add(e, l) = "{l}""#, "Add: `Add` has an arity of 3, not 2"),
        (r#"Add(e, l, r) = "{l} + {x}""#, "{x}: the template has no variable `x`"),
        (r#"Add(e, l, r) = "{l} +""#, "Add: this template does not print `r`"),
        (r#"Add(e, l, r) = "{l:xm}{r}""#, "{l:xm}: there is no form `xm`"),
        (
            r#"Add(e, l, r) = ["{l}{r}"]"#,
            "[: a group with no edges holds text and exactly one hole",
        ),
        (
            r#"Add(e, l, r) = "{l}{r}" left"#,
            "}: expected a precedence from 0 to 1000000, found `}`",
        ),
        (r#"Add(e, l, r) = l "+" r"#, "l: expected the template's text, in quotes, found `l`"),
        (r#"Add(e, l, _) = "{l}" declares e in e"#, "e: this is no hole of the template itself"),
        (r#"Num(e, n) if n > 1 = "{n}""#, "n: a template can only test `x in …`"),
        (r#"Num(e, "x") = "x""#, "Num: \"x\" cannot be the `n` of `Num` (int)"),
        (r#"1 = "one""#, "1: a template for a value stands in a form"),
        ("use t", "t: there is no syntax `t`"),
        (r#"} syntax t input ".t" {"#, "t: `s` is the input's syntax already"),
        ("} syntax t output {", "t: `t` needs a file extension"),
        (
            r#"} syntax t "./../x" {"#,
            "\"./../x\": an extension is a dot and then letters or digits, such as \".calc\"",
        ),
        (r#"} syntax t ".GXL" {"#, "\".GXL\": a suite has other files with this extension"),
    ] {
        assert_eq!(
            error(parse_grammar(&sums(templates)).and_then(Dsl::of)),
            format!("2: {expected}")
        );
    }
}

#[test]
fn a_slip_in_a_text_names_its_line_and_what_was_expected() {
    let dsl = Dsl::stackvm();
    for (text, expected) in [
        ("print 1;\nlet x int = 1;", "2: int: expected `:`, found `int`"),
        ("let x: byte = 1;", "1: byte: expected `bool` or `int`, found `byte`"),
        ("\n\nlet x:\n", "3: : expected `bool` or `int`, but the text ends here"),
        (
            "print 1 +;",
            "1: ;: expected a name, an integer, `!`, `(`, `-`, `false` or `true`, found `;`",
        ),
        ("print 1; /* print 2;", "1: /: this comment is never closed"),
        ("print 1 < 2 < 3;", "1: <: expected `;`, `&&`, `*`, `+`, `-`, `?` or `||`, found `<`"),
    ] {
        assert_eq!(error(dsl.read(text)), expected);
    }
    assert!(error(dsl.read("print 99999999999999999999;")).contains("does not fit in 64 bits"));
}

#[test]
fn an_ambiguous_text_says_so_however_long_it_is() {
    let dsl = Dsl::new(&sums(r#"Add(_, l, r) = "{l} + {r}""#));
    assert!(dsl.read("1 + 2").is_ok());
    assert_eq!(
        error(dsl.read("1 + 2 + 3")),
        "1: 1 + 2 + 3: this text is ambiguous: it can be read in two ways"
    );
    assert!(error(dsl.read(&format!("1{}", " + 1".repeat(10_000)))).contains("in too many ways"));
}

#[test]
fn a_term_that_the_text_leaves_out_cannot_be_read() {
    let dsl = Dsl::new(&sums(r#"Mark(e), Num(e, _n) = "?""#));
    assert!(error(dsl.read("?")).starts_with("1: ?: the text does not say what `_n` is"));
}

#[test]
fn nothing_is_left_out_in_silence() {
    let dsl = Dsl::new(&sums(r#"Add(_, l, r) = "({l} + {r})""#));
    for (edges, expected) in [
        ("Top(e), Num(e, 1), Mark(e)", "the text would leave out Mark(e)"),
        ("Top(e), Num(e, 1), Num(e, 1)", "the text would leave out Num(e, 1)"),
        ("Top(e), Num(e, 1), Num(lost, 2)", "the text would leave out Num(lost, 2)"),
        ("Top(e), Add(e, l, r), Num(l, 1), Mark(r)", "r, which has Mark(r), fits no template here"),
        (
            "Top(e), Add(e, l, e), Num(l, 1)",
            "e, which has Top(e), Add(e, l, e), is a part of itself",
        ),
        ("Num(e, 1)", "it lacks the edges of the `file` template"),
    ] {
        let found = error(dsl.print(edges));
        assert!(found.ends_with(&format!("cannot print it as `s`: {expected}")), "{found}");
    }
    let doubling = String::from_iter((0..64).map(|it| format!("Add(n{it}, n{0}, n{0}), ", it + 1)));
    assert!(error(dsl.print(&format!("Top(n0), {doubling} Num(n64, 1)"))).contains("too long"));
    assert_eq!(Dsl::new(&sums("ignore Mark")).print("Top(e), Num(e, 1), Mark(e)").unwrap(), "1\n");
}
