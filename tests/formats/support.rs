//! Files on disk, and a shorthand for GTXL.

use std::path::PathBuf;

use itertools::Itertools;
use ruleprobe::diagnostic::Result;
use ruleprobe::formats::{load_grammar, load_graph, write_gtxl};
use ruleprobe::grammar::Grammar;
use ruleprobe::graph::Graph;
use ruleprobe::language::print_grammar;

pub fn with_files<T>(files: &[(&str, impl AsRef<[u8]>)], work: impl FnOnce(&[PathBuf]) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let paths = files.iter().map(|(name, _)| folder.path().join(name)).collect_vec();
    for (path, (_, content)) in paths.iter().zip(files) {
        std::fs::write(path, content).unwrap();
    }
    work(&paths)
}

pub fn graph_from(name: &str, content: impl AsRef<[u8]>) -> Result<Graph> {
    with_files(&[(name, content)], |paths| load_graph(&paths[0]))
}

pub fn grammar_from(files: &[(&str, &str)]) -> Result<Grammar> {
    with_files(files, load_grammar)
}

/// Checks that the files mean the same as `expected`, also after a trip through GTXL.
#[track_caller]
pub fn check(files: &[(&str, &str)], expected: &str) {
    let load = |files: &[_]| grammar_from(files).unwrap_or_else(|error| panic!("{error}"));
    let grammar = load(files);
    let expected = print_grammar(&load(&[("expected.rules", expected)]));
    assert_eq!(print_grammar(&grammar), expected);
    let again = grammar_from(&[("again.gtxl", &write_gtxl(&grammar).unwrap())]).unwrap();
    assert_eq!(print_grammar(&again), expected);
    assert_eq!(again.node_markers, grammar.node_markers);
}

/// Each error as `line: message`.
pub fn errors<T: std::fmt::Debug>(result: Result<T>) -> Vec<String> {
    let errors = result.unwrap_err().0.into_iter();
    errors.map(|it| format!("{}: {}", it.span.map_or(0, |span| span.line()), it.message)).collect()
}

/// `"x y; A x; e=B x y"` is two nodes, an edge with no id, and an edge with the id `e`.
pub fn graph(shorthand: &str) -> String {
    let mut parts = shorthand.split(';').map(str::split_whitespace);
    let nodes = parts.next().unwrap().map(|id| format!(r#"<node id="{id}"/>"#)).join("");
    let edges = parts.map(|mut words| {
        let head = words.next().unwrap();
        let with_id = |(id, label)| (format!(r#" id="{id}""#), label);
        let (id, label) = head.split_once('=').map_or((String::new(), head), with_id);
        let ends = words.map(|node| format!(r#"<relend target="{node}"/>"#)).join("");
        format!(r#"<rel{id}><attr name="label"><string>{label}</string></attr>{ends}</rel>"#)
    });
    format!("<Graph>{nodes}{}</Graph>", edges.format(""))
}

/// `"x y>z"` maps `x` to `x` and `y` to `z`.
fn mapping(shorthand: &str) -> String {
    let pairs = shorthand.split_whitespace().map(|it| it.split_once('>').unwrap_or((it, it)));
    let elements = pairs.map(|(from, to)| format!(r#"<MapElem from="{from}" to="{to}"/>"#));
    format!("<Mapping>{}</Mapping>", elements.format(""))
}

pub fn nac(forbidden: &str, mapped: &str) -> String {
    let (graph, mapping) = (graph(forbidden), mapping(mapped));
    format!("<GraphCondition><RuleGraph>{graph}</RuleGraph>{mapping}</GraphCondition>")
}

/// One line of GTXL. The `conditions` follow the graph of the left-hand side.
pub fn rule(id: &str, [left, right, mapped]: [&str; 3], conditions: &str) -> String {
    let (left, right, mapping) = (graph(left), graph(right), mapping(mapped));
    format!(
        "<Rule id='{id}'><LHS><RuleGraph>{left}{conditions}</RuleGraph></LHS>\
         <RHS><RuleGraph>{right}</RuleGraph></RHS>{mapping}</Rule>"
    )
}

pub fn initial(shorthand: &str) -> String {
    format!("<Initial>{}</Initial>", graph(shorthand))
}

/// The parts stand on lines 2, 3 and so on.
pub fn gts(parts: &[String]) -> String {
    format!("<GTS>\n{}\n</GTS>", parts.join("\n"))
}
