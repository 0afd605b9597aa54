//! The positions in which an edge may hold a node.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::is_listed;
use crate::grammar::draft::{Atom, Draft, Name};
use crate::graph::Namer;

/// One position of one label.
pub struct Column {
    pub label: Name,
    pub arity: usize,
    pub position: usize,
}

impl Column {
    /// An edge with the node in this column, and `_` elsewhere.
    pub fn holding(&self, node: &Name) -> Atom {
        self.filled(node, || "_".to_owned())
    }

    /// The same with a new variable for each `_`.
    pub fn holding_named(&self, node: &Name, namer: &mut Namer) -> Atom {
        self.filled(node, || namer.like("other"))
    }

    fn filled(&self, node: &Name, mut other: impl FnMut() -> String) -> Atom {
        let term = |at| if at == self.position { node.clone() } else { node.renamed(other()) };
        Atom { label: self.label.clone(), terms: (0..self.arity).map(term).map_into().collect() }
    }
}

/// Everywhere but where the grammar makes only values.
pub fn node_columns(draft: &Draft) -> Vec<Column> {
    let in_starts = draft.starts.iter().flat_map(|start| &start.atoms).map(|it| (it, &[][..]));
    let made = draft.rules().flat_map(|rule| rule.make.iter().map(|it| (it, &rule.conditions[..])));
    let mut only_values: FxHashMap<(&str, usize), bool> = FxHashMap::default();
    for (atom, conditions) in in_starts.chain(made) {
        for (position, term) in atom.terms.iter().enumerate() {
            let is_value = term.as_var().is_none_or(|name| is_listed(name, conditions));
            *only_values.entry((&atom.label.text, position)).or_insert(true) &= is_value;
        }
    }
    let is_edge = |atom: &&Atom| draft.cases.iter().all(|case| case.name != atom.label);
    let atoms = draft.atoms().unique_by(|atom| &atom.label.text).filter(is_edge);
    let columns = atoms.flat_map(|atom| {
        let arity = atom.terms.len();
        (0..arity).map(move |position| Column { label: atom.label.clone(), arity, position })
    });
    columns.filter(|it| only_values.get(&(&it.label.text, it.position)) != Some(&true)).collect()
}
