//! Names as the rule language spells them, and new names that clash with none.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use unicode_ident::{is_xid_continue, is_xid_start};

/// Whether the rule language reads `text` as one name. A lone `_` is not a name.
pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|first| first == '_' || is_xid_start(first))
        && text.chars().all(is_xid_continue)
        && text != "_"
}

/// A string literal.
pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The name of a label, rule or phase: bare where it can be, else in quotes.
pub fn spell_name(name: &str) -> Cow<'_, str> {
    if is_identifier(name) { name.into() } else { quote(name).into() }
}

/// Hands out distinct identifiers.
#[derive(Default)]
pub struct Namer {
    used: FxHashSet<String>,
    counter: usize,
}

impl Namer {
    pub fn avoiding<'a>(used: impl IntoIterator<Item = &'a String>) -> Namer {
        Namer { used: used.into_iter().cloned().collect(), counter: 0 }
    }

    /// The next free one of `n1`, `n2`, ...
    pub fn fresh(&mut self) -> String {
        loop {
            self.counter += 1;
            let name = format!("n{}", self.counter);
            if self.used.insert(name.clone()) {
                return name;
            }
        }
    }

    /// `wanted` itself if it is a free identifier, else one that looks like it.
    pub fn like(&mut self, wanted: &str) -> String {
        let mut stem = wanted.replace(|letter| !is_xid_continue(letter), "_");
        if !is_identifier(&stem) {
            stem.insert(0, 'n');
        }
        let mut name = stem.clone();
        while !self.used.insert(name.clone()) {
            self.counter += 1;
            name = format!("{stem}_{}", self.counter);
        }
        name
    }
}
