//! The functions that a term may call.

use std::cmp::Ordering;

use super::TermKind;
use crate::graph::{Kind, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    Lower,
    Upper,
    Length,
    Index,
    Compare,
    Replace,
    Substring,
}

impl Function {
    pub fn named(name: &str) -> Option<Function> {
        use Function::*;
        [Lower, Upper, Length, Index, Compare, Replace, Substring]
            .into_iter()
            .find(|it| it.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Function::Lower => "lower",
            Function::Upper => "upper",
            Function::Length => "length",
            Function::Index => "index",
            Function::Compare => "compare",
            Function::Replace => "replace",
            Function::Substring => "substring",
        }
    }

    /// What may stand for each of its arguments.
    pub fn parameters(self) -> &'static [&'static [TermKind]] {
        const TEXT: &[TermKind] = &[TermKind::Str];
        const INTEGER: &[TermKind] = &[TermKind::Int];
        const ORDERED: &[TermKind] = &[TermKind::Str, TermKind::Int, TermKind::Real];
        match self {
            Function::Lower | Function::Upper | Function::Length => &[TEXT],
            Function::Index => &[TEXT, TEXT],
            Function::Compare => &[ORDERED, ORDERED],
            Function::Replace => &[TEXT, TEXT, TEXT],
            Function::Substring => &[TEXT, INTEGER, INTEGER],
        }
    }

    pub fn result(self) -> TermKind {
        match self {
            Function::Length | Function::Index | Function::Compare => TermKind::Int,
            _ => TermKind::Str,
        }
    }

    /// Lengths and positions count characters.
    pub(super) fn apply(self, arguments: &[Term]) -> Option<Term> {
        let text = |at: usize| arguments[at].as_str();
        let position = |at: usize| usize::try_from(arguments[at].as_int()?).ok();
        let length = |text: &str| text.chars().count() as i64;
        match self {
            Function::Lower => computed_string(&text(0)?.to_lowercase()),
            Function::Upper => computed_string(&text(0)?.to_uppercase()),
            Function::Length => Some(Term::int(length(text(0)?))),
            Function::Index => {
                let parts = text(0)?.split_once(text(1)?);
                Some(Term::int(parts.map_or(-1, |(before, _)| length(before))))
            }
            Function::Compare => Some(Term::int(order(arguments[0], arguments[1])? as i64)),
            Function::Replace => computed_string(&text(0)?.replace(text(1)?, text(2)?)),
            Function::Substring => {
                let letters: Vec<char> = text(0)?.chars().collect();
                computed_string(&String::from_iter(letters.get(position(1)?..position(2)?)?))
            }
        }
    }
}

/// In bytes. Strings are never freed, so a rule that doubles one must soon stop applying.
const MAX_COMPUTED_STRING: usize = 4096;

pub(super) fn computed_string(text: &str) -> Option<Term> {
    (text.len() <= MAX_COMPUTED_STRING).then(|| Term::string(text))
}

fn order(a: Term, b: Term) -> Option<Ordering> {
    match (a.kind(), b.kind()) {
        (Kind::Str(a), Kind::Str(b)) => Some(a.cmp(b)),
        (Kind::Int(a), Kind::Int(b)) => Some(a.cmp(&b)),
        _ => a.as_number()?.partial_cmp(&b.as_number()?),
    }
}
