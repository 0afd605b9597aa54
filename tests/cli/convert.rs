//! `convert`.

use crate::support::Sandbox;

#[test]
fn a_grammar_comes_back_from_gtxl_whole() {
    let more = "forbid Num(_, n) if n > 5
        phase last ordered partial { rule \"a b\" { take Volatile(e) } } syntax infix { Add }";
    let sandbox = Sandbox::new().with("more.rules", more);
    sandbox.run("convert sums.rules more.rules -o direct.rules").exits(0);
    sandbox.run("convert sums.rules more.rules -o g.gtxl").exits(0);
    sandbox.run("convert g.gtxl -o back.rules").exits(0);
    let back = sandbox.read("back.rules");
    assert_eq!(back, sandbox.read("direct.rules"));
    for part in ["nonterminal Expr", "n > 5", "last ordered partial", "syntax infix { Add }"] {
        assert!(back.contains(part), "{part}");
    }
}

#[test]
fn a_graph_comes_back_from_gxl_whole() {
    let edges = "Flag\nVar(a, \"<ä>\\n\")\nPair(a, -1, a)\n";
    let sandbox = Sandbox::new().with("g.edges", edges);
    sandbox.run("convert g.edges -o g.XML").exits(0);
    sandbox.run("convert g.XML -o back.edges").exits(0);
    assert_eq!(sandbox.read("back.edges"), edges);
}

#[test]
fn a_graph_becomes_a_picture() {
    let sandbox = Sandbox::new().with("g.edges", "Num(a, 7)");
    for (file, mark) in [("g.ps", "%!PS"), ("g.svg", "<svg"), ("g.dot", "graph ")] {
        sandbox.run(&format!("convert g.edges -o {file}")).exits(0);
        let picture = sandbox.read(file);
        assert!(picture.contains(mark) && picture.contains("Num"), "{picture}");
    }
}

#[test]
fn a_refusal_leaves_the_output_as_it_was() {
    let sandbox = Sandbox::new().with("g.edges", "A").with("bad.xml", "<GTS>\n<Rule></GTS>");
    for (inputs, output, cause) in [
        ("sums.rules", "out.gxl", "a grammar, which can be written as .rules"),
        ("g.edges", "out.rules", "a graph can be written as .gxl"),
        ("g.edges g.edges", "out.gxl", "one at a time"),
        ("bad.xml", "out.rules", "bad.xml:2:"),
    ] {
        sandbox.write(output, "mine");
        sandbox.run(&format!("convert {inputs} -o {output}")).refuses(cause);
        assert_eq!(sandbox.read(output), "mine");
    }
}
