//! The left side of a rule, or one of its NACs, while it is read.

use indexmap::IndexMap;

use crate::formats::typed::Typed;
use crate::grammar::Condition;
use crate::grammar::draft::{Atom, Name};

#[derive(Clone, Default)]
pub struct Scope<'a> {
    pub atoms: Vec<Atom>,
    pub conditions: Vec<Condition<Name>>,
    /// By node: what a node stands for, once that is known. Its sort is known if it is a value.
    pub terms: IndexMap<usize, Typed>,
    /// The variable of each field that an expression has read, by its node and name.
    pub fields: IndexMap<(usize, String), Typed>,
    /// The variable of each named wildcard.
    pub wildcards: IndexMap<&'a str, Name>,
}

impl<'a> Scope<'a> {
    /// One that knows the same, and holds nothing yet.
    pub fn inner(&self) -> Scope<'a> {
        Scope { atoms: Vec::new(), conditions: Vec::new(), ..self.clone() }
    }
}
