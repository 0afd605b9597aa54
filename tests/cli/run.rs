//! `ruleprobe run`, with small shell scripts for compilers.

use std::io::Read;
use std::process::{Command, Stdio};

use itertools::Itertools;
use serde_json::json;

use crate::support::{Outcome, Sandbox};

/// A suite in `s` with these texts. Each word is a rule, and the expected output is the text.
fn suite_of(texts: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    write_suite(&sandbox, texts);
    sandbox
}

fn write_suite(sandbox: &Sandbox, texts: &[&str]) {
    let test = |(number, text): (usize, &&str)| {
        let name = format!("t{number:03}");
        let (file, expected) = (format!("{name}.txt"), format!("{name}.expected.txt"));
        sandbox.write(&format!("s/{file}"), format!("{text}\n"));
        sandbox.write(&format!("s/{expected}"), format!("{text}\n"));
        let run = text.split(' ').map(|rule| json!({ "rule": rule })).collect_vec();
        let outputs = if text.contains("race") { "several" } else { "one" };
        let expected = (!text.contains("endless")).then_some(expected);
        json!({ "name": name, "text": file, "expected": expected, "outputs": outputs,
                "input": [], "derivation": [{ "rule": "word" }], "run": run })
    };
    let tests = (1..).zip(texts).map(test).collect_vec();
    let goals = json!([{ "goal": "the goal", "test": "t002" }]);
    sandbox
        .write("s/suite.json", json!({ "format": 1, "goals": goals, "tests": tests }).to_string());
}

/// With the test's file as `$1`.
fn run_script(sandbox: &Sandbox, flags: &str, script: &str) -> Outcome {
    sandbox.write("cc.sh", script);
    sandbox.run(&format!("run s {flags} -- sh cc.sh {{}}"))
}

#[test]
fn the_file_is_an_argument_or_else_standard_input() {
    let sandbox = suite_of(&["a", "a b"]);
    sandbox.run("run s -- grep a {}").exits(0).prints("2 tests, 2 passed\n");
    sandbox.run("run s -- grep b").exits(1).prints("repeat   grep b < s/t001.txt\n");
    sandbox.run("run s --only t002 -- test --in={} = --in=s/t002.txt").exits(0).prints("1 test,");
    sandbox.run("run s -- sh -c 'test -z \"$(cat)\"' {}").exits(0);
}

#[test]
fn a_test_with_no_text_is_given_as_gxl() {
    let sandbox = Sandbox::new();
    sandbox.run("generate sums.rules --goal fold --smallest -o s").exits(0);
    sandbox.run("run s -- grep -q <gxl> {}").exits(0);
    sandbox.run("run s -- false").exits(1).prints("Result(root)").prints("goals    fold");
    sandbox.run("run s --expected -- true").refuses("none of these tests has an expected output");
}

#[test]
fn a_failure_shows_all_that_is_needed_to_repeat_it() {
    let sandbox = suite_of(&["a", "b c"]);
    let script = "grep -q a \"$0\" || { echo 'so far'; echo \"it's bad\" >&2; exit 3; }";
    let outcome = Outcome::of(sandbox.command("run s -- sh -c").args([script, "{}"])).exits(1);
    let outcome = outcome.prints(
        "FAILED t002: exit status 3\n  input    b c\n  made by  word\n  rules    b, c\n  \
         goals    the goal\n  stdout   so far\n  stderr   it's bad\n",
    );
    let line = outcome.stdout.lines().find_map(|it| it.strip_prefix("  repeat   ")).unwrap();
    let mut shell = Command::new("sh");
    Outcome::of(shell.args(["-c", line]).current_dir(sandbox.path(""))).exits(3).notes("it's bad");
}

#[test]
fn bad_usage_is_one_error() {
    let sandbox = suite_of(&["a", "b", "c"]);
    let outcome = sandbox.run("run s -- ./missing {}").refuses("cannot start \"./missing\"");
    assert_eq!(outcome.stderr.lines().count(), 1);
    sandbox.run("run s -- 'cc -c {}'").refuses("no shell splits the command");
    sandbox.run("run s --only t02 -- true").refuses("did you mean `t002`?");
    sandbox.run("run elsewhere -- true").refuses("elsewhere/suite.json");
    sandbox.run("run s --jobs 0 -- true").refuses("--jobs");
    std::fs::remove_file(sandbox.path("s/t002.txt")).unwrap();
    sandbox.run("run s -- true").refuses("s/t002.txt");
}

