//! The labels and values that random grammars are made of.

use fastrand::Rng;
use ruleprobe::graph::{Kind, Term};

use super::Dice;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Node,
    Int,
    Str,
}

use Sort::{Int, Node, Str};

/// A label, and what usually stands at each of its positions.
pub type Shape = (&'static str, &'static [Sort]);

pub const TERMINALS: [Shape; 10] = [
    ("Flag", &[]),
    ("Go", &[]),
    ("A", &[Node]),
    ("B", &[Node]),
    ("Link", &[Node, Node]),
    ("Add", &[Node, Node, Node]),
    ("Num", &[Node, Int]),
    ("Val", &[Int]),
    ("Pair", &[Int, Int]),
    ("Name", &[Node, Str]),
];
pub const NONTERMINALS: [Shape; 3] = [("Expr", &[Node]), ("Deep", &[Node, Int]), ("More", &[])];
pub const PREDICATES: [Shape; 3] =
    [("IsGood", &[Node]), ("IsNear", &[Node, Node]), ("IsWorth", &[Node, Int])];

/// A token that rules pass along, and what they emit under its count.
pub const COUNTER: Shape = ("Pc", &[Node, Int]);
pub const EMITTED: Shape = ("Code", &[Int, Int]);

impl Sort {
    pub fn of(term: Term) -> Sort {
        match term.kind() {
            Kind::Int(_) | Kind::Real(_) => Int,
            Kind::Str(_) | Kind::Bool(_) => Str,
            _ => Node,
        }
    }

    /// Now and then another sort, since nothing holds a grammar to these.
    pub fn mostly(self, rng: &mut Rng) -> Sort {
        if rng.percent(3) { rng.pick(&[Node, Int, Str]) } else { self }
    }

    /// A value, or the name of a node.
    pub fn constant(self, rng: &mut Rng) -> &'static str {
        match self {
            Node => rng.pick(&["p", "p", "q"]),
            Int if rng.percent(3) => rng.pick(&["9223372036854775807", "-9223372036854775808"]),
            Int => rng.pick(&["0", "0", "1", "1", "2", "3", "-1"]),
            Str => rng.pick(&[r#""a""#, r#""b""#]),
        }
    }

    /// What may follow `in`.
    pub fn values(self, rng: &mut Rng) -> &'static str {
        match self {
            Str => rng.pick(&[r#"["a", "b"]"#, r#"["a", "b"]"#, r#"["b"]"#, r#"["a", 0]"#]),
            _ => rng.pick(&["0..1", "0..1", "1..2", "0..2", "-1..0", "[0, 2]", "[1]"]),
        }
    }
}

pub fn spell(label: &str, terms: &[String]) -> String {
    if terms.is_empty() { label.to_owned() } else { format!("{label}({})", terms.join(", ")) }
}
