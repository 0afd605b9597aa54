//! Files on disk, and a shorthand for GTXL.

use std::ops::ControlFlow;
use std::path::PathBuf;

use itertools::Itertools;
use ruleprobe::budget::Budget;
use ruleprobe::diagnostic::Result;
use ruleprobe::formats::{load_grammar, load_graph, write_gtxl};
use ruleprobe::grammar::{Grammar, Purpose};
use ruleprobe::graph::Graph;
use ruleprobe::language::print_grammar;
use ruleprobe::rewrite::{Machine, Rulebook, visible};

pub fn with_files<T>(files: &[(&str, impl AsRef<[u8]>)], work: impl FnOnce(&[PathBuf]) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let paths = files.iter().map(|(name, _)| folder.path().join(name)).collect_vec();
    for (path, (_, content)) in paths.iter().zip(files) {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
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

/// The graphs that one step of the rule leads to, once the helpers have done their work.
pub fn results(grammar: &Grammar, rule: &str, input: &Graph) -> Vec<Graph> {
    let (book, rule) = (Rulebook::new(grammar), grammar.rule_named(rule).unwrap());
    let mut machine = Machine::new(&book, input);
    machine.enter(grammar[rule].level);
    let (matcher, mut frames) = (&book[rule], Vec::new());
    let _ = matcher.matches(machine.store(), &mut matcher.frame(), None, |frame| {
        frames.push(frame.clone());
        ControlFlow::Continue(())
    });
    let result = |mut frame| {
        let mut machine = machine.clone();
        if grammar[rule].purpose == Purpose::Probe {
            let mut probed = grammar.clone();
            probed.rules[rule].nacs.pop();
            return (!Rulebook::new(&probed)[rule].is_blocked(machine.store(), &mut frame))
                .then(|| input.clone());
        } else if matcher.is_blocked(machine.store(), &mut frame) {
            return None;
        }
        machine.fire(rule, &mut frame);
        while let Some((helper, mut frame)) = machine.peek().filter(|it| grammar[it.0].is_implied())
        {
            machine.fire(helper, &mut frame);
        }
        Some(visible(grammar, machine.graph(input)))
    };
    frames.into_iter().filter_map(result).collect()
}

pub fn are_alike(a: &Graph, b: &Graph) -> bool {
    a.is_isomorphic(b, &mut Budget::unlimited()).unwrap()
}

/// Whether each graph of one list is isomorphic to some graph of the other.
pub fn are_same_graphs(ours: &[Graph], theirs: &[Graph]) -> bool {
    let is_within =
        |some: &[Graph], all: &[Graph]| some.iter().all(|a| all.iter().any(|b| are_alike(a, b)));
    is_within(ours, theirs) && is_within(theirs, ours)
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
