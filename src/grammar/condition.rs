//! Conditions over a rule's variables, and the values that they choose among.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::{Expr, Operator, Var};
use crate::graph::{Term, Terms};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition<V = Var> {
    Compare(Comparison, Expr<V>, Expr<V>),
    /// Chooses a value if nothing else binds the variable, and tests it otherwise.
    In(V, Values),
    /// The same for several variables at once.
    Row(Vec<V>, Arc<Table>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    /// No value stands twice.
    List(Vec<Term>),
    /// Both ends are included.
    Range(i64, i64),
}

/// At least one row. All have one length, and no two are equal.
#[derive(Debug, PartialEq, Eq)]
pub struct Table {
    pub rows: Vec<Terms>,
    columns: Vec<Values>,
}

impl<V> Condition<V> {
    pub fn map<W>(&self, replace: &mut impl FnMut(&V) -> W) -> Condition<W> {
        match self {
            Condition::Compare(comparison, left, right) => {
                Condition::Compare(*comparison, left.map(replace), right.map(replace))
            }
            Condition::In(var, values) => Condition::In(replace(var), values.clone()),
            Condition::Row(vars, table) => {
                Condition::Row(vars.iter().map(replace).collect(), Arc::clone(table))
            }
        }
    }

    pub fn variables(&self) -> impl Iterator<Item = &V> {
        self.sides().flat_map(Expr::variables).chain(self.memberships().map(|(var, _)| var))
    }

    /// Those of a comparison.
    pub fn sides(&self) -> impl Iterator<Item = &Expr<V>> {
        let sides =
            if let Condition::Compare(_, left, right) = self { Some([left, right]) } else { None };
        sides.into_iter().flatten()
    }

    /// Each variable before `in`, with the values that it can have.
    pub fn memberships(&self) -> impl Iterator<Item = (&V, &Values)> {
        let (vars, values) = match self {
            Condition::Compare(..) => (&[][..], &[][..]),
            Condition::In(var, values) => (std::slice::from_ref(var), std::slice::from_ref(values)),
            Condition::Row(vars, table) => (&vars[..], &table.columns[..]),
        };
        vars.iter().zip(values)
    }

    /// Every value that it names, with the ends of a range.
    pub fn values(&self) -> impl Iterator<Item = Term> {
        let listed = self.memberships().flat_map(|(_, values)| match *values {
            Values::List(ref list) => list.clone(),
            Values::Range(low, high) => vec![Term::int(low), Term::int(high)],
        });
        self.sides().flat_map(Expr::values).chain(listed)
    }
}

impl Condition {
    /// How far apart its sides are, if it compares integers.
    pub fn gap(&self, binding: &[Term]) -> Option<u64> {
        let Condition::Compare(_, left, right) = self else { return None };
        Some(left.integer(binding)?.abs_diff(right.integer(binding)?))
    }

    /// The one unbound variable of an equation and its value, if sums and differences isolate it.
    pub fn solved(&self, bound: &[bool]) -> Option<(Var, Expr)> {
        let Condition::Compare(Comparison::Equal, left, right) = self else { return None };
        if self.variables().filter(|&&var| !bound[var]).count() != 1 {
            return None;
        }
        let is_open = |side: &Expr| side.variables().any(|&var| !bound[var]);
        let (mut open, known) = if is_open(left) { (left, right) } else { (right, left) };
        let mut value = known.clone();
        while let Expr::Computed(operator @ (Operator::Add | Operator::Subtract), sides) = open {
            let side = usize::from(!is_open(&sides[0]));
            let other = sides[1 - side].clone();
            value = match (operator, side) {
                (Operator::Add, _) => Expr::binary(Operator::Subtract, value, other),
                (_, 0) => Expr::binary(Operator::Add, value, other),
                _ => Expr::binary(Operator::Subtract, other, value),
            };
            open = &sides[side];
        }
        Some((*open.as_var()?, value))
    }

    /// Whether the condition holds whatever its unknown terms turn out to be.
    pub fn surely_holds(&self, binding: &[Term]) -> bool {
        let is_doubtful = matches!(self, Condition::Compare(Comparison::NotEqual, ..))
            && self.variables().any(|&var| binding[var].is_unknown());
        !is_doubtful && self.holds(binding)
    }

    /// Whether it holds where all of its variables are bound.
    pub fn holds(&self, binding: &[Term]) -> bool {
        match self {
            Condition::Compare(comparison, left, right) => {
                let sides = left.evaluate(binding).zip(right.evaluate(binding));
                sides.is_some_and(|(left, right)| comparison.holds(left, right))
            }
            Condition::In(var, values) => values.contains(binding[*var]),
            Condition::Row(vars, table) => table
                .rows
                .iter()
                .any(|row| vars.iter().zip(row).all(|(&var, &it)| binding[var] == it)),
        }
    }
}

impl Comparison {
    pub const ALL: [Comparison; 6] = [
        Self::Equal,
        Self::NotEqual,
        Self::Less,
        Self::LessOrEqual,
        Self::Greater,
        Self::GreaterOrEqual,
    ];

    pub fn holds(self, left: Term, right: Term) -> bool {
        let order = || Some(left.as_int()?.cmp(&right.as_int()?));
        match self {
            Comparison::Equal => left == right,
            Comparison::NotEqual => left != right,
            Comparison::Less => order().is_some_and(|order| order.is_lt()),
            Comparison::LessOrEqual => order().is_some_and(|order| order.is_le()),
            Comparison::Greater => order().is_some_and(|order| order.is_gt()),
            Comparison::GreaterOrEqual => order().is_some_and(|order| order.is_ge()),
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Comparison::Equal => "==",
            Comparison::NotEqual => "!=",
            Comparison::Less => "<",
            Comparison::LessOrEqual => "<=",
            Comparison::Greater => ">",
            Comparison::GreaterOrEqual => ">=",
        }
    }
}

impl Values {
    pub fn contains(&self, term: Term) -> bool {
        match self {
            Values::List(list) => list.contains(&term),
            Values::Range(low, high) => term.as_int().is_some_and(|n| (*low..=*high).contains(&n)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Term> {
        match self {
            Values::List(list) => itertools::Either::Left(list.iter().copied()),
            Values::Range(low, high) => itertools::Either::Right((*low..=*high).map(Term::int)),
        }
    }
}

impl Table {
    pub fn new(rows: Vec<Terms>) -> Table {
        let column = |at| Values::List(rows.iter().map(|row| row[at]).unique().collect());
        Table {
            columns: (0..rows[0].len()).map(column).collect(),
            rows: rows.into_iter().unique().collect(),
        }
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }
}

/// As the rule language spells them.
impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Values::List(list) => write!(f, "[{}]", list.iter().format(", ")),
            Values::Range(low, high) => write!(f, "{low}..{high}"),
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rows = self.rows.iter().map(|row| format!("({})", row.iter().format(", ")));
        write!(f, "[{}]", rows.format(", "))
    }
}
