//! Conditions that keep the items of a match apart.

use crate::grammar::draft::{Atom, Name};
use crate::grammar::{Comparison, Condition, Expr, Operator};
use crate::graph::Term;

type Conditions = Vec<Condition<Name>>;

/// Adds `a != b`, unless it is there.
pub fn keep_apart(conditions: &mut Conditions, a: &Name, b: &Name) {
    if !are_apart(conditions, a, b) {
        let [a, b] = [a, b].map(|name| name.clone().into());
        conditions.push(Condition::Compare(Comparison::NotEqual, a, b));
    }
}

pub fn are_apart(conditions: &[Condition<Name>], a: &Name, b: &Name) -> bool {
    conditions.iter().any(|condition| match condition {
        Condition::Compare(Comparison::NotEqual, Expr::Var(x), Expr::Var(y)) => {
            (x, y) == (a, b) || (x, y) == (b, a)
        }
        _ => false,
    })
}

pub fn equal(a: Expr<Name>, b: Expr<Name>) -> Condition<Name> {
    Condition::Compare(Comparison::Equal, a, b)
}

/// That the two atoms, which have one label, do not stand for equal edges.
pub fn unlike(a: &Atom, b: &Atom) -> Condition<Name> {
    let pairs = a.terms.iter().zip(&b.terms).filter(|(a, b)| a != b);
    not_all(pairs.map(|(a, b)| equal(a.clone(), b.clone())))
}

/// That one of the comparisons fails. Of none, it never holds.
pub fn not_all(comparisons: impl IntoIterator<Item = Condition<Name>>) -> Condition<Name> {
    let terms = comparisons.into_iter().map(Condition::into_term);
    match terms.reduce(|a, b| Expr::binary(Operator::And, a, b)) {
        Some(all) => equal(all, Expr::Value(Term::FALSE)),
        None => equal(Expr::Value(Term::int(0)), Expr::Value(Term::int(1))),
    }
}
