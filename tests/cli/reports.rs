//! `--lcov` and `--html`, and the same reports on inputs that were measured.

use itertools::Itertools;
use ruleprobe::diagnostic::Source;
use ruleprobe::graph::Graph;
use ruleprobe::language::{parse_goal, parse_grammar, parse_graph};
use ruleprobe::report::{Report, Row, Status};
use ruleprobe::runs::Outputs;
use ruleprobe::stream::in_memory;
use ruleprobe::suite::Test;
use serde_json::{Value, json};

use crate::support::{EVERYTHING, SUMS, Sandbox, rules_of};

const AWKWARD: &str = include_str!("awkward.rules");

const GENERATOR: &str = "start { S } nonterminal S
generate {
  rule a { take S make A }
  rule ab { take S make A, B }
  rule c { take S make C }
}
include \"sub/phase.rules\"";

const PHASE: &str = "phase p {
  rule use_a {
    take A
    // Neither this line nor the next is code.

    unless B
    make Done
  }
  rule dead { take Nothing }
  rule use_c { take C } rule use_done { take Done }
}";

fn two_files() -> Sandbox {
    Sandbox::new().with("main.rules", GENERATOR).with("sub/phase.rules", PHASE)
}

/// What follows the key in each line that has it.
fn fields<'a>(record: &'a str, key: &str) -> Vec<&'a str> {
    record.lines().filter_map(|line| line.strip_prefix(key)?.strip_prefix(':')).collect()
}

fn records(lcov: &str) -> Vec<&str> {
    lcov.split_terminator("\nend_of_record\n").collect()
}

/// The page's data of that id, cut out as a browser would.
fn block(page: &str, id: &str) -> Value {
    let (_, rest) = page.split_once(&format!("id=\"{id}\">")).unwrap();
    serde_json::from_str(rest.split_once("</script").unwrap().0).unwrap()
}

fn named<'a>(items: &'a Value, name: &str) -> &'a Value {
    items.as_array().unwrap().iter().find(|item| item["name"] == name).unwrap()
}

#[test]
fn lcov_has_a_record_for_each_file_and_no_miss_for_a_dead_rule() {
    let sandbox = two_files();
    sandbox.run("generate main.rules -o out --lcov out/rules.info").exits(0);
    let lcov = sandbox.read("out/rules.info");
    let [main, phase] = records(&lcov)[..] else { panic!("{lcov}") };
    for (record, name) in [(main, "main.rules"), (phase, "sub/phase.rules")] {
        let path = sandbox.path(name).canonicalize().unwrap();
        assert_eq!(fields(record, "SF"), [path.to_str().unwrap()]);
    }
    assert_eq!(fields(main, "FN"), ["3,a", "4,ab", "5,c"]);
    assert_eq!(fields(phase, "FN"), ["2,use_a", "10,use_c", "10,use_done"]);
    let lines = fields(phase, "DA").into_iter().map(|it| it.split_once(',').unwrap().0);
    assert_eq!(lines.collect_vec(), ["2", "3", "6", "7", "8", "10"]);
    assert_eq!([fields(phase, "LF"), fields(phase, "LH")], [["6"], ["6"]]);
}

#[test]
fn lcov_counts_every_test_in_which_a_rule_fires() {
    let sandbox = Sandbox::new();
    sandbox.run("generate sums.rules -o out --lcov rules.info").exits(0);
    let (lcov, manifest) = (sandbox.read("rules.info"), sandbox.manifest("out"));
    assert_eq!(fields(&lcov, "FNDA").len(), 7);
    for (count, rule) in fields(&lcov, "FNDA").iter().map(|it| it.split_once(',').unwrap()) {
        let has_rule = |steps: &Value| rules_of(steps).split(' ').contains(&rule);
        let tests = manifest["tests"].as_array().unwrap().iter();
        let tests = tests.filter(|test| has_rule(&test["derivation"]) || has_rule(&test["run"]));
        assert_eq!(count, tests.count().to_string(), "{rule}");
    }
}

#[test]
fn lcov_puts_goals_on_their_lines_and_shows_a_miss_on_a_shared_line() {
    let sandbox = two_files();
    let goals = "--goal 'use_a blocked 1' --goal 'use_a feeds use_done' --goal 'use_a and dead'";
    sandbox.run(&format!("generate main.rules {goals} -o out --lcov rules.info")).exits(1);
    let lcov = sandbox.read("rules.info");
    assert_eq!(fields(&lcov, "BRDA"), ["6,5,0,1", "10,3,1,1"]);
    assert!(fields(records(&lcov)[1], "DA").contains(&"10,0"), "{lcov}");
}

