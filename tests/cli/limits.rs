//! The stated limits, and inputs that are merely large. All run under a cap on memory and time.

#![cfg(unix)]

use itertools::Itertools;

use crate::support::{Outcome, Sandbox};

const DEPTH: usize = 100_000;

fn capped(sandbox: &Sandbox, arguments: &str) -> Outcome {
    sandbox.run_under("ulimit -v 3000000; ulimit -t 60", arguments)
}

#[test]
fn past_a_limit_comes_a_refusal() {
    let edges = |count: usize| (0..count).map(|it| format!("A(n{it})")).join(", ");
    let making = |made: String| format!("generate {{ rule r {{ make {made} }} }}");
    for (text, cause) in [
        (making(format!("A({}1{})", "(".repeat(DEPTH), ")".repeat(DEPTH))), "1000 tokens at most"),
        (making(format!("A({})", ["1"; 256].join(", "))), "the limit is 255"),
        (making(edges(DEPTH)), "1000 edges at most"),
        (
            "generate { rule r for n in 0..9223372036854775807 { } }".to_owned(),
            "10000 rows at most",
        ),
    ] {
        capped(&Sandbox::of(&text), "check g.rules").refuses(cause);
    }
    let sandbox = Sandbox::new();
    (0..300).for_each(|it| {
        sandbox.write(&format!("{it}.rules"), format!("include \"{}.rules\"", it + 1))
    });
    capped(&sandbox, "check 0.rules").refuses("200 deep at most");
    for name in ["huge.rules", "huge.gxl"] {
        std::fs::File::create(sandbox.path(name)).unwrap().set_len(8 << 30).unwrap();
        capped(&sandbox, &format!("convert {name} -o out.rules")).refuses("1 GiB at most");
    }
}

#[test]
fn declared_entities_are_refused_and_not_fetched() {
    for declaration in [r#""aaaaaaaaaa""#, r#"SYSTEM "sums.rules""#] {
        let label = "<rel><attr name='label'><string>&e;</string></attr></rel>";
        let text =
            format!("<!DOCTYPE gxl [<!ENTITY e {declaration}>]><gxl><graph>{label}</graph></gxl>");
        capped(&Sandbox::new().with("g.gxl", text), "convert g.gxl -o g.edges")
            .refuses("entity `e`");
    }
}

#[test]
fn a_deep_tree_overflows_no_stack() {
    let text = format!("{}1{}\n", "x + (".repeat(DEPTH) + "x + ", ")".repeat(DEPTH));
    let walker =
        "predicate Ends(e) { keep Num(e, _) } predicate Ends(e) { keep Bin(e, _, _, r), Ends(r) }
                  phase last { rule seen { keep Result(e), Ends(e) unless Seen make Seen } }";
    let sandbox = Sandbox::of(walker).with("deep.calc", &text);
    sandbox.run("init s.rules").exits(0);
    assert!(
        capped(&sandbox, "apply s.rules --input deep.calc --print calc").exits(0).stdout == text
    );
    for command in [
        "convert --grammar s.rules deep.calc -o deep.gxl",
        "convert deep.gxl -o deep.json",
        "convert deep.json -o deep.edges",
        "convert deep.edges -o deep.svg",
    ] {
        capped(&sandbox, command).exits(0);
    }
    capped(&sandbox, "apply s.rules g.rules --input deep.edges").exits(0).prints("Seen");
    capped(&sandbox, "coverage s.rules g.rules --input deep.edges --goal seen --goal binary")
        .exits(0);
    sandbox.write("nested.json", "[".repeat(DEPTH));
    sandbox.write("nested.gxl", format!("<gxl><graph>{}", "<node>".repeat(DEPTH)));
    for name in ["nested.json", "nested.gxl"] {
        capped(&sandbox, &format!("convert {name} -o out.edges")).refuses(name);
    }
}

#[test]
fn what_never_ends_gets_a_message() {
    let sandbox = Sandbox::of("start { S } nonterminal S generate { rule r { take S make S, S } }");
    capped(&sandbox, "generate g.rules -o out").exits(0).notes("cannot be closed");
    capped(&sandbox, "sample g.rules").exits(1).notes("no input of at most 30 steps");
    let sandbox = Sandbox::of("phase p { rule grow { keep A make A } }").with("a.edges", "A");
    capped(&sandbox, "apply g.rules --input a.edges").exits(1).notes("`grow` repeats");
}
