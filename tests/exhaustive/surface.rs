//! What the reader itself lowers means what it says: `in` and `not` within terms, and `for`.

use fastrand::Rng;
use itertools::Itertools;
use ruleprobe::grammar::{Comparison, Operator};
use ruleprobe::graph::{Graph, Term};
use ruleprobe::rewrite::{Flow, Machine, Rulebook, apply};

use crate::case::grammar_of;
use crate::mix::Mix;
use crate::reference::operate;

const ATOMIC: u8 = u8::MAX;
const COMPARING: u8 = Operator::Compare(Comparison::Equal).precedence();

/// A term with no needless brackets, and its value.
struct Written {
    text: String,
    precedence: u8,
    value: Option<Term>,
}

fn value(rng: &mut Rng) -> Term {
    match rng.u8(..6) {
        0 => Term::bool(rng.bool()),
        1 => Term::string(["", "a"][rng.usize(..2)]),
        _ => Term::int(rng.choice([-1, 0, 1, 2, 62, 64]).unwrap()),
    }
}

fn term(rng: &mut Rng, [x, y]: [Term; 2], depth: usize) -> Written {
    let test =
        |text, holds| Written { text, precedence: COMPARING, value: Some(Term::bool(holds)) };
    let [a, b, c] = [(); 3].map(|()| if rng.bool() { x } else { value(rng) });
    match rng.u8(if depth == 0 { 0..6 } else { 4..16 }) {
        0 => test(format!("x in [{a}, {b}]"), [a, b].contains(&x)),
        1 => test("y in 0..2".to_owned(), y.as_int().is_some_and(|it| (0..=2).contains(&it))),
        2 => {
            test(format!("(x, y) in [({a}, {b}), ({c}, {y})]"), [(a, b), (c, y)].contains(&(x, y)))
        }
        3 | 4 => Written { text: "x".to_owned(), precedence: ATOMIC, value: Some(x) },
        5 => Written { text: c.to_string(), precedence: ATOMIC, value: Some(c) },
        6 => {
            let Written { text, value, .. } = term(rng, [x, y], depth - 1);
            Written {
                text: format!("not ({text})"),
                precedence: ATOMIC,
                value: value.map(|it| Term::bool(it == Term::FALSE)),
            }
        }
        _ => {
            // No value here is a real, so their operators mostly give none.
            let operators =
                Operator::all().filter(|it| !it.symbol().ends_with('.') || rng.u8(..4) == 0);
            let operators = operators.collect_vec();
            let operator = rng.choice(operators).unwrap();
            let (precedence, [left, right]) =
                (operator.precedence(), [(); 2].map(|()| term(rng, [x, y], depth - 1)));
            let spelled = |side: &Written, least| {
                if side.precedence < least { format!("({})", side.text) } else { side.text.clone() }
            };
            let sides = (
                spelled(&left, precedence + u8::from(precedence == COMPARING)),
                spelled(&right, precedence + 1),
            );
            let value = left.value.and_then(|left| operate(operator, left, right.value));
            Written {
                text: format!("{} {} {}", sides.0, operator.symbol(), sides.1),
                precedence,
                value,
            }
        }
    }
}

#[test]
fn a_term_has_the_value_that_it_spells() {
    let (rng, mut mix) = (&mut Rng::with_seed(1), Mix::default());
    for _ in 0..3000 {
        let [x, y] = [(); 2].map(|()| value(rng));
        let Written { text, value, .. } = term(rng, [x, y], 2);
        let grammar = grammar_of(&format!(
            "set Truth = [false, true] phase p {{ rule r {{ where x in [{x}], y in [{y}] unless V(_) make V({text}) }} }}"
        ));
        let output = apply(&grammar, Graph::default(), 1).unwrap();
        assert_eq!(output.edges.first().map(|edge| edge.terms[0]), value, "{text} for {x}, {y}");
        mix.add(value.map(|it| if it.as_bool().is_some() { "boolean" } else { "other" }));
    }
    mix.require("boolean", 20);
    mix.require("other", 10);
}

#[test]
fn the_rules_for_the_rows_of_a_table_have_the_matches_of_the_one_that_chooses_a_row() {
    const CLAUSES: [&str; 8] = [
        "keep A(n, k)",
        "take A(k, x)",
        "keep A(_, n)",
        "where n < k",
        "where k in [1, 2]",
        "unless A(k, n)",
        "unless A(z, _) if z > n",
        "where (n, m) in [(0, 1), (2, 2)]",
    ];
    let (rng, mut mix) = (&mut Rng::with_seed(1), Mix::default());
    for _ in 0..500 {
        let mut pairs = |count| {
            (0..count).map(|_| format!("({}, {})", rng.u8(..3), rng.u8(..3))).unique().collect_vec()
        };
        let (rows, edges) = (pairs(3), pairs(4));
        let body = rng.choose_multiple(CLAUSES, 2).join(" ") + " make B(n, k + 1)";
        let (start, table) = (format!("start {{ A{} }}", edges.join(", A")), rows.join(", "));
        let each = outcomes(&format!(
            "{start} generate {{ rule r for (n, k) in [{table}] {{ {body} }} }}"
        ));
        for (row, own) in rows.iter().zip_eq(each) {
            let expected = outcomes(&format!(
                "{start} generate {{ rule r {{ where (n, k) in [{row}] {body} }} }}"
            ));
            assert_eq!(own, expected[0], "{body} for {row} on {start}");
            mix.add([if own.is_empty() { "none" } else { "some" }]);
        }
    }
    mix.require("none", 20);
    mix.require("some", 20);
}

/// By rule: the graphs that one step leads to.
fn outcomes(text: &str) -> Vec<Vec<String>> {
    let grammar = grammar_of(text);
    let (book, start) = (Rulebook::new(&grammar), &grammar.starts[0].graph);
    let machine = Machine::new(&book, start);
    let of_rule = |rule| {
        let mut graphs = Vec::new();
        let _ = machine.each_applicable(rule, |frame| {
            let mut after = machine.clone();
            after.fire(rule, &mut frame.clone());
            graphs.push(after.graph(start).to_string());
            Flow::Continue(())
        });
        graphs.into_iter().sorted().collect()
    };
    (0..grammar.rules.len()).map(of_rule).collect()
}
