//! JSON edge lists.

use ruleprobe::formats::{load_graph, stream_json};
use ruleprobe::stream::in_memory;

/// The edges, or the error.
fn read(text: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("g.JSON");
    std::fs::write(&path, text).unwrap();
    load_graph(&path).map_or_else(|error| error.to_string(), |graph| graph.to_string())
}

#[test]
fn every_form_gives_the_same_graph() {
    for text in [
        r#"["Var(e, \"x\", -1)", "Done"]"#,
        r#"[["Var", "e", {"string": "x"}, -1], ["Done"]]"#,
        r#"{"name": "t", "input": ["Var(e, \"x\", -1)", {"label": "Done"}]}"#,
        r#"{"edges": [{"label": "Var", "terms": [{"node": "e"}, {"string": "x"}, -1]}, "Done"]}"#,
    ] {
        assert_eq!(read(&format!("\u{feff} {text}\r\n")), "Var(e, \"x\", -1)\nDone\n", "{text}");
    }
}

#[test]
fn nodes_keep_their_identity_whatever_they_are_called() {
    let text = r#"[["A", {"node": 1}, "1", "%x", "n1"], "B(n1)"]"#;
    assert_eq!(read(text), "A(n1_1, n1_1, _x, n1)\nB(n1)\n");
}

#[test]
fn what_is_written_reads_back() {
    for edges in ["", "\"a b\"(n, \"\\\"ä\\n\", -9223372036854775808)\nFlag\n"] {
        let source = ruleprobe::diagnostic::Source::new("g", edges);
        let graph = ruleprobe::language::parse_graph(&source).unwrap();
        assert_eq!(read(&in_memory(|out| stream_json(&graph, out))), edges);
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (second_line, cause) in [
        (r#"["N", 1.5e999]]"#, "no 64-bit real"),
        (r#"["N", 9223372036854775808]]"#, "no 64-bit integer"),
        (r#"["N", []]]"#, "no term"),
        (r#"["N", {"text": "ä"}]]"#, "expected `string` or `node`"),
        (r#"["A", 1, 2]]"#, "has 2 terms here, but 1"),
        (r#"{"label": "N", "args": []}]"#, "unknown field `args`"),
        (r#""N(a b)"]"#, "found `b`"),
        (r#""N(a) N(b)"]"#, "must spell one edge"),
        ("[]]", "no label"),
        ("7]", "an edge is"),
        ("]", "expected value"),
        (r#""ä"#, "EOF"),
    ] {
        let error = read(&format!("[[\"A\", 1],\n{second_line}"));
        assert!(error.contains("g.JSON:2:") && error.contains(cause), "{error}");
    }
    assert!(read(r#"{"nodes": []}"#).contains("missing field `edges`"));
    assert!(read("").contains("EOF"));
}
