//! Operations on attribute values, by the sorts of their operands.

use super::Sort;
use crate::formats::reading::unsupported;
use crate::grammar::draft::Name;
use crate::grammar::{Comparison, Expr, Function, Operator};
use crate::graph::{Kind, Term};

/// A term, with its sort where that is known.
#[derive(Clone)]
pub struct Typed {
    pub term: Expr<Name>,
    pub sort: Option<Sort>,
}

/// The error is a message.
pub type Built = Result<Typed, String>;

impl Typed {
    pub fn constant(value: Term) -> Typed {
        Typed { term: Expr::Value(value), sort: Sort::of(value) }
    }

    /// An integer where a real is wanted is converted.
    pub fn into_sort(self, wanted: Sort) -> Result<Expr<Name>, String> {
        match (self.sort, wanted, &self.term) {
            (Some(Sort::Int), Sort::Real, Expr::Value(value)) => {
                Ok(Expr::Value(value.as_number().and_then(Term::real).expect("it is finite")))
            }
            (Some(Sort::Int), Sort::Real, _) => {
                Ok(Expr::binary(Operator::AddReals, self.term, zero()))
            }
            (Some(sort), ..) if sort != wanted => Err(format!("expected {wanted}, found {sort}")),
            _ => Ok(self.term),
        }
    }
}

impl Sort {
    pub fn of(value: Term) -> Option<Sort> {
        match value.kind() {
            Kind::Int(_) => Some(Sort::Int),
            Kind::Real(_) => Some(Sort::Real),
            Kind::Str(_) => Some(Sort::Str),
            Kind::Bool(_) => Some(Sort::Bool),
            _ => None,
        }
    }
}

impl std::fmt::Display for Sort {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Sort::Int => "an integer",
            Sort::Real => "a real",
            Sort::Str => "a string",
            Sort::Bool => "a boolean",
        })
    }
}

pub fn unary(symbol: &str, operand: Typed) -> Built {
    match (symbol, &operand.term) {
        ("!", _) => binary("==", operand, Typed::constant(Term::FALSE)),
        (_, Expr::Value(_)) => {
            let negated = binary("-", Typed::constant(Term::int(0)), operand)?;
            let value = negated.term.map(&mut |_| 0).evaluate(&[]);
            value.map(Typed::constant).ok_or_else(|| "this value cannot be negated".to_owned())
        }
        _ => binary("-", Typed::constant(Term::int(0)), operand),
    }
}

/// The symbol is one of Java's.
pub fn binary(symbol: &str, left: Typed, right: Typed) -> Built {
    let has = |sort| [left.sort, right.sort].contains(&Some(sort));
    let (has_string, has_real) = (has(Sort::Str), has(Sort::Real));
    let comparison = Comparison::ALL.into_iter().find(|it| it.symbol() == symbol);
    let is_equation = matches!(comparison, Some(Comparison::Equal | Comparison::NotEqual));
    let (operator, sort) = match (symbol, comparison) {
        ("&&" | "&", _) if !has(Sort::Int) => (Operator::And, Sort::Bool),
        ("||" | "|", _) if !has(Sort::Int) => (Operator::Or, Sort::Bool),
        _ if !is_equation && left.sort.or(right.sort).is_none() => {
            return Err(unsupported(format_args!("`{symbol}` between values of unknown types")));
        }
        (_, Some(comparison)) if has_real || has_string && !is_equation => {
            let order = Expr::binary(Operator::Call(Function::Compare), left.term, right.term);
            let term = Expr::binary(Operator::Compare(comparison), order, zero());
            return Ok(Typed { term, sort: Some(Sort::Bool) });
        }
        (_, Some(comparison)) => (Operator::Compare(comparison), Sort::Bool),
        ("+", _) if has_string => (Operator::Concatenate, Sort::Str),
        _ if has_string || has(Sort::Bool) => return Err(format!("`{symbol}` needs numbers")),
        _ => {
            let (own, sort) = match has_real {
                true => (format!("{symbol}."), Sort::Real),
                false => (symbol.to_owned(), Sort::Int),
            };
            let operator = Operator::all().find(|it| it.symbol() == own);
            (operator.ok_or_else(|| unsupported(format_args!("`{symbol}` on {sort}")))?, sort)
        }
    };
    Ok(Typed { term: Expr::binary(operator, left.term, right.term), sort: Some(sort) })
}

/// A method of Java's `String`, with the receiver first, or an operation of GROOVE's algebras.
pub fn call(name: &str, operands: Vec<Typed>) -> Built {
    let of = |function: Function, operands: &[Typed]| {
        let sort =
            if function.result() == crate::grammar::TermKind::Int { Sort::Int } else { Sort::Str };
        let terms = operands.iter().map(|it| it.term.clone()).collect();
        Typed { term: Expr::Computed(Operator::Call(function), terms), sort: Some(sort) }
    };
    let lower = |it: &Typed| of(Function::Lower, std::slice::from_ref(it));
    let [zero, empty] = [Term::int(0), Term::string("")].map(Typed::constant);
    let symbol = SYMBOLS.iter().find(|it| it.0 == name).map(|it| it.1);
    match (name, symbol, &operands[..]) {
        (_, Some(symbol), [a, b]) => binary(symbol, a.clone(), b.clone()),
        ("neg", _, [a]) => unary("-", a.clone()),
        ("not", _, [a]) => unary("!", a.clone()),
        ("toString", _, [a]) => binary("+", empty, a.clone()),
        ("isEmpty", _, [a]) => binary("==", a.clone(), empty),
        ("toLowerCase", _, [a]) => Ok(lower(a)),
        ("toUpperCase", _, [_]) => Ok(of(Function::Upper, &operands)),
        ("length", _, [_]) => Ok(of(Function::Length, &operands)),
        ("indexOf", _, [_, _]) => Ok(of(Function::Index, &operands)),
        ("startsWith", _, [_, _]) => binary("==", of(Function::Index, &operands), zero),
        ("contains", _, [_, _]) => binary(">=", of(Function::Index, &operands), zero),
        ("compareTo", _, [_, _]) => Ok(of(Function::Compare, &operands)),
        ("equalsIgnoreCase", _, [a, b]) => binary("==", lower(a), lower(b)),
        ("replace", _, [_, _, _]) => Ok(of(Function::Replace, &operands)),
        ("substring", _, [_, _, _]) => Ok(of(Function::Substring, &operands)),
        ("substring", _, [text, from]) => {
            let end = of(Function::Length, &operands[..1]);
            Ok(of(Function::Substring, &[text.clone(), from.clone(), end]))
        }
        _ => Err(unsupported(format_args!("the operation `{name}`"))),
    }
}

const SYMBOLS: [(&str, &str); 15] = [
    ("add", "+"),
    ("concat", "+"),
    ("sub", "-"),
    ("mul", "*"),
    ("div", "/"),
    ("mod", "%"),
    ("lt", "<"),
    ("le", "<="),
    ("gt", ">"),
    ("ge", ">="),
    ("eq", "=="),
    ("equals", "=="),
    ("neq", "!="),
    ("and", "&&"),
    ("or", "||"),
];

fn zero() -> Expr<Name> {
    Expr::Value(Term::int(0))
}
