//! Booleans in every format, and nodes that are named like them.

use ruleprobe::formats::{write_gtxl, write_gxl};
use ruleprobe::language::print_grammar;

use crate::support::{check, grammar_from, graph_from};

#[test]
fn a_boolean_is_neither_a_string_nor_a_node() {
    let json = r#"[["A", true, false, {"string": "true"}, "true"]]"#;
    let graph = graph_from("g.json", json).unwrap();
    let edges = "A(true, false, \"true\", ntrue)\n";
    assert_eq!(graph.to_string(), edges);
    let gxl = write_gxl(&graph).unwrap();
    for (name, text) in [
        ("g.edges", edges.to_owned()),
        ("g.json", serde_json::to_string(&[edges]).unwrap()),
        ("g.gxl", gxl.replace("ntrue", "true")),
    ] {
        assert_eq!(graph_from(name, text).unwrap(), graph, "{name}");
    }
}

#[test]
fn booleans_come_back_from_gtxl() {
    for rest in [
        "start { A(true) } forbid A(false)",
        "phase p { rule r { take A(true) unless A(false) make B(false) } }",
        "phase p { rule r { take A(n) where (n, k) in [(1, true)] make B(k or n < 2, false) } }",
    ] {
        let text = format!("set Booleans = [false, true] {rest}");
        let grammar = grammar_from(&[("g.rules", &text)]).unwrap();
        let again = grammar_from(&[("g.gtxl", &write_gtxl(&grammar).unwrap())]).unwrap();
        assert_eq!(print_grammar(&again), print_grammar(&grammar));
    }
}

#[test]
fn a_variable_named_true_stays_one_in_gtxl() {
    let text = "forbid B(true) phase p { rule r { take A(true) where true > 1 } }";
    let gtxl = write_gtxl(&grammar_from(&[("g.rules", text)]).unwrap()).unwrap();
    check(&[("g.gtxl", &gtxl)], &text.replace("true", "ntrue"));
}
