//! `check`: errors and warnings.

use crate::support::{Outcome, Sandbox};

fn check(grammar: impl AsRef<[u8]>) -> Outcome {
    Sandbox::new().with("g.rules", grammar).run("check g.rules")
}

#[test]
fn a_sound_grammar_gets_one_line() {
    let checked = Sandbox::new().run("check sums.rules").exits(0);
    assert_eq!((&*checked.stdout, &*checked.stderr), ("7 rules, 1 phase: ok\n", ""));
}

#[test]
fn an_error_shows_file_line_source_and_suggestion() {
    let expected = "\
error: `valeu` is not bound
 --> g.rules:2:32
  |
2 |   rule a { take N(value) where valeu > 1 }
  |                                ^^^^^
  |
  = help: did you mean `value`?
";
    let checked = check("generate {\n  rule a { take N(value) where valeu > 1 }\n}");
    assert_eq!(checked.exits(2).stderr, expected);
}

#[test]
fn all_errors_come_at_once_and_in_order() {
    let checked = check(
        "start { Expr(root) }
         nonterminl Expr
         generate {
           rule a { tak Expr(e) }
           rule b { take Expr(e, f) }
           rule b { take Expr(e) make Num(e, n + 1) }
         }
         phase p orderd { rule c { } }",
    );
    let places = checked.stderr.lines().filter_map(|line| line.split(" g.rules:").nth(1));
    let lines = places.filter_map(|place| Some(place.split_once(':')?.0));
    assert_eq!(lines.collect::<Vec<_>>(), ["2", "4", "5", "6", "6", "8"]);
    checked
        .refuses("did you mean `nonterminal`?")
        .notes("did you mean `take`?")
        .notes("`Expr` has 2 terms here, but 1 at g.rules:1")
        .notes("there is already a rule `b`, at g.rules:5")
        .notes("`n` is not bound")
        .notes("did you mean `ordered`?");
}

#[test]
fn each_error_names_its_cause() {
    for (grammar, cause) in [
        ("rule a { }", "this rule stands outside any block"),
        ("generate { rule a {", "the text ends here"),
        ("start { A(\"x) }", "no closing quote"),
        (r#"start { A("\q") }"#, "an escape or a character that JSON lacks"),
        ("start { A(9223372036854775808) }", "does not fit in 64 bits"),
        ("start { A(_) }", "a node here needs a name"),
        ("generate { rule a { take A(n + 1) } }", "a computed term cannot stand in an edge"),
        ("forbid A(n) if m > 1", "`m` is not bound"),
        ("syntax s { {", "`}` to close the block"),
        (&format!("start {{ A({}1) }}", "(".repeat(100_000)), "tokens at most"),
    ] {
        check(grammar).refuses(cause).notes("g.rules:1:");
    }
}

#[test]
fn a_label_that_nothing_makes_is_a_warning() {
    check("start { Number(1) } phase p { rule a { take Numbr(n) } }")
        .exits(0)
        .notes("warning: `Numbr` is used but never made")
        .notes("did you mean `Number`?");
}

#[test]
fn a_rule_that_can_never_fire_is_a_warning() {
    check("start { A(1) } phase p { rule a { take A(2) } }")
        .exits(0)
        .notes("warning: rule `a` can never fire")
        .prints("1 warning");
}

#[test]
fn a_nonterminal_that_cannot_be_closed_is_a_warning() {
    check("start { L } nonterminal L generate { rule more { take L make Item, L } }")
        .exits(0)
        .notes("warning: the nonterminal `L` cannot be closed")
        .prints("1 warning");
}

#[test]
fn habits_from_other_languages_get_advice() {
    for (rule, advice) in [
        ("make A('x')", "straight double quotes"),
        ("make A(“x”)", "straight double quotes"),
        ("# note", "a comment begins with `//`"),
        ("/* note */", "a comment begins with `//`"),
        ("take A; make B", "only white space stands between clauses"),
        ("take A, make B", "`make` was read as a name"),
        ("take A(n) where n > 1, make B", "`make` was read as a name"),
    ] {
        check(format!("generate {{ rule a {{ {rule} }} }}")).refuses(advice);
    }
}

#[test]
fn another_encoding_is_refused_with_its_line() {
    check(b"start { }\n// gr\xfc\xdfe\n").refuses("g.rules: line 2 is not UTF-8");
}
