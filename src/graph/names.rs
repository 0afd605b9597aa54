//! Names as the rule language spells them, and new names that clash with none.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use unicode_ident::{is_xid_continue, is_xid_start};

use super::Term;
use crate::stream::numbered;

/// Whether the rule language reads `text` as one name. A lone `_` is not a name.
pub fn is_identifier(text: &str) -> bool {
    let is_ascii_word = || text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    text.starts_with(|first| first == '_' || is_xid_start(first))
        && (is_ascii_word() || text.chars().all(is_xid_continue))
        && text != "_"
}

/// Whether a list of edges reads `text` as a node.
pub fn is_node_name(text: &str) -> bool {
    is_identifier(text) && Term::bool_named(text).is_none()
}

/// A string literal.
pub fn quote(text: &str) -> String {
    serde_json::to_string(text).expect("any string is JSON")
}

/// As [`quote`], without an allocation where nothing needs an escape.
pub(super) fn push_quoted(out: &mut String, text: &str) {
    if text.bytes().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
        return out.push_str(&quote(text));
    }
    out.push('"');
    out.push_str(text);
    out.push('"');
}

/// The name of a label, rule or phase: bare where it can be, else in quotes.
pub fn spell_name(name: &str) -> Cow<'_, str> {
    if is_identifier(name) { name.into() } else { quote(name).into() }
}

/// That of a name which was made up: `n1`, `n2`, ...
pub fn number_in(name: &str) -> Option<usize> {
    name.strip_prefix('n').filter(|it| !it.starts_with('0'))?.parse().ok()
}

/// The names of a graph's nodes: some given ones, and then the free ones of `n1`, `n2`, ...
pub struct NodeNames<'a> {
    given: &'a [String],
    count: usize,
    /// For each given name of that form, in order: how many free ones come before it.
    gaps: Vec<usize>,
}

impl<'a> NodeNames<'a> {
    pub fn new(given: &'a [String], count: usize) -> NodeNames<'a> {
        let looked_at = if count > given.len() { given } else { &[] };
        let numbers = looked_at.iter().filter_map(|name| number_in(name)).sorted_unstable();
        NodeNames { given, count, gaps: numbers.zip(1..).map(|(it, nth)| it - nth).collect() }
    }

    #[inline]
    pub fn get(&self, node: usize) -> Cow<'a, str> {
        match node.checked_sub(self.given.len()) {
            None => self.given[node].as_str().into(),
            Some(nth) => numbered("n", 1 + nth + self.gaps.partition_point(|&it| it <= nth)).into(),
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Cow<'a, str>> {
        (0..self.count).map(|node| self.get(node))
    }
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
        if !is_node_name(&stem) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn further_nodes_skip_the_given_names() {
        let given = ["n4", "n1", "n02", "x", "n5", "n0"].map(str::to_owned);
        let names = NodeNames::new(&given, 10).iter().skip(5).collect_vec();
        assert_eq!(names, ["n0", "n2", "n3", "n6", "n7"]);
    }
}
