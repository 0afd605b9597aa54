//! What UnCoVer's files add to GTXL: merging, for-all parts, and its options for matching.

use itertools::Itertools;
use ruleprobe::diagnostic::Source;
use ruleprobe::formats::{Dangling, Reading, load_grammar_with};
use ruleprobe::language::parse_graph;
use ruleprobe::rewrite::apply;

use crate::support::{are_alike, graph_from, gts, initial, rule, with_files};

/// The generator only makes the labels known.
#[track_caller]
fn translates(reading: &Reading, rule: &str, graphs: [&str; 2]) {
    let files = [
        ("g.xml", gts(&[initial("x; H x; E x x; F x x; G x")])),
        ("t.xml", gts(&[rule.to_owned()])),
    ];
    let grammar = with_files(&files, |paths| load_grammar_with(paths, reading))
        .unwrap_or_else(|it| panic!("{it}"));
    let [input, output] = graphs.map(|it| parse_graph(&Source::new("", it)).unwrap());
    let found = apply(&grammar, input, 10).unwrap();
    assert!(are_alike(&found, &output), "{found}");
}

/// Each side with the ids of its one for-all part.
fn quantified(rule: String, ids: [&str; 2]) -> String {
    let parts =
        ids.map(|it| it.split_whitespace().map(|id| format!("<elem ref='{id}'/>")).join(""));
    let closed =
        |side, part| format!("<quantification id='1'>{part}</quantification></RuleGraph></{side}>");
    let rule = rule.replace("</RuleGraph></LHS>", &closed("LHS", &parts[0]));
    rule.replace("</RuleGraph></RHS>", &closed("RHS", &parts[1]))
}

#[test]
fn nodes_with_one_image_are_merged() {
    let merge = rule("r", ["x y; E x y", "z", "x>z y>z"], "");
    translates(&Reading::default(), &merge, ["E(a, b) H(a) F(b, c)", "H(a) F(a, c)"]);
}

#[test]
fn flags_choose_injective_matches_and_the_fate_of_dangling_edges() {
    let (plain, erase) = (Reading::default(), rule("r", ["x y; E x y", "x y", "x y"], ""));
    translates(&plain, &erase, ["E(a, a) E(a, b) H(a)", "H(a)"]);
    translates(
        &Reading { injective: true, ..Reading::default() },
        &erase,
        ["E(a, a) E(a, b)", "E(a, a)"],
    );
    let (delete, input) = (rule("r", ["x; H x", "", ""], ""), "H(a) E(a, b) G(b)");
    translates(&plain, &delete, [input; 2]);
    translates(&Reading { dangling: Dangling::Delete, ..plain }, &delete, [input, "G(b)"]);
}

#[test]
fn a_for_all_part_must_hold_every_further_edge_of_its_hub() {
    let plain = &Reading::default();
    let relabel =
        quantified(rule("r", ["h y; H h; e=E y h", "h y; f=F y h", "h y"], ""), ["y e", "y f"]);
    translates(plain, &relabel, ["H(h) E(a, h) E(b, h) E(a, b)", "F(a, h) F(b, h) E(a, b)"]);
    translates(plain, &relabel, ["H(h) E(a, h) E(h, b)"; 2]);
    translates(
        &Reading { injective: true, ..Reading::default() },
        &relabel,
        ["H(h) E(a, h) E(a, h)"; 2],
    );
    let sides = ["h y; H h; e=E y h; g=G y", "h y; e=E y h; g=G y", "h y e g"];
    let all_good = quantified(rule("r", sides, ""), ["y e g"; 2]);
    translates(plain, &all_good, ["H(h) E(a, h) G(a)", "E(a, h) G(a)"]);
    translates(plain, &all_good, ["H(h) E(a, h) G(a) E(b, h)"; 2]);
}

#[test]
fn gxl_with_types_and_a_schema_reads_as_edges() {
    let typed = |name: &str| format!("<type l:href='http://example.org/s.gxl#{name}'/>");
    let text = format!(
        "<!DOCTYPE gxl SYSTEM 'http://example.org/gxl.dtd'><gxl xmlns:l='http://www.w3.org/1999/xlink'>\
         <graph id='s'>{}<node id='Add'/></graph><graph id='g'>{}\
         <node id='a'>{}<attr name='weight'><float>0.5</float></attr></node><node id='b'/>\
         <edge from='a' to='b'>{flow}<attr name='at'><int>1</int></attr></edge><edge from='b' to='a'>{flow}</edge></graph></gxl>",
        typed("gxl-1.0"),
        typed("s"),
        typed("Add"),
        flow = typed("Flow")
    );
    let graph = graph_from("g.gxl", text).unwrap_or_else(|it| panic!("{it}"));
    assert_eq!(graph.to_string(), "Add(a)\nweight(a, 0.5)\nFlow(a, b, 1)\nFlow(b, a, ?)\n");
}
