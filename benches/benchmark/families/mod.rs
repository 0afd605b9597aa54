//! Grammars of growing size. Each asks for a test of the rule `target`, whose least size is known.

mod colour;
mod fanin;
mod motion;
mod outside;
mod scopes;
mod statechart;
mod undo;

use std::path::PathBuf;

use crate::Bench;

pub struct Family {
    /// Smallest first.
    pub cases: Vec<Case>,
}

pub struct Case {
    /// Such as `scopes 4`.
    pub name: String,
    pub grammar: PathBuf,
    /// The generating steps of a smallest test.
    pub smallest: usize,
    /// The translating steps from that input to the target, where the family tells them.
    pub translating: Option<usize>,
}

/// From a size to the grammar and the generating steps of its smallest test.
type Maker = fn(usize) -> (String, usize);

const OWN: [(&str, Maker, [usize; 5]); 6] = [
    ("scopes", scopes::case, [1, 2, 4, 8, 32]),
    ("statechart", statechart::case, [1, 2, 4, 8, 16]),
    ("undo", undo::case, [1, 2, 4, 8, 32]),
    ("fanin", fanin::case, [2, 3, 6, 12, 24]),
    ("motion", motion::case, [2, 3, 6, 12, 24]),
    ("colour", colour::case, [2, 3, 4, 8, 12]),
];

pub use outside::grammar as outside_grammar;

/// Those of `families.py`, if it is there, and then the project's own.
pub fn all(bench: &Bench) -> Vec<Family> {
    let own = OWN.iter().filter(|(name, ..)| bench.wants(name)).map(|&(name, make, sizes)| {
        let case = |size| {
            let (text, smallest) = make(size);
            let grammar = save(bench, name, size, &text);
            Case { name: format!("{name} {size}"), grammar, smallest, translating: None }
        };
        Family { cases: sizes.map(case).into() }
    });
    outside::families(bench).into_iter().chain(own).collect()
}

fn save(bench: &Bench, family: &str, size: usize, text: &str) -> PathBuf {
    let path = bench.scratch(format!("{family}-{size}.rules"));
    std::fs::write(&path, text).expect("the scratch folder takes a grammar");
    path
}
