//! A summary of the edges around each term, by which most searches are seen to be vain.
//!
//! Marks are never taken back, and two may share a bit. Either only lets a vain search through.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::graph::Term;

/// Marks on the graph as a whole, and on the terms in some positions of an edge.
#[derive(Clone, Default)]
pub struct Stamp {
    pub on_graph: u64,
    on_terms: SmallVec<(u8, u64), 3>,
}

impl Stamp {
    pub fn add(&mut self, position: usize, mark: u64) {
        match self.on_terms.iter_mut().find(|(own, _)| usize::from(*own) == position) {
            Some((_, marks)) => *marks |= mark,
            None => self.on_terms.push((position as u8, mark)),
        }
    }
}

pub fn mark(number: usize) -> u64 {
    1 << (number % u64::BITS as usize)
}

#[derive(Clone, Default)]
pub struct Marks {
    on_graph: u64,
    on_nodes: Vec<u64>,
    on_values: FxHashMap<Term, u64>,
}

impl Marks {
    pub fn clear(&mut self) {
        self.on_graph = 0;
        self.on_nodes.clear();
        self.on_values.clear();
    }

    #[inline]
    pub fn put(&mut self, stamp: &Stamp, terms: &[Term]) {
        self.on_graph |= stamp.on_graph;
        for &(position, marks) in &stamp.on_terms {
            *self.on_mut(terms[usize::from(position)]) |= marks;
        }
    }

    #[inline]
    pub fn include(&self, stamp: &Stamp, terms: &[Term]) -> bool {
        let is_there = |&(at, marks): &(u8, u64)| marks & !self.on(terms[usize::from(at)]) == 0;
        stamp.on_graph & !self.on_graph == 0 && stamp.on_terms.iter().all(is_there)
    }

    #[inline]
    fn on(&self, term: Term) -> u64 {
        let marks = match term.as_node() {
            Some(node) => self.on_nodes.get(node as usize),
            None => self.on_values.get(&term),
        };
        marks.copied().unwrap_or(0)
    }

    #[inline]
    fn on_mut(&mut self, term: Term) -> &mut u64 {
        const NODES_AT_ONCE: usize = 64;
        let Some(node) = term.as_node().map(|node| node as usize) else {
            return self.on_values.entry(term).or_default();
        };
        if node >= self.on_nodes.len() {
            self.on_nodes.resize(node + NODES_AT_ONCE, 0);
        }
        &mut self.on_nodes[node]
    }
}
