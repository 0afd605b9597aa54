//! `apply`.

use crate::support::Sandbox;

const APPLY: &str = "apply sums.rules --input in.edges";

fn with_sum() -> Sandbox {
    Sandbox::new()
        .with("in.edges", "\u{feff}Result(e), Add(e, l, r)\r\nNum(l, 40)\r\nNum(r, 2),\r\n")
}

#[test]
fn edges_and_gxl_are_translated_alike() {
    let sandbox = with_sum();
    sandbox.run("convert in.edges -o in.gxl").exits(0);
    for command in [APPLY, "apply sums.rules --input in.gxl"] {
        let applied = sandbox.run(command).exits(0);
        assert_eq!((&*applied.stdout, &*applied.stderr), ("Result(e)\nNum(e, 42)\n", ""));
    }
}

#[test]
fn the_output_may_go_to_a_file() {
    let sandbox = with_sum();
    assert_eq!(sandbox.run(&format!("{APPLY} -o out.gxl")).exits(0).stdout, "");
    assert!(sandbox.read("out.gxl").contains("<int>42</int>"));
}

#[test]
fn a_partial_phase_goes_on_as_long_as_it_can() {
    let grammar = "phase p partial { rule down { take N(n) where n > 0 make N(n - 1) } }";
    let sandbox = Sandbox::new().with("g.rules", grammar).with("in.edges", "N(9)");
    assert_eq!(sandbox.run("apply g.rules --input in.edges").exits(0).stdout, "N(0)\n");
}

#[test]
fn a_translation_with_no_end_exits_with_1() {
    let sandbox = with_sum().with("g.rules", "phase p { rule spin { } }");
    sandbox
        .run("apply sums.rules g.rules --input in.edges --max-steps 20 -o out.edges")
        .exits(1)
        .notes("phase `p` has not ended after 19 steps: `spin` repeats");
    assert!(!sandbox.path("out.edges").exists());
}

#[test]
fn a_bad_input_is_refused() {
    for (input, cause) in [("Num(a)", "Num has arity 2"), ("Num(a, 1)\nNum(b 2)", "in.edges:2:7")] {
        Sandbox::new().with("in.edges", input).run(APPLY).refuses(cause);
    }
}

#[test]
fn a_long_input_is_read_to_its_end() {
    let edges: String = (0..3000).map(|n| format!("Num(a{n}, -{})\n", n + 1)).collect();
    assert_eq!(Sandbox::new().with("in.edges", &edges).run(APPLY).exits(0).stdout, edges);
    Sandbox::new().with("in.edges", &(edges + "Num(b 2)")).run(APPLY).refuses("in.edges:3001:7");
}

#[test]
fn a_label_that_the_grammar_lacks_is_a_warning() {
    let applied = Sandbox::new().with("in.edges", "Nmu(a, 1), Nmu(b, 2)").run(APPLY).exits(0);
    assert_eq!(applied.stderr.matches("warning: ").count(), 1);
    applied.notes("did you mean `Num`?").prints("Nmu(a, 1)");
}
