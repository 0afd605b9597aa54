//! Edge labels, and tables keyed by them.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::intern::Interner;
use super::spell_name;

static LABELS: Interner<(String, usize)> = Interner::new();

/// A name together with an arity: the arity in the low byte, the label's number above it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label(u32);

impl Label {
    pub const MAX_ARITY: usize = 255;

    /// # Panics
    /// If `arity` is above [`Label::MAX_ARITY`]. Readers refuse such edges first.
    pub fn new(name: &str, arity: usize) -> Label {
        assert!(arity <= Label::MAX_ARITY);
        Label(LABELS.number((name.to_owned(), arity)) << 8 | arity as u32)
    }

    pub fn name(self) -> &'static str {
        &LABELS.get(self.0 >> 8).0
    }

    #[inline]
    pub fn arity(self) -> usize {
        (self.0 & 0xff) as usize
    }

    /// A number that no other position of any label has.
    pub(crate) fn column(self, position: usize) -> u32 {
        self.0 & !0xff | position as u32
    }

    pub(crate) fn number(self) -> usize {
        (self.0 >> 8) as usize
    }
}

/// As the rule language spells it: in quotes unless it is an identifier.
impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&spell_name(self.name()))
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A value for every label: the default, until it is changed.
#[derive(Clone, Debug, Default)]
pub struct ByLabel<T> {
    values: Vec<T>,
    default: T,
}

impl<T> ByLabel<T> {
    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.values.iter_mut()
    }
}

impl<T> Index<Label> for ByLabel<T> {
    type Output = T;

    fn index(&self, label: Label) -> &T {
        self.values.get(label.number()).unwrap_or(&self.default)
    }
}

impl<T: Default> IndexMut<Label> for ByLabel<T> {
    fn index_mut(&mut self, label: Label) -> &mut T {
        if label.number() >= self.values.len() {
            self.values.resize_with(label.number() + 1, T::default);
        }
        &mut self.values[label.number()]
    }
}
