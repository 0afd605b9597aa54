//! A multigraph that changes in place, indexed by label and by the terms in chosen columns.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{ByLabel, Edge, Graph, Label, Namer, Term};

/// Edges are numbered from 0 in the order in which they were added, and no number is used twice.
pub type EdgeId = u32;

/// For each label, the positions by which its edges can be looked up.
pub type Columns = ByLabel<Vec<u8>>;

#[derive(Clone)]
pub struct Store {
    columns: Arc<Columns>,
    edges: Vec<Record>,
    terms: Vec<Term>,
    /// From each edge's `links` on: its link in its label's ring, then one for each column.
    links: Vec<Link>,
    by_label: ByLabel<Ring>,
    by_term: FxHashMap<(u32, u32), Ring>,
}

#[derive(Clone, Copy)]
struct Record {
    label: Label,
    terms: u32,
    /// [`REMOVED`] once the edge is gone.
    links: u32,
}

const REMOVED: u32 = u32::MAX;

/// A circular list of edges, oldest first.
#[derive(Clone, Copy, Default)]
struct Ring {
    oldest: EdgeId,
    len: u32,
}

#[derive(Clone, Copy)]
struct Link {
    older: EdgeId,
    newer: EdgeId,
}

impl Store {
    pub fn new(columns: Arc<Columns>) -> Store {
        Store {
            columns,
            edges: Vec::new(),
            terms: Vec::new(),
            links: Vec::new(),
            by_label: ByLabel::default(),
            by_term: FxHashMap::default(),
        }
    }

    /// Forgets every edge and keeps the memory.
    pub fn clear(&mut self) {
        self.edges.clear();
        self.terms.clear();
        self.links.clear();
        self.by_term.clear();
        self.by_label.values_mut().for_each(|ring| *ring = Ring::default());
    }

    pub fn add(&mut self, label: Label, terms: &[Term]) -> EdgeId {
        let edge = self.next_id();
        let (first_term, first_link) = (self.terms.len() as u32, self.links.len() as u32);
        self.edges.push(Record { label, terms: first_term, links: first_link });
        self.terms.extend_from_slice(terms);
        let mut rings = Rings { edges: &self.edges, links: &mut self.links };
        rings.append(&mut self.by_label[label], 0, edge);
        for (lane, &position) in self.columns[label].iter().enumerate() {
            let key = key(label, position.into(), terms[usize::from(position)]);
            rings.append(self.by_term.entry(key).or_default(), lane + 1, edge);
        }
        edge
    }

    /// Takes an edge out of the graph. Its label and terms can still be read.
    pub fn remove(&mut self, edge: EdgeId) {
        let Record { label, terms, .. } = self.edges[edge as usize];
        let mut rings = Rings { edges: &self.edges, links: &mut self.links };
        rings.unlink(&mut self.by_label[label], 0, edge);
        for (lane, &position) in self.columns[label].iter().enumerate() {
            let term = self.terms[terms as usize + usize::from(position)];
            if let Entry::Occupied(mut ring) = self.by_term.entry(key(label, position.into(), term))
            {
                rings.unlink(ring.get_mut(), lane + 1, edge);
                if ring.get().len == 0 {
                    ring.remove();
                }
            }
        }
        self.edges[edge as usize].links = REMOVED;
    }

    /// The number that the next edge will get.
    pub fn next_id(&self) -> EdgeId {
        self.edges.len() as EdgeId
    }

    pub fn contains(&self, edge: EdgeId) -> bool {
        self.edges.get(edge as usize).is_some_and(|record| record.links != REMOVED)
    }

    pub fn label(&self, edge: EdgeId) -> Label {
        self.edges[edge as usize].label
    }

    #[inline]
    pub fn terms(&self, edge: EdgeId) -> &[Term] {
        let record = self.edges[edge as usize];
        &self.terms[record.terms as usize..][..record.label.arity()]
    }

    pub fn edge(&self, edge: EdgeId) -> Edge {
        Edge { label: self.label(edge), terms: self.terms(edge).into() }
    }

    /// The edges that are present, oldest first.
    pub fn present(&self) -> impl Iterator<Item = EdgeId> {
        (0..self.next_id()).filter(|&edge| self.contains(edge))
    }

    /// The edges that are present, over `node_count` nodes of which the first are those of `start`.
    pub fn to_graph(&self, start: &Graph, node_count: usize) -> Graph {
        let mut namer = Namer::avoiding(&start.nodes);
        let mut nodes = start.nodes.clone();
        nodes.resize_with(node_count, || namer.fresh());
        Graph { nodes, edges: self.present().map(|edge| self.edge(edge)).collect() }
    }

    pub fn with_label(&self, label: Label) -> Edges<'_> {
        Edges { store: self, lane: 0, ring: self.by_label[label] }
    }

    /// Oldest first, a superset of the edges of `label` that have the given terms in the given
    /// positions: the shortest list that the index offers.
    #[inline]
    pub fn narrowed(&self, label: Label, known: impl Iterator<Item = (usize, Term)>) -> Edges<'_> {
        let mut best = self.with_label(label);
        for (position, term) in known {
            if best.ring.len <= SHORT_ENOUGH_TO_SCAN {
                break;
            }
            if let Some(lane) = self.columns[label].iter().position(|&p| position == usize::from(p))
            {
                let ring = self.by_term.get(&key(label, position, term)).copied();
                let ring = ring.unwrap_or_default();
                if ring.len < best.ring.len {
                    best = Edges { store: self, lane: lane + 1, ring };
                }
            }
        }
        best
    }
}

const SHORT_ENOUGH_TO_SCAN: u32 = 2;

fn key(label: Label, position: usize, term: Term) -> (u32, u32) {
    (label.column(position), term.bits())
}

/// The parts of a store that linking needs, borrowed apart from the ring itself.
struct Rings<'a> {
    edges: &'a [Record],
    links: &'a mut Vec<Link>,
}

impl Rings<'_> {
    fn link(&mut self, edge: EdgeId, lane: usize) -> &mut Link {
        &mut self.links[self.edges[edge as usize].links as usize + lane]
    }

    fn append(&mut self, ring: &mut Ring, lane: usize, edge: EdgeId) {
        if ring.len == 0 {
            ring.oldest = edge;
            self.links.push(Link { older: edge, newer: edge });
        } else {
            let newest = std::mem::replace(&mut self.link(ring.oldest, lane).older, edge);
            self.link(newest, lane).newer = edge;
            self.links.push(Link { older: newest, newer: ring.oldest });
        }
        ring.len += 1;
    }

    fn unlink(&mut self, ring: &mut Ring, lane: usize, edge: EdgeId) {
        let Link { older, newer } = *self.link(edge, lane);
        self.link(older, lane).newer = newer;
        self.link(newer, lane).older = older;
        if ring.oldest == edge {
            ring.oldest = newer;
        }
        ring.len -= 1;
    }
}

/// Walks one ring of a [`Store`].
pub struct Edges<'a> {
    store: &'a Store,
    lane: usize,
    ring: Ring,
}

impl Iterator for Edges<'_> {
    type Item = EdgeId;

    #[inline]
    fn next(&mut self) -> Option<EdgeId> {
        self.ring.len = self.ring.len.checked_sub(1)?;
        let edge = self.ring.oldest;
        let links = self.store.edges[edge as usize].links as usize;
        self.ring.oldest = self.store.links[links + self.lane].newer;
        Some(edge)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.ring.len as usize, Some(self.ring.len as usize))
    }
}

impl ExactSizeIterator for Edges<'_> {}
