//! What an edge is attached to: a node or a value.

use std::borrow::Cow;
use std::fmt;

use super::intern::Interner;
use super::{Real, quote};

/// A [`Kind`] packed into 32 bits, so that equal terms have equal bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term(u32);

/// What a [`Term`] is. A node is an index into its graph's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Node(u32),
    Int(i64),
    Str(&'static str),
    Bool(bool),
    Real(Real),
    /// `?`: an attribute with no value.
    Unset,
    /// A term that a search has not fixed yet. No [`Graph`](super::Graph) holds one.
    Unknown(u32),
}

/// The values that do not fit beside the tag.
#[derive(PartialEq, Eq, Hash)]
enum Large {
    Int(i64),
    Str(String),
    Real(Real),
    Unset,
}

static LARGE: Interner<Large> = Interner::new();

const TAG_BITS: u32 = 2;
const TAG_MASK: u32 = (1 << TAG_BITS) - 1;
const NODE: u32 = 0;
const SMALL_INT: u32 = 1;
const INTERNED: u32 = 2;
const UNKNOWN: u32 = 3;
/// Beside [`INTERNED`], it spares a look at the table.
const IS_INTEGER: u32 = 1 << TAG_BITS;

impl Term {
    /// Stands where nothing is known about a term.
    pub(crate) const ANY: Term = Term(u32::MAX);

    /// The two highest numbers of the table, which it never reaches.
    pub const FALSE: Term = Term(u32::MAX << (TAG_BITS + 2) | INTERNED);
    pub const TRUE: Term = Term(u32::MAX << (TAG_BITS + 1) | INTERNED);

    pub fn node(number: u32) -> Term {
        Term(number << TAG_BITS | NODE)
    }

    #[inline]
    pub fn int(value: i64) -> Term {
        let small = Term((value as u32) << TAG_BITS | SMALL_INT);
        if small.small_int() == value { small } else { Term::large(Large::Int(value)) }
    }

    pub fn string(text: &str) -> Term {
        Term::large(Large::Str(text.to_owned()))
    }

    /// `None` if it is not finite.
    pub fn real(value: f64) -> Option<Term> {
        Real::new(value).map(|it| Term::large(Large::Real(it)))
    }

    pub fn unset() -> Term {
        Term::large(Large::Unset)
    }

    pub fn bool(value: bool) -> Term {
        if value { Term::TRUE } else { Term::FALSE }
    }

    /// The boolean that a word spells.
    pub fn bool_named(word: &str) -> Option<Term> {
        word.parse().ok().map(Term::bool)
    }

    pub(crate) fn unknown(number: u32) -> Term {
        Term(number << TAG_BITS | UNKNOWN)
    }

    #[inline]
    pub fn kind(self) -> Kind {
        let payload = self.0 >> TAG_BITS;
        match self.0 & TAG_MASK {
            NODE => Kind::Node(payload),
            SMALL_INT => Kind::Int(self.small_int()),
            INTERNED if self.0 >= Term::FALSE.0 => Kind::Bool(self == Term::TRUE),
            INTERNED => match LARGE.get(payload >> 1) {
                Large::Int(value) => Kind::Int(*value),
                Large::Str(text) => Kind::Str(text),
                Large::Real(value) => Kind::Real(*value),
                Large::Unset => Kind::Unset,
            },
            _ => Kind::Unknown(payload),
        }
    }

    pub fn as_node(self) -> Option<u32> {
        (self.0 & TAG_MASK == NODE).then_some(self.0 >> TAG_BITS)
    }

    #[inline]
    pub fn as_int(self) -> Option<i64> {
        if self.0 & TAG_MASK == SMALL_INT {
            return Some(self.small_int());
        }
        if self.0 & (IS_INTEGER | TAG_MASK) != IS_INTEGER | INTERNED {
            return None;
        }
        if let Kind::Int(value) = self.kind() { Some(value) } else { None }
    }

    /// An integer or a real.
    pub fn as_number(self) -> Option<f64> {
        match self.kind() {
            Kind::Int(value) => Some(value as f64),
            Kind::Real(value) => Some(value.get()),
            _ => None,
        }
    }

    pub fn as_str(self) -> Option<&'static str> {
        if let Kind::Str(text) = self.kind() { Some(text) } else { None }
    }

    pub fn as_bool(self) -> Option<bool> {
        [Term::FALSE, Term::TRUE].contains(&self).then_some(self == Term::TRUE)
    }

    /// A value as it stands in a text: a string has no quotes.
    pub fn text(self) -> Option<Cow<'static, str>> {
        match self.kind() {
            Kind::Str(text) => Some(text.into()),
            Kind::Int(_) | Kind::Bool(_) | Kind::Real(_) => Some(self.to_string().into()),
            Kind::Node(_) | Kind::Unset | Kind::Unknown(_) => None,
        }
    }

    pub(crate) fn as_unknown(self) -> Option<u32> {
        self.is_unknown().then_some(self.0 >> TAG_BITS)
    }

    pub(crate) fn is_unknown(self) -> bool {
        self.0 & TAG_MASK == UNKNOWN
    }

    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    fn small_int(self) -> i64 {
        i64::from(self.0 as i32 >> TAG_BITS)
    }

    fn large(value: Large) -> Term {
        let mark = if matches!(value, Large::Int(_)) { IS_INTEGER } else { 0 };
        Term(LARGE.number(value) << (TAG_BITS + 1) | mark | INTERNED)
    }
}

/// Values as the rule language spells them. A node's name is its graph's to give.
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind() {
            Kind::Node(number) => write!(f, "@{number}"),
            Kind::Int(value) => write!(f, "{value}"),
            Kind::Str(text) => f.write_str(&quote(text)),
            Kind::Bool(value) => write!(f, "{value}"),
            Kind::Real(value) => write!(f, "{value}"),
            Kind::Unset => f.write_str("?"),
            Kind::Unknown(_) => f.write_str("_"),
        }
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_of_every_width_survive_packing() {
        for shift in 0..63 {
            for value in [1 << shift, (1 << shift) - 1, -(1 << shift), -(1 << shift) - 1] {
                assert_eq!(Term::int(value).kind(), Kind::Int(value));
                assert_eq!(Term::int(value), Term::int(value));
            }
        }
        assert_eq!(Term::int(i64::MIN).as_int(), Some(i64::MIN));
    }
}
