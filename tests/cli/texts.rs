//! DSL text through each command.

use crate::support::Sandbox;

const SYNTAXES: &str = r#"
syntax infix input ".sum" {
  comment "--"
  Num(_, n) = "{n}"
  Var(_, x) = "{x}"
  Add(e, l, r), Volatile(e) = "{l} +! {r}"  left 1
  Add(_, l, r) = "{l} + {r}"  left 1
}
syntax postfix output ".rpn" {
  ignore Volatile
  Num(_, n) = "push {n}"
  Var(_, x) = "load {x}"
  Add(_, l, r) = "{l}\n{r}\nadd"
}"#;

fn sandbox(syntaxes: &str) -> Sandbox {
    Sandbox::of(&format!("include \"sums.rules\" {syntaxes}"))
}

#[test]
fn generate_writes_each_input_and_its_expected_output() {
    let sandbox = sandbox(SYNTAXES);
    sandbox.run("generate g.rules --goal add_zero --smallest -o out").exits(0);
    assert_eq!(
        sandbox.names("out").join(" "),
        "suite.json t001.expected.rpn t001.gxl t001.ps t001.sum"
    );
    assert_eq!(sandbox.read("out/t001.sum"), "x + 0\n");
    assert_eq!(sandbox.read("out/t001.expected.rpn"), "load x\n");
    let test = &sandbox.manifest("out")["tests"][0];
    assert_eq!([&test["text"], &test["expected"]], ["t001.sum", "t001.expected.rpn"]);
    sandbox.run("generate g.rules --goal add_zero --smallest --emit gxl -o out").exits(0);
    assert_eq!(sandbox.names("out").join(" "), "suite.json t001.gxl");
}

#[test]
fn the_texts_of_kept_tests_follow_the_syntax() {
    let sandbox = sandbox(SYNTAXES);
    sandbox.run("generate g.rules --goal add_zero --smallest -o out").exits(0);
    sandbox.write(
        "g.rules",
        sandbox.read("g.rules").replace("{l} + {r}", "{l} plus {r}").replace(".rpn", ".s"),
    );
    sandbox.run("generate g.rules --goal add_zero --extend -o out").exits(0);
    assert_eq!(
        sandbox.names("out").join(" "),
        "suite.json t001.expected.s t001.gxl t001.ps t001.sum"
    );
    assert_eq!(sandbox.read("out/t001.sum"), "x plus 0\n");
}

#[test]
fn a_text_that_cannot_be_printed_fails_the_command_but_keeps_the_suite() {
    let sandbox = sandbox(&SYNTAXES.replace("Var(_, x) = \"load {x}\"", ""));
    let outcome = sandbox.run("generate g.rules --goal add_zero --smallest -o out").exits(2);
    outcome
        .prints("1 covered")
        .notes("cannot print the output of t001 as `postfix`")
        .notes("lacks 1 of its texts");
    assert_eq!(sandbox.names("out").join(" "), "suite.json t001.gxl t001.ps t001.sum");
    assert!(sandbox.manifest("out")["tests"][0]["expected"].is_null());
}

#[test]
fn a_test_with_no_text_is_not_run_among_those_that_have_one() {
    let sandbox = sandbox(&SYNTAXES.replace("Var(_, x) = \"{x}\"", ""));
    sandbox.run("generate g.rules --goal add_zero --goal fold --smallest -o out").exits(2);
    sandbox.run("run out -- cat").refuses("t001 has no text");
}

#[test]
fn apply_is_a_compiler() {
    let sandbox =
        sandbox(SYNTAXES).with("in.SUM", "\u{feff}(count + 0)\r\n + (40+2) -- the answer");
    assert_eq!(
        sandbox.run("apply g.rules --input in.SUM --print postfix").exits(0).stdout,
        "load count\npush 42\nadd\n"
    );
    sandbox.run("apply g.rules --input in.SUM -o out.sum").exits(0);
    assert_eq!(sandbox.read("out.sum"), "count + 42\n");
    sandbox
        .run("apply g.rules --input in.SUM --print prefix")
        .refuses("the grammar has infix, postfix");
}

#[test]
fn coverage_reads_texts_and_counts_each_test_of_a_suite_once() {
    let sandbox = sandbox(SYNTAXES).with("mine/a.sum", "1 + 2").with("mine/notes.txt", "1 +");
    sandbox.run("coverage g.rules --input mine --goal fold").exits(0).prints("1 input");
    sandbox.write("g.rules", sandbox.read("g.rules").replace(".rpn", ".sum"));
    sandbox.run("generate g.rules --goal add_zero -o out").exits(0);
    sandbox.run("coverage g.rules --input out --goal add_zero").exits(0).prints("1 input");
}

#[test]
fn sample_and_convert_write_text() {
    let sandbox =
        sandbox(SYNTAXES).with("in.edges", "Result(e) Add(e, l, r) Num(l, 1) Var(r, \"y\")");
    sandbox.run("sample g.rules -n 4 --max-generate 1").exits(0).prints("\nx\n");
    sandbox.run("sample g.rules -n 1 -o some").exits(0);
    assert_eq!(sandbox.names("some"), ["r001.sum"]);
    sandbox.run("convert in.edges --grammar g.rules -o in.sum").exits(0);
    assert_eq!(sandbox.read("in.sum"), "1 + y\n");
    sandbox.run("convert in.sum --grammar g.rules -o in.svg").exits(0);
    assert!(sandbox.read("in.svg").contains(">Add<"));
}

#[test]
fn check_finds_what_the_templates_get_wrong() {
    sandbox(SYNTAXES).run("check g.rules").exits(0).prints(": ok");
    for (right, wrong, warning) in [
        (
            "Add(e, l, r), Volatile(e)",
            "Add(e, l, r)",
            "an input can hold `Volatile`, and no template of `infix` prints it",
        ),
        (
            "\"{l} + {r}\"  left 1",
            "\"{l} + {r}\"",
            "`infix` does not read back what it prints: this text is ambiguous",
        ),
        (
            "Num(_, n) = \"{n}\"",
            "Num(_, 0) = \"1\" Num(_, _) = \"0\"",
            "`infix` does not read back what it prints",
        ),
        (
            "ignore Volatile",
            "",
            "cannot print an output as `postfix`: the text would leave out Volatile(",
        ),
    ] {
        sandbox(&SYNTAXES.replace(right, wrong))
            .run("check g.rules")
            .exits(0)
            .notes(warning)
            .prints("1 warning");
    }
    sandbox(&SYNTAXES.replace(" input", "").replace(" output", ""))
        .run("check g.rules")
        .notes("tests get no text");
}
