//! The terms of a rule, and their values.

use super::Comparison;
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
    ShiftLeft,
    ShiftRight,
    Concatenate,
    Compare(Comparison),
    And,
    Or,
}

/// In bytes. Strings are never freed, so a rule that doubles one must soon stop applying.
const MAX_CONCATENATION: usize = 4096;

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

    /// It and all the terms in it, from left to right.
    pub fn parts(&self) -> impl Iterator<Item = &Expr<V>> {
        let mut pending: smallvec::SmallVec<&Expr<V>, 4> = [self].into();
        std::iter::from_fn(move || {
            let part = pending.pop()?;
            if let Expr::Binary(_, sides) = part {
                pending.extend(sides.iter().rev());
            }
            Some(part)
        })
    }

    pub fn values(&self) -> impl Iterator<Item = Term> {
        self.parts().filter_map(|it| if let Expr::Value(value) = it { Some(*value) } else { None })
    }

    pub fn variables(&self) -> impl Iterator<Item = &V> {
        self.parts().filter_map(Expr::as_var)
    }

    pub fn as_var(&self) -> Option<&V> {
        if let Expr::Var(var) = self { Some(var) } else { None }
    }

    pub fn is_computed(&self) -> bool {
        matches!(self, Expr::Binary(..))
    }

    /// Puts values in the place of some variables.
    pub fn replace(&mut self, value_of: &impl Fn(&V) -> Option<Term>) {
        match self {
            Expr::Var(var) if let Some(value) = value_of(var) => *self = Expr::Value(value),
            Expr::Var(_) | Expr::Value(_) => {}
            Expr::Binary(_, sides) => sides.iter_mut().for_each(|side| side.replace(value_of)),
        }
    }

    /// The outermost one.
    pub fn operator(&self) -> Option<Operator> {
        if let Expr::Binary(operator, _) = self { Some(*operator) } else { None }
    }
}

impl Expr {
    /// `None` on overflow, division by zero, an operand of the wrong kind, or an unknown one.
    #[inline]
    pub fn evaluate(&self, binding: &[Term]) -> Option<Term> {
        match self {
            Expr::Var(var) => Some(binding[*var]),
            Expr::Value(value) => Some(*value),
            Expr::Binary(operator, _) if operator.is_arithmetic() => {
                self.integer(binding).map(Term::int)
            }
            Expr::Binary(operator, sides) => operator.combine(sides, binding),
        }
    }

    pub(super) fn integer(&self, binding: &[Term]) -> Option<i64> {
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
    pub fn all() -> impl Iterator<Item = Operator> {
        use Operator::*;
        let others = [
            Add,
            Subtract,
            Multiply,
            Divide,
            Remainder,
            ShiftLeft,
            ShiftRight,
            Concatenate,
            And,
            Or,
        ];
        others.into_iter().chain(Comparison::ALL.map(Compare))
    }

    /// Whether it makes an integer of two.
    pub fn is_arithmetic(self) -> bool {
        !self.is_boolean() && self != Operator::Concatenate
    }

    /// Whether its value is a boolean.
    pub fn is_boolean(self) -> bool {
        matches!(self, Operator::Compare(_) | Operator::And | Operator::Or)
    }

    /// `None` also for an operator that is not arithmetic.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        let bits = || u32::try_from(right).ok().filter(|&bits| bits < i64::BITS);
        match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide => left.checked_div(right),
            // The remainder of `i64::MIN` by -1 is 0, though the quotient overflows.
            Operator::Remainder => (right != 0).then(|| left.wrapping_rem(right)),
            Operator::ShiftLeft => (i128::from(left) << bits()?).try_into().ok(),
            Operator::ShiftRight => Some(left >> bits()?),
            Operator::Concatenate | Operator::Compare(_) | Operator::And | Operator::Or => None,
        }
    }

    fn combine(self, [left, right]: &[Expr; 2], binding: &[Term]) -> Option<Term> {
        let known = |side: &Expr| side.evaluate(binding).filter(|term| !term.is_unknown());
        let left = known(left)?;
        match self {
            Operator::Compare(comparison) => {
                Some(Term::bool(comparison.holds(left, known(right)?)))
            }
            Operator::And | Operator::Or if left.as_bool()? == (self == Operator::Or) => Some(left),
            Operator::And | Operator::Or => known(right)?.as_bool().map(Term::bool),
            _ => {
                let text = left.text()? + known(right)?.text()?;
                (text.len() <= MAX_CONCATENATION).then(|| Term::string(&text))
            }
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::Remainder => "%",
            Operator::ShiftLeft => "<<",
            Operator::ShiftRight => ">>",
            Operator::Concatenate => "++",
            Operator::Compare(comparison) => comparison.symbol(),
            Operator::And => "and",
            Operator::Or => "or",
        }
    }

    /// Higher binds tighter.
    pub const fn precedence(self) -> u8 {
        match self {
            Operator::Or => 1,
            Operator::And => 2,
            Operator::Compare(_) => 3,
            Operator::Concatenate => 4,
            Operator::ShiftLeft | Operator::ShiftRight => 5,
            Operator::Add | Operator::Subtract => 6,
            Operator::Multiply | Operator::Divide | Operator::Remainder => 7,
        }
    }
}