#[test]
fn signals_timeouts_and_endless_output_fail_and_only_signals_are_blessed() {
    let sandbox = suite_of(&["a"]);
    run_script(&sandbox, "", "kill -TERM $$").exits(1).prints("t001: signal SIGTERM");
    run_script(&sandbox, "--bless --timeout 0.05", "sleep 600").exits(1).prints("t001: timeout");
    let flood = run_script(&sandbox, "--bless --timeout 600", "yes $(printf %0999d 0)").exits(1);
    assert!(flood.prints("more than 16 MB of output").stdout.len() < 20_000);
    assert!(!sandbox.path("s/blessed").exists());
    run_script(&sandbox, "--bless", "kill -TERM $$").exits(0).prints("blessed with signal SIGTERM");
}

/// The script starts a grandchild that holds a named pipe, whose end shows that it has died.
fn assert_no_survivor(script_end: &str, act: impl FnOnce(u32), status: i32) {
    let sandbox = suite_of(&["a"]).with("cc.sh", format!("exec 3>pipe; sleep 9999 & {script_end}"));
    Outcome::of(Command::new("mkfifo").arg(sandbox.path("pipe"))).exits(0);
    let mut command = sandbox.command("run s --timeout 9999 -- sh cc.sh");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut pipe = std::fs::File::open(sandbox.path("pipe")).unwrap();
    act(child.id());
    assert_eq!(child.wait().unwrap().code(), Some(status));
    pipe.read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn a_grandchild_neither_hangs_the_run_nor_outlives_it() {
    assert_no_survivor("exit 0", |_| {}, 0);
    assert_no_survivor("yes", |_| {}, 1);
}

#[test]
fn an_interrupt_ends_the_whole_process_group() {
    let interrupt = |id| _ = Command::new("sh").args(["-c", &format!("kill -INT {id}")]).status();
    assert_no_survivor("wait", interrupt, 2);
}

#[test]
fn many_failures_give_a_short_report_that_does_not_depend_on_the_jobs() {
    let texts = (0..120).map(|nth| ["a b", "a c", "b c", "a b c"][nth % 4]).collect_vec();
    let sandbox = suite_of(&texts);
    let [one, many] = [1, 7].map(|jobs| sandbox.run(&format!("run s -j {jobs} -- grep -v 'a b'")));
    assert_eq!(one.stdout, many.stdout);
    assert!(one.stdout.lines().count() < 60);
    one.exits(1)
        .prints("suspect rules\n 1.00       60        0  a and b\n 0.82       60       30  a\n")
        .prints("60 failed (exit status 1): t001, t004, t005,")
        .prints("120 tests, 60 passed, 60 failed\n");
}

#[test]
fn later_runs_are_compared_with_the_blessed_ones() {
    let sandbox = suite_of(&["a", "b"]);
    let script = "cat $1; grep -q a $1 || { echo no >&2; exit 4; }";
    run_script(&sandbox, "--bless", script).exits(0).prints("1 blessed with exit status 4: t002");
    run_script(&sandbox, "", script).exits(0).prints("2 passed; compared with the blessed records");
    run_script(&sandbox, "--bless", script).exits(0).prints("2 tests, 2 unchanged");
    run_script(&sandbox, "", "tr a z <$1")
        .exits(1)
        .prints("t001: not the blessed output")
        .prints("-a\n           +z\n")
        .prints("t002: exit status 0, where exit status 4 was blessed");
    run_script(&sandbox, "--bless --records other", "true").exits(0);
    run_script(&sandbox, "--records other", "true").exits(0);
    run_script(&sandbox, "", script).exits(0);
}

#[test]
fn records_follow_their_inputs_when_tests_are_renumbered() {
    let (sandbox, script) = (suite_of(&["a", "b"]), "echo \"$1 ${1##*/}\"; cat $1");
    run_script(&sandbox, "--bless", script).exits(0);
    write_suite(&sandbox, &["new", "b", "a"]);
    run_script(&sandbox, "", script).exits(0).prints("1 judged by status alone, with no record");
    run_script(&sandbox, "", "true").exits(1).prints("(not the blessed output): t002, t003\n");
}

#[test]
fn bytes_that_are_not_text_are_told_apart() {
    let sandbox = suite_of(&["a"]);
    run_script(&sandbox, "--bless", r"printf '\377\r\n'").exits(0);
    run_script(&sandbox, "", r"printf '\377\r\n'").exits(0);
    run_script(&sandbox, "", r"printf '\376\r\n'").exits(1).prints(r"+\xfe");
    run_script(&sandbox, "", r"printf '\377\n'").exits(1);
}

/// As the first release wrote it, for the input `a`. Every later one must find it and read it.
const RECORD: (&str, &str) = (
    "s/blessed/87428fc522803d31.record",
    r#"{
  "ruleprobe_record": 1,
  "input": [
    "a\n"
  ],
  "status": {
    "exit": 0
  },
  "stdout": [
    "a\n"
  ],
  "stderr": []
}
"#,
);

