//! The declarations and predicates of a grammar that goes beyond the core language.

use fastrand::Rng;
use itertools::Itertools;

use super::Dice;
use super::vocabulary::{
    COUNTER, EMITTED, NONTERMINALS, PREDICATES, Shape, Sort, TERMINALS, spell,
};

pub fn declarations(rng: &mut Rng) -> String {
    let shapes =
        TERMINALS.iter().chain(&NONTERMINALS).chain(&PREDICATES).chain([&COUNTER, &EMITTED]);
    let declaration = |(label, sorts): &Shape| {
        let owns = |(at, &sort)| {
            if at > 0 && sort == Sort::Node && rng.percent(70) { "owns t" } else { "t" }
        };
        spell(label, &sorts.iter().enumerate().map(owns).map_into().collect_vec())
    };
    format!("label {}\nset Bit = 0..1\n", shapes.map(declaration).join(", "))
}

/// Each may call itself and those before it, and deny those before it.
pub fn predicates(rng: &mut Rng, terminals: &[Shape]) -> String {
    let mut text = String::new();
    for (number, &head) in PREDICATES.iter().enumerate() {
        for case in 0..rng.pick(&[1, 2, 2, 3]) {
            let mut writer = CaseWriter { rng, bound: Vec::new() };
            let mut body = vec![writer.atom(terminals, true)];
            for _ in 0..writer.rng.pick(if case == 0 { &[0] } else { &[1, 1, 2] }) {
                let shapes = [&[head, head][..], &PREDICATES[..number], &terminals[..1]].concat();
                body.push(writer.atom(&shapes, true));
            }
            let terms =
                head.1.iter().map(|&sort| writer.bound_term(sort)).collect::<Option<Vec<_>>>();
            let terms = terms.unwrap_or_else(|| vec!["0".to_owned(); head.1.len()]);
            let denied = writer.rng.percent(30).then(|| {
                let any = writer.rng.pick(&["", "", "any "]);
                format!(
                    " unless {any}{}",
                    writer.atom(&[terminals, &PREDICATES[..number]].concat(), false)
                )
            });
            text += &format!(
                "predicate {} {{ keep {}{} }}\n",
                spell(head.0, &terms),
                body.join(", "),
                denied.unwrap_or_default()
            );
        }
    }
    text
}

struct CaseWriter<'a> {
    rng: &'a mut Rng,
    bound: Vec<(Sort, &'static str)>,
}

impl CaseWriter<'_> {
    fn atom(&mut self, shapes: &[Shape], binds: bool) -> String {
        let (label, sorts) = self.rng.pick(shapes);
        let mut names = vec!["x", "y", "z"];
        self.rng.shuffle(&mut names);
        let term = |(&sort, node): (&Sort, &'static str)| {
            let name = if sort == Sort::Node { node } else { self.rng.pick(&["n", "m"]) };
            self.bound.extend(binds.then_some((sort, name)));
            name.to_owned()
        };
        spell(label, &sorts.iter().zip(names).map(term).collect_vec())
    }

    fn bound_term(&mut self, sort: Sort) -> Option<String> {
        let fitting = self.bound.iter().filter(|it| it.0 == sort).collect_vec();
        let fitting = if fitting.is_empty() { self.bound.iter().collect() } else { fitting };
        (!fitting.is_empty()).then(|| self.rng.pick(&fitting).1.to_owned())
    }
}
