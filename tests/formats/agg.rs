//! Types, attributes and options of AGG, and the generator that its type graph gives.

use itertools::Itertools;
use ruleprobe::formats::{Reading, load_grammar_with, load_graph};
use ruleprobe::grammar::Grammar;
use ruleprobe::language::{parse_grammar, print_grammar};
use ruleprobe::rewrite::{Rulebook, apply};
use ruleprobe::search::random_inputs;
use ruleprobe::syntax::Syntaxes;

use crate::sketch::{ggx, graph, rule};
use crate::support::{are_alike, errors, grammar_from, with_files};

const USUAL: &str = "injective dangling identification";

fn load(text: &str) -> Grammar {
    grammar_from(&[("g.ggx", text)]).unwrap_or_else(|error| panic!("{error}"))
}

/// Checks the output, also after a trip through the rule language.
#[track_caller]
fn translates((options, types): (&str, &str), rules: &[String], [input, output]: [&str; 2]) {
    let host = |it| {
        with_files(&[("h.ggx", ggx("", "", &[graph("HOST", it)]))], |it| {
            load_graph(&it[0]).unwrap()
        })
    };
    let grammar = load(&ggx(&format!("{USUAL} {options}"), types, rules));
    for grammar in [parse_grammar(&print_grammar(&grammar)).unwrap(), grammar] {
        let found = apply(&grammar, host(input), 100).unwrap();
        assert!(are_alike(&found, &host(output)), "{found}\n{}", print_grammar(&grammar));
    }
}

