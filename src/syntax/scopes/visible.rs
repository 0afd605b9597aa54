//! The declarations that one place in a text sees.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Meaning;
use crate::syntax::kinds::NodeKind;

type Key<'n> = (Option<Cow<'n, str>>, NodeKind);

#[derive(Default)]
pub struct Visible<'n> {
    /// The nearest is last.
    by_key: FxHashMap<Key<'n>, Vec<Entry>>,
    keys: Vec<Key<'n>>,
}

struct Entry {
    age: usize,
    declaration: usize,
    hoisted_to: Option<usize>,
}

impl<'n> Visible<'n> {
    pub fn show(
        &mut self,
        declaration: usize,
        name: Option<Cow<'n, str>>,
        kinds: &[NodeKind],
        hoisted_to: Option<usize>,
    ) {
        let names = [None].into_iter().chain(name.map(Some));
        for key in itertools::iproduct!(names, kinds.iter().copied()) {
            let entry = Entry { age: self.keys.len(), declaration, hoisted_to };
            self.by_key.entry(key.clone()).or_default().push(entry);
            self.keys.push(key);
        }
    }

    pub fn mark(&self) -> usize {
        self.keys.len()
    }

    pub fn hide_from(&mut self, mark: usize) {
        for key in self.keys.drain(mark..) {
            self.by_key.get_mut(&key).and_then(Vec::pop);
        }
    }

    pub fn meaning(&self, name: Option<Cow<'n, str>>, kinds: &[NodeKind]) -> Meaning {
        let stacks = kinds.iter().filter_map(|&kind| self.by_key.get(&(name.clone(), kind)));
        match stacks.max_by_key(|stack| stack.last().map(|it| it.age)).map(Vec::as_slice) {
            Some([.., a, b]) if a.hoisted_to.is_some() && a.hoisted_to == b.hoisted_to => {
                Meaning::Either(a.declaration, b.declaration)
            }
            Some([.., nearest]) => Meaning::Declared(nearest.declaration),
            _ => Meaning::Unknown,
        }
    }
}
