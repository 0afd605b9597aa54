//! Arithmetic and conditions over a rule's variables.

use crate::graph::Term;

/// An index into [`Rule::variables`](super::Rule::variables), and into a binding.
pub type Var = usize;

/// A term of a rule. `V` is how variables are referred to: by name in a draft, else by number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr<V = Var> {
    Var(V),
    Value(Term),
    Binary(Operator, Box<[Expr<V>; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition<V = Var> {
    Compare(Comparison, Expr<V>, Expr<V>),
    /// Chooses a value if nothing else binds the variable, and tests it otherwise.
    In(V, Values),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl<V> Expr<V> {
    pub fn binary(operator: Operator, left: Expr<V>, right: Expr<V>) -> Expr<V> {
        Expr::Binary(operator, Box::new([left, right]))
    }

    /// The same term with each variable replaced.
    pub fn map<W>(&self, replace: &mut impl FnMut(&V) -> W) -> Expr<W> {
        match self {
            Expr::Var(var) => Expr::Var(replace(var)),
            Expr::Value(value) => Expr::Value(*value),
            Expr::Binary(operator, sides) => {
                Expr::binary(*operator, sides[0].map(replace), sides[1].map(replace))
            }
        }
    }

    /// The variables and values in it, from left to right.
    pub fn leaves(&self) -> impl Iterator<Item = &Expr<V>> {
        let mut pending: smallvec::SmallVec<[&Expr<V>; 4]> = smallvec::smallvec![self];
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    Expr::Binary(_, sides) => pending.extend(sides.iter().rev()),
                    leaf => return Some(leaf),
                }
            }
        })
    }

    pub fn variables(&self) -> impl Iterator<Item = &V> {
        self.leaves().filter_map(Expr::as_var)
    }

    pub fn as_var(&self) -> Option<&V> {
        if let Expr::Var(var) = self { Some(var) } else { None }
    }

    pub fn is_arithmetic(&self) -> bool {
        matches!(self, Expr::Binary(..))
    }
}

impl Expr {
    /// `None` on overflow, division by zero, or arithmetic on anything but integers.
    #[inline]
    pub fn evaluate(&self, binding: &[Term]) -> Option<Term> {
        match self {
            Expr::Var(var) => Some(binding[*var]),
            Expr::Value(value) => Some(*value),
            Expr::Binary(..) => self.integer(binding).map(Term::int),
        }
    }

    fn integer(&self, binding: &[Term]) -> Option<i64> {
        match self {
            Expr::Var(var) => binding[*var].as_int(),
            Expr::Value(value) => value.as_int(),
            Expr::Binary(operator, sides) => {
                operator.apply(sides[0].integer(binding)?, sides[1].integer(binding)?)
            }
        }
    }
}

impl Operator {
    pub const ALL: [Operator; 5] =
        [Self::Add, Self::Subtract, Self::Multiply, Self::Divide, Self::Remainder];

    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide => left.checked_div(right),
            // The remainder of `i64::MIN` by -1 is 0, though the quotient overflows.
            Operator::Remainder => (right != 0).then(|| left.wrapping_rem(right)),
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::Remainder => "%",
        }
    }

    /// Higher binds tighter.
    pub fn precedence(self) -> u8 {
        if matches!(self, Operator::Add | Operator::Subtract) { 1 } else { 2 }
    }
}

impl<V> Condition<V> {
    pub fn map<W>(&self, replace: &mut impl FnMut(&V) -> W) -> Condition<W> {
        match self {
            Condition::Compare(comparison, left, right) => {
                Condition::Compare(*comparison, left.map(replace), right.map(replace))
            }
            Condition::In(var, values) => Condition::In(replace(var), values.clone()),
        }
    }

    pub fn variables(&self) -> impl Iterator<Item = &V> {
        let (sides, member) = match self {
            Condition::Compare(_, left, right) => (Some([left, right]), None),
            Condition::In(var, _) => (None, Some(var)),
        };
        sides.into_iter().flatten().flat_map(Expr::variables).chain(member)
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
        while let Expr::Binary(operator, sides) = open {
            let side = usize::from(!is_open(&sides[0]));
            let other = sides[1 - side].clone();
            value = match (operator, side) {
                (Operator::Add, _) => Expr::binary(Operator::Subtract, value, other),
                (Operator::Subtract, 0) => Expr::binary(Operator::Add, value, other),
                (Operator::Subtract, _) => Expr::binary(Operator::Subtract, other, value),
                _ => return None,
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
