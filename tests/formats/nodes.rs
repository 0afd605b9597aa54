//! Deleted and bare nodes, which the core knows only as edges and conditions.

use ruleprobe::coverage::{Coverage, Sample, Standing};
use ruleprobe::diagnostic::Source;
use ruleprobe::formats::write_gtxl;
use ruleprobe::language::{parse_goal, parse_graph};
use ruleprobe::rewrite::Rulebook;

use crate::support::{check, grammar_from, gts, initial, nac, rule};

#[test]
fn a_deleted_node_is_no_other_node_and_leaves_no_edge_dangling() {
    let drop = rule("drop", ["x y; E x y", "y", "y"], &nac("y; Pin y", "y"));
    let later = "phase p { rule tag { take Pin(x) where n in 0..1 make Num(x, n) } }";
    check(
        &[("a.xml", &gts(&[drop])), ("later.rules", later)],
        &format!(
            "generate {{ rule drop {{ take E(x, y) where x != y unless Pin(y)
               unless E(x, _) unless E(_, x) unless Pin(x) unless Num(x, _) }} }} {later}"
        ),
    );
}

#[test]
fn bare_nodes_match_markers_that_every_node_carries() {
    let parts = [
        initial("a b; A a"),
        rule("link", ["x y", "x y z; A x", "x y"], ""),
        rule("drop", ["x y; A x", "y", "y"], ""),
    ];
    check(
        &[("a.xml", &gts(&parts))],
        "start { A(a), Node1(a), Node2(a), Node1(b), Node2(b) }
         generate {
           rule link { keep Node1(x), Node2(y) make A(x), Node1(z), Node2(z) }
           rule drop { take A(x), Node1(x), Node2(x) keep Node1(y) where x != y unless A(x) }
         }",
    );
}

#[test]
fn a_bare_node_of_a_nac_may_be_a_matched_node() {
    let parts = [
        rule("first", ["", "x", ""], &nac("any", "")),
        rule("never", ["x", "x", "x"], &nac("any", "")),
        rule("drop", ["x", "", ""], &nac("any; Stop", "")),
    ];
    check(
        &[("a.xml", &gts(&parts))],
        "generate {
           rule first { unless Node1(any) make Node1(x), Node2(x) }
           rule never { keep Node1(x) unless Node2(any) }
           rule drop { take Node1(x), Node2(x) unless Stop }
         }",
    );
}

#[test]
fn the_nodes_of_rules_files_get_markers_that_clash_with_no_label() {
    let rules = "start { Node1(a) } start one { Node1(a), Node1(b) } start two { }
        generate { rule grow { keep Node1(x) where n in 0..1 make E(x, n, y, _) } }";
    let files = [("a.rules", rules), ("b.xml", &gts(&[rule("see", ["x", "x", "x"], "")]))];
    let grammar = grammar_from(&files).unwrap();
    assert_eq!(grammar.node_markers.iter().map(|it| it.name()).collect::<Vec<_>>(), ["Node1_1"]);
    assert!(!write_gtxl(&grammar).unwrap().contains("Node1_1"));
    check(
        &files,
        "start one { Node1(a), Node1(a), Node1(b), Node1_1(a), Node1_1(b) }
         start two { Node1(a), Node1_1(a) }
         generate { rule grow {
           keep Node1(x) where n in 0..1 make E(x, n, y, n1), Node1_1(y), Node1_1(n1)
         } }
         phase b partial { rule see { keep Node1_1(x) } }",
    );
}

#[test]
fn coverage_derives_inputs_with_bare_and_deleted_nodes() {
    let parts = [
        initial("a"),
        rule("grow", ["x", "x y", "x"], ""),
        rule("link", ["x y", "x y; E x y", "x y"], ""),
        rule("drop", ["x", "", ""], ""),
    ];
    let grammar = grammar_from(&[("a.xml", &gts(&parts))]).unwrap();
    let goals = ["link and 2 times grow", "drop"].map(|it| parse_goal(it, &grammar).unwrap());
    let mut graph = parse_graph(&Source::new("input", "E(p, q)")).unwrap();
    graph.nodes.push("bare".to_owned());
    let inputs = vec![Sample { name: String::new(), graph }];
    let coverage = Coverage::measure(&Rulebook::new(&grammar), goals.into(), inputs, 1);
    assert_eq!(coverage.standings, [Standing::Must, Standing::Must]);
}