#[test]
fn a_record_of_format_1_is_written_and_read() {
    let (sandbox, (file, record)) = (suite_of(&["a"]), RECORD);
    sandbox.run("run s --bless -- cat").exits(0);
    assert_eq!(sandbox.read(file), record);
    sandbox.write(file, format!("\u{feff}{}", record.replace('\n', "\r\n")));
    sandbox.run("run s -- cat").exits(0);
    sandbox.run("run s -- true").exits(1);
}

#[test]
fn a_file_that_is_no_record_of_this_input_is_never_used_or_replaced() {
    let (sandbox, (file, record)) = (suite_of(&["a"]), RECORD);
    for (text, cause) in [
        ("my notes".into(), "not a record that ruleprobe wrote"),
        (record.replace(": 1", ": 2"), "it has format 2"),
        (record.replace("a\\n", "b\\n"), "not that of the test"),
    ] {
        sandbox.write(file, &text);
        sandbox.run("run s -- cat").refuses(cause);
        sandbox.run("run s --bless -- cat").refuses(file);
        assert_eq!(sandbox.read(file), text);
    }
}

#[test]
fn a_write_that_fails_leaves_the_record_whole() {
    let (file, record) = RECORD;
    let sandbox = suite_of(&["a"]).with(file, record);
    let script = "trap '' XFSZ; ulimit -f 0; exec \"$0\" run s --bless -- echo new";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_ruleprobe")]).current_dir(sandbox.path(""));
    Outcome::of(&mut shell).refuses("cannot write");
    assert_eq!(sandbox.files("s/blessed").into_values().collect_vec(), [record]);
}

#[test]
fn expected_outputs_are_compared_but_for_white_space_at_the_ends() {
    let sandbox = suite_of(&["a", "a race", "a endless"]);
    run_script(&sandbox, "--expected", r#"printf '%s \t\r\n\n' "$(cat $1)""#)
        .exits(0)
        .prints("1 judged by status alone, with no expected output: t003\n3 tests, 3 passed");
    run_script(&sandbox, "--expected", "cat $1; exit 1").exits(1).prints("3 failed");
    run_script(&sandbox, "--expected", "echo z")
        .exits(1)
        .prints("-a\n           +z\n")
        .prints("1 inconclusive (not the expected output, but the rules allow several): t002");
    run_script(&sandbox, "--expected --only t002", "echo z").exits(0);
}

#[test]
fn junit_holds_any_output() {
    let sandbox = suite_of(&["a", "b", "race"]);
    let script = r"grep a $1 || printf '<&]]>\000\033\377\357\277\277'";
    run_script(&sandbox, "--expected --junit j.xml", &script.replace("grep a", "grep -x a"))
        .exits(1);
    let xml = sandbox.read("j.xml");
    assert!(xml.contains(r#"tests="3" failures="1" errors="0" skipped="1""#), "{xml}");
    assert!(xml.contains(r#"<failure message="not the expected output">"#), "{xml}");
    assert!(xml.contains("&lt;&amp;]]&gt;"), "{xml}");
    assert!(!xml.contains(|it: char| it == '\u{ffff}' || it.is_control() && it != '\n'), "{xml}");
}

#[test]
fn generate_and_coverage_pass_over_records_and_shrunk_inputs() {
    let sandbox = Sandbox::new();
    sandbox.run("generate sums.rules -o s").exits(0);
    let coverage = || sandbox.run("coverage sums.rules --input s --json").stdout;
    let before = coverage();
    sandbox.run("run s --shrink sums.rules -- false").exits(1).prints("to size 1:");
    sandbox.run("run s --bless -- cat").exits(0);
    assert_eq!(coverage(), before);
    let kept = || [sandbox.files("s/blessed"), sandbox.files("s/.shrunk")];
    let before = kept();
    sandbox.run("generate sums.rules --goal 'fold feeds fold' -o s").exits(0);
    assert_eq!(kept(), before);
}
