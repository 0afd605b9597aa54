//! `sample`, `apply --trace` and `apply --why`.

use crate::support::{EVERYTHING, Outcome, Sandbox};

fn apply(input: &str, flags: &str) -> Outcome {
    let sandbox = Sandbox::of(EVERYTHING).with("in.edges", input);
    sandbox.run(&format!("apply g.rules --input in.edges {flags}"))
}

#[test]
fn samples_follow_the_seed_and_can_be_measured() {
    let sandbox = Sandbox::of(EVERYTHING);
    let sample = |flags| sandbox.run(&format!("sample g.rules {flags}")).exits(0).stdout;
    assert_eq!(sample("-n 3").matches("// input").count(), 3);
    assert_eq!(sample(""), sample("--seed 0"));
    assert_ne!(sample(""), sample("--seed 1"));
    sample("-n 7 -o random --format gxl");
    sandbox.run("coverage g.rules --input random").prints("7 inputs");
    sandbox.run("sample g.rules -o random").refuses("it is not empty");
}

#[test]
fn too_few_samples_exit_with_1() {
    Sandbox::of("start { A }").run("sample g.rules").exits(1).prints("A\n").notes("only 1 input");
    Sandbox::of("start { A } forbid A").run("sample g.rules").exits(1).notes("no input of");
}

#[test]
fn a_trace_shows_each_step_with_all_that_it_changes() {
    let input = r#"Bin(e, "*", l, r) Num(r, 0) Bin(l, "+", x, z) Var(x, "x") Num(z, 0)"#;
    let expected = r#"phase simplify
    1  add_zero  take Bin(l, "+", x, z), Num(z, 0)  remove Var(x, "x")  add Var(l, "x")
    2  times_zero  take Bin(e, "*", l, r), Num(r, 0)  given Pure(l)  make Num(e, 0)  remove Var(l, "x")
"#;
    let traced = apply(input, "--trace").exits(0);
    assert_eq!((&*traced.stdout, &*traced.stderr), ("Num(e, 0)\n", expected));
}

#[test]
fn why_names_the_first_obstacle() {
    let product = r#"Bin(e, "*", c, z) Call(c) Num(z, 0)"#;
    for (input, rule, answer) in [
        (product, "times_zero", "`Pure(l)` does not hold for l = c"),
        (product, "shift(2, 1)", "there is no Num(z, 2) for `Num(r, 2)`, but there is Num(z, 0)"),
        (product, "negative", "`n < 0` fails for n = 0"),
        (r#"Bin(e, "<", l, r) Num(l, 4) Num(r, 0)"#, "compare", "`unless any Num(_, 4)` holds"),
        (r#"Bin(e, "<", l, r) Num(l, 1) Num(r, 0)"#, "untrue", "it first fires as step 2"),
        (
            r#"Bin(e, "*", l, r) Num(l, -1) Num(r, 0)"#,
            "negative",
            "applies until step 1, times_zero",
        ),
    ] {
        apply(input, &format!("--why '{rule}'")).exits(0).prints(answer);
    }
    apply(product, "--why untru").refuses("did you mean `untrue`?");
}
