//! `unfold`.

use varisat::Solver;

use crate::support::Sandbox;

const HIDDEN: &str = "unfold grammars/hidden/hidden.rules --width 1";

#[test]
fn every_net_format_is_written() {
    let sandbox = Sandbox::new().with_examples();
    for (extension, mark) in [
        ("gxl", "role=\"inhibitor\""),
        ("ps", "%!PS"),
        ("svg", "<svg"),
        ("dot", "digraph"),
        ("ll_net", "goal t1"),
        ("pnml", "goal t1"),
    ] {
        let unfolded = sandbox.run(&format!("{HIDDEN} --depth 3 --goal t1 -o net.{extension}"));
        assert_eq!(unfolded.exits(0).stdout, "6 events, 8 places\n");
        let net = sandbox.read(&format!("net.{extension}"));
        assert!(net.contains(mark) && net.contains("g3"), "{net}");
    }
}

#[test]
fn the_formula_is_satisfiable_once_the_prefix_holds_the_real_test() {
    let sandbox = Sandbox::new().with_examples();
    for (depth, file, has_test) in [(2, "f.cnf", false), (3, "f.dimacs", true)] {
        sandbox.run(&format!("{HIDDEN} --depth {depth} --goal 't1 and t2' -o {file}")).exits(0);
        let mut solver = Solver::new();
        solver.add_dimacs_cnf(sandbox.read(file).as_bytes()).unwrap();
        assert_eq!(solver.solve().unwrap(), has_test);
    }
}

#[test]
fn depth_and_width_bound_the_prefix() {
    let grammar = "generate { rule new { make A(x) } rule next { take A(x) make A(y) } }";
    let sandbox = Sandbox::new().with("g.rules", grammar);
    for (depth, width, events) in [(0, 3, 0), (1, 3, 3), (4, 2, 8)] {
        let command = format!("unfold g.rules --depth {depth} --width {width} -o net.gxl");
        assert!(sandbox.run(&command).exits(0).stdout.starts_with(&format!("{events} events")));
    }
}

#[test]
fn a_deep_prefix_of_joins_is_written_whole() {
    let grammar = "start { Code(p), At(p) }
        generate { rule end { take Code(p) } rule more { take Code(p) make Next(p, q), Code(q) } }
        phase walk { rule step { take At(p), Next(p, q) make At(q) } }";
    let sandbox = Sandbox::new().with("g.rules", grammar);
    let unfolded = sandbox.run("unfold g.rules --depth 20000 --width 1 -o net.ll_net");
    assert_eq!(unfolded.exits(0).stdout, "59999 events, 60001 places\n");
    assert_eq!(sandbox.read("net.ll_net").matches(" step\"").count(), 19999);
}

#[test]
fn start_chooses_among_the_start_graphs() {
    let sandbox = Sandbox::new().with("g.rules", "start one { A } start two { A, B }");
    let run = |flag| sandbox.run(&format!("unfold g.rules --depth 1 --width 1 {flag} -o net.gxl"));
    run("").exits(0).prints("1 place").notes("--start chooses");
    run("--start two").exits(0).prints("2 places");
    run("--start tow").refuses("did you mean `two`?");
}

#[test]
fn what_cannot_be_written_is_refused() {
    let sandbox = Sandbox::new();
    for (flags, cause) in [
        ("-o f.cnf", "a formula needs a --goal"),
        ("-o net.png", "an unfolding can be written as"),
        ("--max-events 3 -o net.gxl", "more than 3 events"),
    ] {
        sandbox.run(&format!("unfold sums.rules --depth 2 --width 1 {flags}")).refuses(cause);
    }
    assert_eq!(sandbox.names(""), ["sums.rules"]);
}
