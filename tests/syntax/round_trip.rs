//! What was printed is read as the same graph.

use fastrand::Rng;
use itertools::Itertools;
use ruleprobe::graph::quote;
use ruleprobe::rewrite::{Rulebook, apply};
use ruleprobe::search::random_inputs;

use crate::{Dsl, graph};

#[track_caller]
fn check_random_inputs(dsl: &Dsl, count: usize, mut disturb: impl FnMut(&str) -> String) {
    let inputs = random_inputs(&Rulebook::new(&dsl.grammar), count, 60, 0);
    assert_eq!(inputs.len(), count);
    for input in inputs {
        let text =
            dsl.syntax().print(&input, "it").unwrap_or_else(|error| panic!("{error}\n{input}"));
        dsl.reads_as(&text, &input);
        dsl.reads_as(&disturb(&text), &input);
    }
}

#[test]
fn programs_survive_any_white_space_and_comments() {
    let mut rng = Rng::with_seed(0);
    let gaps = [" ", "\t", "\r\n", "\n\n  ", " /* let x */ ", " // } é\n"];
    check_random_inputs(&Dsl::stackvm(), 1000, |text| {
        let spaced = text.replace(';', " ;").replace('(', "( ");
        let words = spaced.split_whitespace().flat_map(|word| [word, rng.choice(gaps).unwrap()]);
        format!("\u{feff}{}", String::from_iter(words).trim_end())
    });
}

#[test]
fn every_output_of_the_shipped_compiler_can_be_printed() {
    let dsl = Dsl::stackvm();
    for input in random_inputs(&Rulebook::new(&dsl.grammar), 500, 80, 1) {
        let output = apply(&dsl.grammar, input, 100_000).unwrap();
        let text = dsl.syntaxes.output().unwrap().print(&output, "it").unwrap();
        let instructions = output.edges.iter().filter(|edge| edge.label.name() == "I");
        assert_eq!(text.lines().count(), instructions.count());
    }
}

/// Its labels are not declared. Operators of one precedence share their side.
fn random_operators(rng: &mut Rng) -> String {
    let sides = [(); 5].map(|()| rng.choice(["left", "right", "none"]).unwrap());
    let shapes = [
        "{a} + {b}",
        "{a} - {b}",
        "{a} < {b}",
        "{a} <= {b}",
        "-{a}",
        "not {a}",
        "{a}!",
        "{a}[{b}]",
        "{a} ? {b} : {c}",
    ];
    let (mut rules, mut templates) = (String::new(), String::new());
    for (number, shape) in shapes.iter().enumerate() {
        let holes = ["a", "b", "c"]
            .into_iter()
            .filter(|it| shape.contains(&format!("{{{it}}}")))
            .collect_vec();
        let (edge, level) =
            (format!("Op{number}(e, {})", holes.join(", ")), rng.usize(..sides.len()));
        let operands = holes.iter().map(|it| format!("E({it})")).join(", ");
        rules += &format!("rule r{number} {{ take E(e) make {edge}, {operands} }}\n");
        templates += &format!("{edge} = \"{shape}\" {} {level}\n", sides[level]);
    }
    format!(
        "start {{ E(root) }} nonterminal E
         generate {{ rule n {{ take E(e) where n in 0..1 make Num(e, n) }} {rules} }}
         syntax s input \".s\" {{ Num(_, n) = \"{{n}}\" {templates} }}"
    )
}

#[test]
fn expressions_survive_any_table_of_precedences() {
    for seed in 0..60 {
        let dsl = Dsl::new(&random_operators(&mut Rng::with_seed(seed)));
        check_random_inputs(&dsl, 40, |text| format!("(({text}))"));
    }
}

#[test]
fn brackets_stand_only_where_they_are_needed() {
    let dsl = Dsl::stackvm();
    for (written, printed) in [
        ("((1 - 2) - (3 - 4))", "1 - 2 - (3 - 4)"),
        ("(1 * 2) + (3 + 4) * 5", "1 * 2 + (3 + 4) * 5"),
        (
            "(true ? 1 : 2) ? (true ? 3 : 4) : (true ? 5 : 6)",
            "(true ? 1 : 2) ? true ? 3 : 4 : true ? 5 : 6",
        ),
        ("-(-(1))", "- -1"),
    ] {
        let read = dsl.read(&format!("print {written};")).unwrap();
        assert_eq!(dsl.syntax().print(&read, "it").unwrap(), format!("print {printed};\n"));
    }
}

