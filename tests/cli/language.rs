//! How `.rules` files may be spelled and split.

use crate::support::{SUMS, Sandbox};

#[test]
fn includes_are_relative_to_their_file_and_read_once() {
    Sandbox::new()
        .with("main.rules", r#"include "lib/a.rules" include "lib/b.rules" start { A }"#)
        .with("lib/a.rules", r#"include "b.rules" phase second { rule a { take B } }"#)
        .with("lib/b.rules", r#"include "../main.rules" phase first { rule b { take A make B } }"#)
        .run("generate main.rules lib/a.rules --goal 'b feeds a' -o out")
        .exits(0);
}

#[test]
fn errors_of_includes_name_their_own_file() {
    Sandbox::new()
        .with("main.rules", "include \"broken.rules\"\ninclude \"missing.rules\"")
        .with("broken.rules", "\n\nstart {")
        .run("check main.rules")
        .refuses("broken.rules:3:")
        .notes("cannot read missing.rules")
        .notes("main.rules:2:");
}

#[test]
fn keywords_are_names_where_no_keyword_is_expected() {
    let grammar = "start { take(rule) }
        phase phase { rule rule { take take(make) make keep(make) } rule not { take keep(in) } }";
    let sandbox = Sandbox::new().with("g.rules", grammar);
    let command = "generate g.rules --goal 'rule feeds not' --goal not --cover rules -o out";
    sandbox.run(command).exits(0);
}

#[test]
fn names_may_be_quoted_or_unicode() {
    let grammar = r#"start { "a b"(größe) } phase "p 1" { rule "create proc" { take "a b"(値) } }"#;
    let sandbox = Sandbox::new().with("g.rules", grammar);
    sandbox.run(r#"generate g.rules --goal '"create proc"' -o out"#).exits(0);
    assert_eq!(sandbox.manifest("out")["tests"][0]["input"][0], r#""a b"(größe)"#);
    sandbox.run("generate g.rules --goal 'create proc' -o out").refuses("this name needs quotes");
}

#[test]
fn crlf_and_a_byte_order_mark_change_nothing() {
    let windows = format!("\u{feff}// A comment.{SUMS}").replace('\n', "\r\n");
    let sandbox = Sandbox::new().with("windows.rules", &windows);
    sandbox.run("convert sums.rules -o a.rules").exits(0);
    sandbox.run("convert windows.rules -o b.rules").exits(0);
    assert_eq!(sandbox.read("a.rules"), sandbox.read("b.rules"));
    sandbox.write("windows.rules", windows.replace("rule sum ", "rul sum "));
    sandbox.run("check windows.rules").refuses("windows.rules:7:3");
}

#[test]
fn named_start_blocks_are_alternatives() {
    let grammar = "start { Both } start left { L } start right { R }
        phase p { rule l { take L keep Both } rule r { take R keep Both } }";
    let sandbox = Sandbox::new().with("g.rules", grammar);
    sandbox.run("generate g.rules --goal r --goal 'l and r' -o out").exits(1);
    let manifest = sandbox.manifest("out");
    assert_eq!(manifest["tests"][0]["start"], "right");
    assert_eq!(manifest["goals"][1]["verdict"], "infeasible");
}

#[test]
fn forbid_rules_out_inputs() {
    let sandbox = Sandbox::new().with("no-zero.rules", "forbid Num(_, n) if n < 1");
    sandbox.run("generate sums.rules no-zero.rules --goal fold -o out").exits(0);
    let command = "generate sums.rules no-zero.rules --goal add_zero --max-generate 3 -o out";
    sandbox.run(command).exits(1).prints("0 tests");
}
