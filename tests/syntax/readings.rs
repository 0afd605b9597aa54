//! The parser against a count of all derivations, on random syntaxes and all short texts.

use fastrand::Rng;
use itertools::{Itertools, iproduct, repeat_n};

use crate::Dsl;

const FORMS: usize = 3;
const LONGEST: usize = 6;

#[derive(Clone, Copy)]
enum Symbol {
    Word(&'static str),
    Hole(usize),
}

/// A form, and one text of it.
type Production = (usize, Vec<Symbol>);

fn random_productions(rng: &mut Rng) -> Vec<Production> {
    let symbol = |rng: &mut Rng| match rng.usize(..5) {
        0 | 1 => Symbol::Hole(rng.usize(..FORMS)),
        2 | 3 => Symbol::Word("a"),
        _ => Symbol::Word("b"),
    };
    let forms = (0..FORMS).chain((0..rng.usize(1..5)).map(|it| it % FORMS)).collect_vec();
    forms
        .into_iter()
        .map(|form| (form, (0..rng.usize(..4)).map(|_| symbol(rng)).collect()))
        .collect()
}

fn grammar(productions: &[Production]) -> String {
    let (mut labels, mut forms) = (Vec::new(), Vec::new());
    for (number, (form, symbols)) in productions.iter().enumerate() {
        let holes = symbols.iter().positions(|it| matches!(it, Symbol::Hole(_))).collect_vec();
        let terms = |kind| String::from_iter(holes.iter().map(|at| format!(", x{at}{kind}")));
        let text = symbols.iter().enumerate().map(|(at, symbol)| match symbol {
            Symbol::Word(word) => (*word).to_owned(),
            Symbol::Hole(form) => format!("{{x{at}:f{form}}}"),
        });
        labels.push(format!("L{number}(e: node{})", terms(": node")));
        forms.push(format!(
            "form f{form} {{ L{number}(e{}) = \"{}\" }}",
            terms(""),
            { text }.join(" ")
        ));
    }
    format!(
        "label Top(e: node), {}\nsyntax s input \".s\" {{ file Top(e) = \"{{e:f0}}\"\n{} }}",
        labels.join(", "),
        forms.join("\n")
    )
}

/// By form, first word and end: 0, 1, or 2 for more.
type Counts = [[[u32; LONGEST + 1]; LONGEST + 1]; FORMS];

fn ways(symbols: &[Symbol], text: &[&str], from: usize, to: usize, counts: &Counts) -> u32 {
    match symbols {
        [] => u32::from(from == to),
        [Symbol::Word(word), rest @ ..] if from < to && text[from] == *word => {
            ways(rest, text, from + 1, to, counts)
        }
        [Symbol::Word(_), ..] => 0,
        [Symbol::Hole(form), rest @ ..] => (from..=to)
            .map(|cut| counts[*form][from][cut] * ways(rest, text, cut, to, counts))
            .sum(),
    }
}

fn derivations(productions: &[Production], text: &[&str]) -> u32 {
    let mut counts = Counts::default();
    loop {
        let before = counts;
        for (form, (from, to)) in iproduct!(0..FORMS, iproduct!(0..=text.len(), 0..=text.len())) {
            let own = productions.iter().filter(|it| it.0 == form);
            counts[form][from][to] =
                own.map(|it| ways(&it.1, text, from, to, &counts)).sum::<u32>().min(2);
        }
        if counts == before {
            return counts[0][0][text.len()];
        }
    }
}

#[test]
fn a_text_is_read_exactly_if_it_has_one_derivation() {
    let mut seen = [0; 3];
    for seed in 0..400 {
        let productions = random_productions(&mut Rng::with_seed(seed));
        let rules = grammar(&productions);
        let dsl = Dsl::new(&rules);
        for words in (0..=LONGEST).flat_map(|it| repeat_n(["a", "b"], it).multi_cartesian_product())
        {
            let text = words.join(" ");
            let found = match dsl.read(&text) {
                Ok(graph) => {
                    let printed = dsl.syntax().print(&graph, "it").unwrap();
                    assert_eq!(printed.split_whitespace().join(" "), text, "{rules}");
                    1
                }
                Err(error) => 2 * u32::from(error.0[0].message.contains("ambiguous")),
            };
            assert_eq!(found, derivations(&productions, &words), "`{text}` in\n{rules}");
            seen[found as usize] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 500), "{seen:?}");
}

#[test]
fn letters_stand_in_a_row_where_an_operator_has_no_sign() {
    let dsl = Dsl::new(
        r#"label Top(e: node), Char(e: node, c: string), Seq(e: node, l: node, r: node)
           syntax s input ".s" {
             file Top(e) = "{e}"
             Char(_, c) if c in ["a", "b"] = "{c}"
             Seq(_, l, r) = "{l}{r}" left 1
           }"#,
    );
    let edges = dsl.read("aba").unwrap().to_string();
    assert_eq!(edges.matches("Char").count(), 3);
    assert_eq!(dsl.print(&edges.replace('\n', " ")).unwrap(), "aba\n");
}