#[test]
fn expressions_compute_as_java_does() {
    let right = r#"a:A n=$x/2+t.length() r=$1-y*x s=$t.replace("b","").toUpperCase()+(x-1)+y+t.substring(1)"#;
    let rules = [rule(
        "r",
        ["a:A n=$x s=$t r=$y; c:C", right],
        &[r#"if x > 1 && (t == "abc" || y < 0)"#, "if t.compareTo(\"b\") <= 0"],
    )];
    translates(("", ""), &rules, ["a:A n=5 s=abc r=0.5; c:C", "a:A n=5 r=-1.5 s=AC40.5bc"]);
    translates(("", ""), &rules, ["a:A n=1 s=abc r=0.5; c:C"; 2]);
}

#[test]
fn an_attribute_with_no_value_matches_no_variable_but_can_be_set() {
    let rules = [
        rule("edge", ["a:C; w:w a a k=$x", "a:C"], &[]),
        rule("node", ["a:A n=$x", ""], &[]),
        rule("set", ["a:A; e:e a a", "a:A s=new"], &[]),
    ];
    let input = "c:C; v:w c c; w:w c c k=1; a:A n=1; b:A; e:e b b; d:A s=old; f:e d d";
    translates(("", ""), &rules, [input, "c:C; v:w c c; b:A s=new; d:A s=new"]);
}

#[test]
fn a_supertype_matches_its_subtypes_and_a_nac_may_test_the_type() {
    translates(("", ""), &[rule("r", ["a:A", ""], &[])], ["a:A; b:B n=1; c:C", "c:C"]);
    translates(("", ""), &[rule("r", ["a:A", ""], &["NAC a:B"])], ["a:A; b:B; c:C", "b:B; c:C"]);
}

#[test]
fn a_pac_needs_its_items_outside_the_match() {
    let rules =
        [rule("r", ["a:A; b:C; e:e a b", "a:A n=$x; b:C"], &["PAC a:A; c:C; w:w a c k=$x"])];
    translates(
        ("", ""),
        &rules,
        ["a:A; b:C; c:C; e:e a b; w:w a c k=7", "a:A n=7; b:C; c:C; w:w a c k=7"],
    );
    translates(("", ""), &rules, ["a:A; b:C; e:e a b; w:w a b k=7"; 2]);
}

#[test]
fn layers_and_priorities_order_the_rules_only_where_the_options_say_so() {
    let step = |from: i32, to: i32, tags: &[&str]| {
        rule(
            &format!("r{from}{to}"),
            [&format!("a:A n={from} s=$s"), &format!("a:A n={to} s=$s+{to}")],
            tags,
        )
    };
    let rules = [
        step(1, 4, &["layer 2", "priority 0"]),
        step(0, 1, &["layer 1", "priority 2"]),
        step(1, 2, &["layer 0", "priority 1"]),
        step(4, 5, &["layer 0"]),
    ];
    for (options, output) in
        [("layered", "n=4 s=-14"), ("layered layeredLoop", "n=5 s=-145"), ("priority", "n=2 s=-12")]
    {
        translates((options, ""), &rules, ["a:A n=0 s=-", &format!("a:A {output}")]);
    }
}

#[test]
fn maxima_block_a_step_only_where_they_are_enforced() {
    let rules = [rule("r", ["a:A; c:C; f:f a c", "a:A; c:C; e:e a c"], &[])];
    let (types, input) = ("a:A; c:C; e:e a c targetmax:1; f:f a c", "a:A; c:C; f:f a c; g:f a c");
    translates(("TypeGraphLevel=ENABLED", types), &rules, [input, "a:A; c:C; e:e a c; g:e a c"]);
    translates(
        ("TypeGraphLevel=ENABLED_MAX", types),
        &rules,
        [input, "a:A; c:C; e:e a c; g:f a c"],
    );
}

#[test]
fn derived_inputs_keep_to_the_type_graph_and_open_as_host_graphs() {
    let types = "a:A; b:B; c:C; e:e b c targetmin:1 targetmax:2 sourcemax:1; f:f a a";
    let rules = [rule("r", ["a:A n=$x s=key", ""], &["if x > 7"])];
    let grammar = load(&ggx(&format!("{USUAL} TypeGraphLevel=ENABLED"), types, &rules));
    let (inputs, syntaxes) =
        (random_inputs(&Rulebook::new(&grammar), 200, 14, 0), Syntaxes::of(&grammar).unwrap());
    for input in &inputs {
        let with = |label| input.edges.iter().filter(move |it| it.label.name() == label);
        assert!(
            with("B")
                .all(|b| (1..=2).contains(&with("e").filter(|e| e.terms[0] == b.terms[0]).count())),
            "{input}"
        );
        assert!(with("e").map(|it| it.terms[1]).all_unique(), "{input}");
        let text = syntaxes.input().unwrap().print(input, "it").unwrap();
        assert!(are_alike(
            &with_files(&[("t.ggx", &text)], |it| load_graph(&it[0]).unwrap()),
            input
        ));
        assert_eq!(load(&text).rules.len(), grammar.rules.len());
    }
    let all = inputs.iter().join("");
    for wanted in ["B(", "e(", "f(", ", 8)", ", 7)", r#", "key")"#, r#", "s_01")"#] {
        assert!(all.contains(wanted), "no input has {wanted}");
    }
}

#[test]
fn the_source_types_are_guessed_or_named() {
    let text = ggx(
        "TypeGraphLevel=ENABLED",
        "a:A; b:B; c:C; e:e a c",
        &[rule("r", ["a:A", "a:A; c:C; e:e a c"], &[])],
    );
    let generating = |named: &[&str]| {
        let reading = Reading {
            source_types: named.iter().map(|&it| it.into()).collect(),
            ..Reading::default()
        };
        let grammar = with_files(&[("g.ggx", &text)], |paths| load_grammar_with(paths, &reading));
        grammar.map(|it| it.generator().rules.iter().map(|it| it.name.clone()).join(" "))
    };
    assert_eq!(generating(&[]).unwrap(), "new_A new_B");
    assert_eq!(generating(&["B", "C"]).unwrap(), "new_B new_C link_A_e_C");
    assert_eq!(errors(generating(&["D"])), ["0: the type graph has no node type `D`"]);
}

#[test]
fn what_is_not_supported_is_refused_or_left_out_by_name() {
    let nested = rule("nested", ["", ""], &[])
        .replace("</Rule>", "<ApplCondition><NestedAC/></ApplCondition></Rule>");
    let rules = [
        nested,
        rule("java", ["a:A", "a:A n=$Math.round(1.5)"], &[]),
        rule("plain", ["a:A", ""], &[]),
    ];
    let text = ggx(USUAL, "", &rules);
    let found = errors(grammar_from(&[("g.ggx", &text)]));
    assert_eq!(found[0], "2: in rule `nested`: a nested condition is not supported");
    assert!(found[1].starts_with("3: in rule `java`: `Math`") && found.len() == 2, "{found:?}");
    let reading = Reading { skip_unsupported: true, ..Reading::default() };
    let grammar =
        with_files(&[("g.ggx", &text)], |paths| load_grammar_with(paths, &reading)).unwrap();
    assert_eq!(grammar.rules_under_test().map(|it| &grammar[it].name).collect_vec(), ["plain"]);
    assert!(grammar.remarks[0].message.starts_with("rule `nested` is left out"));
}

#[test]
fn a_rule_of_the_2004_dialect_preserves_deletes_and_creates() {
    let item =
        |tag: &str, kind: &str| format!("<{tag}><type xlink:href='#{kind}'/></{}>", &tag[..4]);
    let [a, b] = ["a", "b"].map(|id| item(&format!("node id='{id}'"), "N"));
    let [old, new, back] = [("a", "b", "old"), ("b", "a", "new"), ("b", "a", "old")]
        .map(|(from, to, kind)| item(&format!("edge from='{from}' to='{to}'"), kind));
    let text = format!(
        "<gtxl><gts approach='DPO'><initial><graph id='g'>{a}{b}{old}</graph></initial>\
         <rule name='turn'><preserved><graph>{a}{b}</graph></preserved><deleted>{old}</deleted><created>{new}</created>\
         <precondition><condition><graphCondition>{back}</graphCondition></condition></precondition></rule></gts></gtxl>"
    );
    let grammar = grammar_from(&[("g.gtxl", &text)]).unwrap();
    let output = |input: &str| {
        let input =
            ruleprobe::language::parse_graph(&ruleprobe::diagnostic::Source::new("", input))
                .unwrap();
        apply(&grammar, input, 10).unwrap().to_string().replace('\n', " ")
    };
    assert_eq!(output("N(x) N(y) old(x, y)"), "N(x) N(y) new(y, x) ");
    assert!(!output("N(x) N(y) old(x, y) old(y, x)").contains("new"));
}
