//! Types, attributes, paths and properties of GROOVE.

use itertools::Itertools;
use ruleprobe::diagnostic::{Result, Source};
use ruleprobe::formats::load_grammar;
use ruleprobe::grammar::{Grammar, Purpose};
use ruleprobe::language::{parse_grammar, print_grammar};
use ruleprobe::rewrite::{Rulebook, apply};
use ruleprobe::search::random_inputs;
use ruleprobe::syntax::Syntaxes;

use crate::sketch::gxl;
use crate::support::{are_alike, errors, with_files};

const TYPES: (&str, &str) = (
    "t.gty",
    "a type:A; a abs:; a int:n; b type:B; b sub: a; c type:C; c sub: a; b out=1:e c; c flag:f",
);
const TYPED: &str = "typeGraph=t";

/// A rule may end in a property, as in `…||priority=1`.
fn load(properties: &str, files: &[(&str, &str)]) -> Result<Grammar> {
    let text = |shorthand: &str| match shorthand
        .rsplit_once("||")
        .map(|(it, own)| (it, own.split_once('=')))
    {
        Some((it, Some((key, value)))) => gxl(it).replace(
            "</graph>",
            &format!("<attr name='{key}'><string>{value}</string></attr></graph>"),
        ),
        _ => gxl(shorthand),
    };
    let names = files.iter().map(|it| format!("g.gps/{}", it.0)).collect_vec();
    let files = names.iter().zip(files).map(|(name, it)| (&**name, text(it.1)));
    let files =
        [("g.gps/system.properties", properties.to_owned())].into_iter().chain(files).collect_vec();
    with_files(&files, |paths| load_grammar(&[paths[0].parent().unwrap().to_owned()]))
}

/// Checks the output, also after a trip through the rule language.
#[track_caller]
fn translates(properties: &str, files: &[(&str, &str)], graphs: [&str; 2]) {
    let grammar = load(properties, files).unwrap_or_else(|error| panic!("{error}"));
    let syntaxes = Syntaxes::of(&grammar).unwrap();
    let [input, output] =
        graphs.map(|it| syntaxes.input().unwrap().read(&Source::new("", gxl(it))).unwrap());
    for grammar in [parse_grammar(&print_grammar(&grammar)).unwrap(), grammar] {
        let found = apply(&grammar, input.clone(), 100).unwrap();
        assert!(are_alike(&found, &output), "{found}\n{}", print_grammar(&grammar));
    }
}

#[test]
fn products_compute_and_test() {
    let rule = "a del:n x; a new:n y; x int:; y int:; one int:1; three int:3; yes bool:true; \
                p prod:; p arg:0 x; p arg:1 one; p int:add y; q prod:; q arg:0 x; q arg:1 three; q int:lt yes";
    translates("", &[("r.gpr", rule)], ["a n v; v int:0", "a n v; v int:3"]);
}

#[test]
fn let_and_test_read_fields() {
    let rule = "a type:A; a test:n~<~b.n; a let:n~=~n*2+1; b type:C; b id:b";
    let [input, output] = [0, 7].map(|n| format!("x type:B; x let:n={n}; y type:C; y let:n=4"));
    translates(TYPED, &[TYPES, ("r.gpr", rule)], [&input, &output]);
}

#[test]
fn paths_and_wildcards_match() {
    let input = "x a y; y b z; w b z; z a x";
    for (path, ends) in [
        ("a.b", "x z"),
        ("b.-b", "y y; y w; w y; w w"),
        ("(a|b).a", "z y; y x; w x"),
        ("{a+}", "x y; z x; z y"),
        ("?[b].a", "y x; w x"),
    ] {
        let seen = ends.split("; ").map(|it| it.replace(' ', " seen ")).join(";");
        translates(
            "",
            &[("r.gpr", &format!("p {path} q; p cnew:seen q"))],
            [input, &format!("{input}; {seen}")],
        );
    }
    let reverse = "p del:?x[^b] q; q new:?x p; p del:flag:go";
    translates("", &[("r.gpr", reverse)], ["x c y; x flag:go; x b y", "y c x; x b y"]);
}

#[test]
fn priorities_and_switches_choose_the_rules() {
    let marking = |mark: &str, own: &str| format!("a del:flag:go; a new:flag:{mark}||{own}");
    let rules = [
        marking("low", "priority=0"),
        marking("high", "priority=2"),
        marking("off", "enabled=false"),
    ];
    let files = ["a.gpr", "sub/b.gpr", "c.gpr"]
        .into_iter()
        .zip(rules.iter().map(String::as_str))
        .collect_vec();
    translates("", &files, ["x flag:go", "x flag:high"]);
    translates("ruleEnabling=-sub.b -a +c", &files, ["x flag:go", "x flag:off"]);
}

#[test]
fn properties_forbid_what_a_rule_creates() {
    translates(
        "checkCreatorEdges=true",
        &[("r.gpr", "p a q; q new:b p")],
        ["x a y", "x a y; y b x"],
    );
    translates(
        "rhsIsNAC=true",
        &[("r.gpr", "p flag:f; p a q; q new:")],
        ["x flag:f", "x flag:f; x a y"],
    );
}

#[test]
fn a_rule_that_changes_nothing_is_a_probe() {
    let grammar = load("", &[("r.gpr", "p a q"), ("start.gst", "x a y")]).unwrap();
    assert_eq!(grammar.rules[0].purpose, Purpose::Probe);
    assert!(apply(&grammar, grammar.starts[0].graph.clone(), 10).is_ok());
}

#[test]
fn derived_inputs_keep_to_the_type_graph_and_open_as_host_graphs() {
    let grammar = load(TYPED, &[TYPES, ("r.gpr", "a type:B; a del:; a test:n==5")]).unwrap();
    let (inputs, syntaxes) =
        (random_inputs(&Rulebook::new(&grammar), 100, 10, 0), Syntaxes::of(&grammar).unwrap());
    for input in &inputs {
        let count = |label| input.edges.iter().filter(|it| it.label.name() == label).count();
        assert_eq!(
            (count("e"), count("type:A")),
            (count("type:B"), count("type:B") + count("type:C")),
            "{input}"
        );
        let text = syntaxes.input().unwrap().print(input, "it").unwrap();
        assert!(!text.contains("type:A"));
        assert!(are_alike(&syntaxes.input().unwrap().read(&Source::new("", text)).unwrap(), input));
    }
    assert!(["flag:f", "type:B", ", 5)"].iter().all(|it| inputs.iter().join("").contains(it)));
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    let found = errors(load("", &[("all.gpr", "q forall:; p at q"), ("ask.gpr", "p parin:0")]));
    assert_eq!(
        found,
        [
            "1: in rule `all`: a quantifier is not supported",
            "1: in rule `ask`: an input parameter is not supported"
        ]
    );
    assert!(
        errors(load("controlProgram=main", &[]))[0]
            .ends_with("the control program `main` is not supported")
    );
}