#[test]
fn gtxl_rules_keep_their_own_lines() {
    let sandbox = Sandbox::new();
    sandbox.run("convert sums.rules -o sums.gtxl").exits(0);
    sandbox.run("generate sums.gtxl --cover rules,nacs -o out --lcov l --html h").exits(0);
    let (lcov, xml) = (sandbox.read("l"), sandbox.read("sums.gtxl"));
    let line = |field: &str| {
        let number: usize = field.split(',').next().unwrap().parse().unwrap();
        xml.lines().nth(number - 1).unwrap()
    };
    assert_eq!(fields(&lcov, "FN").into_iter().filter(|it| line(it).contains("<Rule ")).count(), 7);
    assert!(line(fields(&lcov, "BRDA")[0]).contains("<rel"));
    let overview = block(&sandbox.read("h"), "overview");
    assert!(named(&overview["rules"], "fold")["printed"].as_str().unwrap().contains("rule fold"));
}

#[test]
fn names_break_no_record_and_are_never_markup() {
    let sandbox = Sandbox::new().with("awkward.rules", AWKWARD);
    sandbox.run("generate awkward.rules -o out --lcov l --html h").exits(0);
    let (lcov, page) = (sandbox.read("l"), sandbox.read("h"));
    assert_eq!(records(&lcov).len(), 1);
    assert!(fields(&lcov, "FN").contains(&r#"17,"a\u002cb\nend_of_record\r\u2028\\ ../""#));

    let (overview, manifest) = (block(&page, "overview"), sandbox.manifest("out"));
    let tests = manifest["tests"].as_array().unwrap();
    for tag in ["<script", "</script"] {
        assert_eq!(page.matches(tag).count(), 2 + tests.len());
    }
    assert!(!page.contains("<!--") && !page.contains("<img") && !page.contains("<b>"));
    let rules = overview["rules"].as_array().unwrap();
    let mut pictures = rules.iter().map(|rule| rule["drawing"]["svg"].clone()).collect_vec();
    for (id, test) in tests.iter().enumerate() {
        let shown = block(&page, &format!("test-{id}"));
        assert_eq!(shown["input"]["edges"]["first"], test["input"]);
        assert_eq!(shown["run"]["first"], test["run"]);
        pictures.extend(["input", "output"].map(|it| shown[it]["drawing"]["svg"].clone()));
    }
    let tags = pictures.iter().flat_map(|svg| svg.as_str().unwrap().split('<').skip(1));
    let tags = tags.map(|tag| tag.trim_start_matches('/').split([' ', '>']).next().unwrap());
    let tags = tags.unique().sorted().join(" ");
    assert_eq!(tags, "circle path polygon rect svg text title");
}

#[test]
fn the_page_has_each_verdict_and_rule_and_is_the_same_on_any_number_of_threads() {
    let sandbox = two_files();
    let [page, again] = ["1", "3"].map(|threads| {
        let mut command = sandbox.command("generate main.rules -o out --html page.html");
        assert!(command.env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
        sandbox.read("page.html")
    });
    assert!(page == again && page.contains("default-src 'none'"));
    let overview = block(&page, "overview");
    assert_eq!(overview["goals"][1]["status"], "infeasible");
    assert_eq!(overview["goals"][1]["note"], sandbox.manifest("out")["goals"][1]["reason"]);
    let rule = named(&overview["rules"], "use_a");
    assert_eq!((&rule["file"], &rule["line"]), (&json!("sub/phase.rules"), &json!(2)));
    let source = rule["source"].as_str().unwrap();
    assert!(source.starts_with("rule use_a {\n  take A\n") && source.ends_with("Done\n}"));
    for part in [">- take<", ">+ make<", ">unless 1<", "stroke-dasharray"] {
        assert!(rule["drawing"]["svg"].as_str().unwrap().contains(part), "{part}");
    }
}

#[test]
fn a_report_that_cannot_be_written_is_an_error_that_spares_the_suite() {
    let sandbox = Sandbox::new();
    for flag in ["--html", "--lcov"] {
        let outcome = sandbox.run(&format!("generate sums.rules -o out {flag} missing/file"));
        outcome.exits(2).notes("cannot write missing/file");
        assert_eq!(sandbox.manifest("out")["format"], 1);
    }
}

fn results(count: usize) -> Graph {
    parse_graph(&Source::new("input", "Result(root)\n".repeat(count))).unwrap()
}

fn measured(edges: usize) -> Test {
    Test {
        no_end: None,
        name: "input".to_owned(),
        start: None,
        input: results(edges),
        derivation: Vec::new(),
        run: Vec::new(),
        output: Some(results(edges)),
        outputs: Outputs::One,
    }
}

/// The tracefile and the page, where the first test must fire `fold` and all others may.
fn reports_on(tests: &[Test]) -> (String, String) {
    let grammar = parse_grammar(SUMS).unwrap();
    let goal = &parse_goal("fold", &grammar).unwrap();
    let (must, may) = (vec![0], (1..tests.len()).collect());
    let rows = vec![Row { goal, status: Status::Forced, must, may, note: "" }];
    let report = Report { grammar: &grammar, rows, tests };
    (in_memory(|out| report.write_lcov(out)), in_memory(|out| report.write_html(out)))
}

#[test]
fn measured_inputs_say_nothing_of_generating_rules() {
    let (lcov, page) = reports_on(&vec![measured(1); 14]);
    assert_eq!(fields(&lcov, "FNDA"), ["14,fold", "0,add_zero", "0,drop_zero"]);
    let overview = block(&page, "overview");
    assert_eq!(named(&overview["rules"], "sum")["standing"], "unmeasured");
    assert_eq!(overview["goals"][0]["may"], "eff3");
}

#[test]
fn the_page_shows_the_other_output() {
    let outputs = Outputs::Several(Box::new([results(1), results(2)]));
    let (_, page) = reports_on(&[Test { outputs, ..measured(1) }]);
    assert_eq!(block(&page, "overview")["tests"][0]["ambiguous"], true);
    let others = &block(&page, "test-0")["others"];
    assert_eq!((&others[0]["edges"]["total"], &others[1]), (&json!(2), &Value::Null));
}

#[test]
fn the_page_says_what_it_does_not_draw() {
    let mut tests = vec![measured(200); 126];
    tests.extend([measured(600), measured(1)]);
    let (_, page) = reports_on(&tests);
    let input = |id: usize| block(&page, &format!("test-{id}"))["input"].take();
    assert!(input(0)["drawing"]["svg"].is_string() && input(127)["drawing"]["svg"].is_string());
    assert!(input(125)["drawing"]["omitted"].as_str().unwrap().contains("smaller tests"));
    assert!(input(126)["drawing"]["omitted"].as_str().unwrap().contains("600 edges"));
    assert_eq!(input(126)["edges"]["first"].as_array().unwrap().len(), 500);
}

#[test]
fn what_must_not_happen_is_neither_covered_nor_missed() {
    let sandbox = Sandbox::of(EVERYTHING).with("in.edges", "Result(e), Call(e)");
    sandbox.run("coverage g.rules --input in.edges --html page --lcov lcov").exits(1);
    let overview = block(&sandbox.read("page"), "overview");
    for (rule, purpose, standing) in [
        ("shift(4, 2)", Value::Null, "missed"),
        ("untrue", json!("helper"), "unneeded"),
        ("called", json!("dead"), "failed"),
        (r#"simplify leaves Bin(_, "<", _, _)"#, json!("check"), "open"),
    ] {
        let rule = named(&overview["rules"], rule);
        assert_eq!((&rule["purpose"], &rule["standing"]), (&purpose, &json!(standing)));
    }
    assert_eq!(overview["goals"][6]["status"], "failed");
    let lcov = sandbox.read("lcov");
    let missed = ["add_zero", "times_zero", r"shift(2\u002c 1)", r"shift(4\u002c 2)", "compare"];
    assert_eq!(fields(&lcov, "FNDA"), missed.map(|name| format!("0,{name}")));
    assert_eq!(fields(&lcov, "BRF"), ["0"]);
}

#[test]
fn the_picture_of_a_rule_shows_predicates_actions_and_overlap() {
    let sandbox = Sandbox::of(EVERYTHING).with("in.edges", "");
    sandbox.run("coverage g.rules --input in.edges --html page").exits(1);
    let overview = block(&sandbox.read("page"), "overview");
    for (rule, text) in [
        ("add_zero", "merge l into e"),
        ("times_zero", "keep, predicate"),
        ("compare", "unless 1, any"),
        ("untrue", "unless 1, predicate"),
    ] {
        let svg = &named(&overview["rules"], rule)["drawing"]["svg"];
        assert!(svg.as_str().unwrap().contains(text), "{rule}");
    }
}
