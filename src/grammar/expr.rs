//! The terms of a rule, and their values.

use super::function::computed_string;
use super::{Comparison, Function, TermKind};
use crate::graph::{Term, Terms};

/// An index into [`Rule::variables`](super::Rule::variables), and into a binding.
pub type Var = usize;

/// A term of a rule. `V` is how variables are referred to: by name in a draft, else by number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr<V = Var> {
    Var(V),
    Value(Term),
    /// Only a function has other than two operands.
    Computed(Operator, Box<[Expr<V>]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    AddReals,
    SubtractReals,
    MultiplyReals,
    DivideReals,
    Call(Function),
}

impl<V> From<V> for Expr<V> {
    fn from(var: V) -> Expr<V> {
        Expr::Var(var)
    }
}

impl<V> Expr<V> {
    pub fn binary(operator: Operator, left: Expr<V>, right: Expr<V>) -> Expr<V> {
        Expr::Computed(operator, Box::new([left, right]))
    }

    /// The same term with each variable replaced.
    pub fn map<W>(&self, replace: &mut impl FnMut(&V) -> W) -> Expr<W> {
        match self {
            Expr::Var(var) => Expr::Var(replace(var)),
            Expr::Value(value) => Expr::Value(*value),
            Expr::Computed(operator, sides) => {
                Expr::Computed(*operator, sides.iter().map(|it| it.map(replace)).collect())
            }
        }
    }

    /// It and all the terms in it, from left to right.
    pub fn parts(&self) -> impl Iterator<Item = &Expr<V>> {
        let mut pending: smallvec::SmallVec<&Expr<V>, 4> = [self].into();
        std::iter::from_fn(move || {
            let part = pending.pop()?;
            if let Expr::Computed(_, sides) = part {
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
        matches!(self, Expr::Computed(..))
    }

    /// Puts values in the place of some variables.
    pub fn replace(&mut self, value_of: &impl Fn(&V) -> Option<Term>) {
        match self {
            Expr::Var(var) if let Some(value) = value_of(var) => *self = Expr::Value(value),
            Expr::Var(_) | Expr::Value(_) => {}
            Expr::Computed(_, sides) => sides.iter_mut().for_each(|side| side.replace(value_of)),
        }
    }

    /// The outermost one.
    pub fn operator(&self) -> Option<Operator> {
        if let Expr::Computed(operator, _) = self { Some(*operator) } else { None }
    }
}

impl Expr {
    /// `None` on overflow, division by zero, an operand of the wrong kind, or an unknown one.
    #[inline]
    pub fn evaluate(&self, binding: &[Term]) -> Option<Term> {
        match self {
            Expr::Var(var) => Some(binding[*var]),
            Expr::Value(value) => Some(*value),
            Expr::Computed(operator, _) if operator.is_arithmetic() => {
                self.integer(binding).map(Term::int)
            }
            Expr::Computed(operator, sides) => operator.combine(sides, binding),
        }
    }

    pub(super) fn integer(&self, binding: &[Term]) -> Option<i64> {
        match self {
            Expr::Var(var) => binding[*var].as_int(),
            Expr::Value(value) => value.as_int(),
            Expr::Computed(operator @ Operator::Call(_), sides) => {
                operator.combine(sides, binding)?.as_int()
            }
            Expr::Computed(operator, sides) => {
                operator.apply(sides[0].integer(binding)?, sides[1].integer(binding)?)
            }
        }
    }
}

impl Operator {
    /// Those that stand between their operands.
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
            AddReals,
            SubtractReals,
            MultiplyReals,
            DivideReals,
        ];
        others.into_iter().chain(Comparison::ALL.map(Compare))
    }

    /// Whether it makes an integer of two.
    pub fn is_arithmetic(self) -> bool {
        use Operator::*;
        matches!(self, Add | Subtract | Multiply | Divide | Remainder | ShiftLeft | ShiftRight)
    }

    pub fn result(self) -> TermKind {
        match self {
            Operator::Concatenate => TermKind::Str,
            Operator::Call(function) => function.result(),
            _ if self.is_boolean() => TermKind::Bool,
            _ if self.is_arithmetic() => TermKind::Int,
            _ => TermKind::Real,
        }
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
            _ => None,
        }
    }

    fn combine(self, operands: &[Expr], binding: &[Term]) -> Option<Term> {
        let known = |at: usize| operands[at].evaluate(binding).filter(|term| !term.is_unknown());
        let left = known(0)?;
        let on_reals = |operation: fn(f64, f64) -> f64| {
            Term::real(operation(left.as_number()?, known(1)?.as_number()?))
        };
        match self {
            Operator::Compare(comparison) => Some(Term::bool(comparison.holds(left, known(1)?))),
            Operator::And | Operator::Or if left.as_bool()? == (self == Operator::Or) => Some(left),
            Operator::And | Operator::Or => known(1)?.as_bool().map(Term::bool),
            Operator::AddReals => on_reals(|a, b| a + b),
            Operator::SubtractReals => on_reals(|a, b| a - b),
            Operator::MultiplyReals => on_reals(|a, b| a * b),
            Operator::DivideReals => on_reals(|a, b| a / b),
            Operator::Call(function) => {
                let others = (1..operands.len()).map(known);
                function.apply(&[Some(left)].into_iter().chain(others).collect::<Option<Terms>>()?)
            }
            _ => computed_string(&(left.text()? + known(1)?.text()?)),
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
            Operator::AddReals => "+.",
            Operator::SubtractReals => "-.",
            Operator::MultiplyReals => "*.",
            Operator::DivideReals => "/.",
            Operator::Call(function) => function.name(),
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
            Operator::Add | Operator::Subtract | Operator::AddReals | Operator::SubtractReals => 6,
            Operator::Multiply | Operator::Divide | Operator::Remainder => 7,
            Operator::MultiplyReals | Operator::DivideReals => 7,
            Operator::Call(_) => 8,
        }
    }
}
