//! Conditions as boolean terms, and back.

use itertools::Itertools;

use super::{Comparison, Condition, Expr, Operator, Values};
use crate::graph::{Term, Terms};

impl<V> Expr<V> {
    pub fn equal_to(self, value: Term) -> Expr<V> {
        Expr::binary(Operator::Compare(Comparison::Equal), self, Expr::Value(value))
    }
}

impl<V: Clone> Condition<V> {
    /// Those that `and` joins in a boolean term.
    pub fn all_of(term: Expr<V>) -> Vec<Condition<V>> {
        match term {
            Expr::Computed(Operator::And, sides) => {
                sides.into_iter().flat_map(Self::all_of).collect()
            }
            Expr::Computed(Operator::Compare(comparison), sides) => {
                let [left, right] = sides.into_iter().collect_array().expect("it compares two");
                vec![Condition::Compare(comparison, left, right)]
            }
            _ => vec![Condition::Compare(Comparison::Equal, term, Expr::Value(Term::TRUE))],
        }
    }

    /// Within a term, `in` only tests.
    pub fn into_term(self) -> Expr<V> {
        let joined = |operator, terms: Vec<_>| {
            terms
                .into_iter()
                .tree_reduce(|a, b| Expr::binary(operator, a, b))
                .expect("no list is empty")
        };
        let is = |name: &V, value| Expr::Var(name.clone()).equal_to(value);
        match self {
            Condition::In(name, Values::List(list)) => {
                joined(Operator::Or, list.into_iter().map(|it| is(&name, it)).collect())
            }
            Condition::In(name, Values::Range(low, high)) => {
                let within = |(comparison, end)| {
                    Expr::binary(
                        Operator::Compare(comparison),
                        Expr::Var(name.clone()),
                        Expr::Value(Term::int(end)),
                    )
                };
                joined(
                    Operator::And,
                    [(Comparison::GreaterOrEqual, low), (Comparison::LessOrEqual, high)]
                        .map(within)
                        .into(),
                )
            }
            Condition::Row(names, table) => {
                let row = |row: &Terms| {
                    joined(
                        Operator::And,
                        names.iter().zip(row).map(|(name, &it)| is(name, it)).collect(),
                    )
                };
                joined(Operator::Or, table.rows.iter().map(row).collect())
            }
            Condition::Compare(comparison, left, right) => {
                Expr::binary(Operator::Compare(comparison), left, right)
            }
        }
    }
}