#[test]
fn strings_survive_each_kind_of_quoting() {
    let letters =
        ["\"", "'", "\\", "<", ">", "&", "&amp;", "//", " ", "\n", "\t", "\r", "{s}", "日", "x"];
    let mut rng = Rng::with_seed(0);
    for text in ["{s:quoted}", "{s:sql}", "<a b=\\\"{s:xml}\\\"/>", "<a>{s:xml}</a>"] {
        let dsl = Dsl::new(&format!(
            "label S(i: int, s: string) syntax s input \".s\" {{ comment \"//\" file = [each S(i, s) by i: \"{text}\" sep \"\\n\"] }}"
        ));
        for _ in 0..300 {
            let mut string =
                || quote(&(0..rng.usize(..5)).map(|_| rng.choice(letters).unwrap()).join(""));
            let edges = format!("S(1, {}), S(0, {})", string(), string());
            dsl.reads_as(&dsl.print(&edges).unwrap(), &graph(&edges));
        }
    }
}

#[test]
fn lists_members_and_optional_parts() {
    let dsl = Dsl::new(
        r#"label Call(e: node, f: string), Arg(e: node, i: int, x: node), Pure(e: node),
                 Cons(l: node, n: int, rest: node), Nil(l: node), List(e: node, l: node), Reg(e: node, n: int)
           start { Pure(root) }
           syntax s input ".s" {
             caseless
             file = "{root}"
             Call(e, f) = [Pure(e): "pure "] "{f}(" [each Arg(e, i, x) by i from 1: "{x}" sep ", "] ")"
             List(e, l) = "[" ["\n  {l:items}\n"] "]"
             Reg(_, n) = "%r{n}"
             form items { Cons(_, n, rest) = "{n}" [",\n{rest:items}"]  Nil(_) = "" }
           }"#,
    );
    dsl.pairs(r#"Call(e, "f")"#, "f()");
    dsl.pairs(
        r#"Call(e, "f"), Arg(e, 2, b), Arg(e, 1, a), Pure(e), Reg(b, 7), List(a, l), Nil(l)"#,
        "pure f([], %r7)",
    );
    dsl.pairs("List(e, a), Cons(a, -1, b), Cons(b, 2, c), Nil(c)", "[\n  -1,\n  2\n]");
    dsl.reads_as("PURE pure()", &graph(r#"Call(e, "pure"), Pure(e)"#));
    assert!(dsl.read("[1,]").is_err());
}

#[test]
fn a_syntax_uses_another_and_overrides_it() {
    let dsl = Dsl::new(
        r#"set Op = ["and", "or"] label Top(e: node), Bin(e: node, op: Op, l: node, r: node), Yes(e: node)
           syntax core { file Top(e) = "{e}"  Bin(_, op, l, r) = "{l} {op:sign} {r}" left 1  Yes(_) = "yes" }
           syntax s ".s" { use core  brackets "begin" "end"  form sign { "and" = "&&"  "or" = "or else" } }
           syntax s input {}"#,
    );
    let edges = r#"Top(e), Bin(e, "and", a, b), Yes(a), Bin(b, "or", c, d), Yes(c), Yes(d)"#;
    dsl.pairs(edges, "yes && begin yes or else yes end");
}

#[test]
fn a_text_may_hold_other_words_and_strings_than_the_rules_choose() {
    let dsl = Dsl::new(
        r#"start { E(root) } nonterminal E
           generate { rule s { take E(e) where s in ["b c"] make Str(e, s) }
                      rule w { take E(e) where x in ["x", "list?"] make Word(e, x) } }
           syntax s input ".s" { letters "-?"  Str(_, s) = "{s:quoted}"  Word(_, x) = "{x}" }"#,
    );
    dsl.pairs(r#"Str(e, "hello")"#, r#""hello""#);
    for word in ["list", "list?", "is-list?", "-"] {
        dsl.pairs(&format!("Word(e, {word:?})"), word);
    }
}
