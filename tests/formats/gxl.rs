//! Graphs in GXL, and XML as people save it.

use ruleprobe::formats::{Content, content_of, write_gxl};
use ruleprobe::graph::{Edge, Graph, Label, Namer, Term};

use crate::support::{errors, graph, graph_from, with_files};

fn edges(content: impl AsRef<[u8]>) -> String {
    graph_from("graph.GXL", content).unwrap_or_else(|error| panic!("{error}")).to_string()
}

#[test]
fn a_fragment_with_numeric_ids_reads() {
    let fragment = r#"<Graph hypergraph="true" edgemode="undirected">
        <node id="7"/><node id="3"/><node id="lone one"/><node/>
        <rel><attr name="label"><string> Call </string></attr>
          <relend target="7" startorder="1"/><relend target="3" startorder="0"/></rel>
        <edge from="7" to="3"><attr name="label"><string>Next</string></attr></edge>
      </Graph>"#;
    assert_eq!(edges(fragment), "Call(n3, n7)\nNext(n7, n3)\n");
    assert_eq!(graph_from("graph.xml", fragment).unwrap().nodes, ["n7", "n3", "lone_one", "n"]);
}

#[test]
fn random_graphs_read_back_the_same() {
    let pieces = [
        "a", " ", "\t", "\n", "\r", "<b>", "&amp;", "]]>", "\"", "\\u0001", "\0", "\u{1b}", "é",
        "µ", "日本", "\u{85}", "\u{2028}", "\u{ffff}", "😀", "graph-1",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let text = |random: &mut fastrand::Rng| -> String {
        (0..random.usize(..4)).map(|_| pieces[random.usize(..pieces.len())]).collect()
    };
    for _ in 0..200 {
        let mut namer = Namer::default();
        let nodes = (0..4).map(|_| namer.like(&text(&mut random))).collect();
        let edge = |_| {
            let name = text(&mut random);
            let label = Label::new(&name, name.len() % 4);
            let term = |_| match random.u8(..4) {
                0 => Term::int(random.i64(..) >> random.u8(..64)),
                1 => Term::string(&text(&mut random)),
                _ => Term::node(random.u32(..4)),
            };
            Edge { label, terms: (0..label.arity()).map(term).collect() }
        };
        let graph = Graph { nodes, edges: (0..6).map(edge).collect() };
        let written = write_gxl(&graph).unwrap();
        assert!(!written.contains(['\0', '\u{1b}', '\u{ffff}']), "{written}");
        assert_eq!(graph_from("graph.gxl", &written).unwrap(), graph, "{written}");
    }
}

#[test]
fn declared_encodings_read_alike() {
    let declared = |name| format!("<?xml version='1.0' encoding='{name}'?>{}", graph("ä; Größe ä"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{}", declared("UTF-16")).encode_utf16().flat_map(bytes).collect()
    };
    let latin1 = declared("ISO-8859-1").chars().map(|letter| letter as u8).collect();
    let marked = format!("\u{feff}{}", declared("ISO-8859-1")).into_bytes();
    let resaved = declared("UTF-16").into_bytes();
    for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1, marked, resaved] {
        assert_eq!(edges(bytes), "Größe(ä)\n");
    }
}

#[test]
fn prefixes_comments_entities_and_a_doctype_change_nothing() {
    let text = "<!DOCTYPE gxl SYSTEM 'absent.dtd'>\r\n<g:gxl xmlns:g='urn:g'><g:GRAPH><g:rel>\
        <g:attr name='label'><g:string>&#65;<!-- B --><![CDATA[<]]>&amp;</g:string></g:attr>\
        </g:rel></g:GRAPH></g:gxl>";
    assert_eq!(edges(text), "\"A<&\"\n");
}

#[test]
fn every_error_is_reported_with_its_line() {
    let text = "<graph><node id='a'/>
        <node id='a'/>
        <rel><relend target='a'/></rel>
        <edge from='a' to='b'><attr name='label'><string>A</string></attr></edge>
        <rel><attr name='label'><string>B</string></attr></rel>
        <rel><attr name='label'><string>B</string></attr><attr name='arg0'><int>1</int></attr></rel>
        <rel><attr name='label'><string>C</string></attr><attr name='cost'><int>1</int></attr></rel>
        <node id='c'><graph/></node></graph>";
    let expected = [
        "2: the id `a` stands twice",
        "3: this `<rel>` has no label",
        "4: nothing in this graph has the id `b`",
        "6: `B` has 1 term here, but 0",
        "7: the attr `cost` of `<rel>` is not supported",
        "8: a nested graph",
    ];
    for (found, expected) in itertools::zip_eq(errors(graph_from("graph.gxl", text)), expected) {
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn broken_files_are_refused_with_their_cause() {
    let deep = format!("<graph>{}{}</graph>", "<a>".repeat(100_000), "</a>".repeat(100_000));
    for (text, cause) in [
        ("", "it has no element"),
        ("<gxl><graph>", "the file ends before this element does"),
        ("<gxl></graph>", "not well-formed"),
        ("<graph/><graph/>", "only one root"),
        ("<graph>&other;</graph>", "other"),
        ("<?xml version='1.0' encoding='Morse'?><graph/>", "unknown encoding `Morse`"),
        ("<gxl><graph/><graph/></gxl>", "several graphs"),
        ("<GTS/>", "expected a graph"),
        (&graph(&format!("x; Wide{}", " x".repeat(256))), "the limit is 255"),
        (&deep, "`<a>` cannot stand in `<graph>`"),
    ] {
        let found = errors(graph_from("graph.gxl", text));
        assert!(found[0].contains(cause), "{found:?}");
    }
}

#[test]
fn a_doubled_byte_order_mark_shifts_no_error() {
    let error = graph_from("graph.gxl", "\u{feff}\u{feff}<graph>ää<ä/></graph>").unwrap_err();
    let span = error.0[0].span.as_ref().unwrap();
    assert_eq!(&span.source.text[span.bytes.clone()], "<ä/>");
}

#[test]
fn content_is_told_by_extension_or_root() {
    for (name, text, content) in [
        ("a.xml", "<!-- <GTS> --><gxl/>", Content::Graph),
        ("a.XML", "<Graph/>", Content::Graph),
        ("a.xml", "<gts/>", Content::Grammar),
        ("a.edges", "", Content::Graph),
        ("a.rules", "", Content::Grammar),
    ] {
        assert_eq!(with_files(&[(name, text)], |paths| content_of(&paths[0])).unwrap(), content);
    }
}
