//! A multigraph that changes in place, indexed by label and by the terms in chosen columns.

use std::sync::Arc;

use super::index::{Index, Key, Ring};
use super::positions::{Digest, Positions};
use super::{ByLabel, Edge, Graph, Label, NodeNames, Term, Terms};

/// Edges are numbered from 0 in the order in which they were added, and no number is used twice.
pub type EdgeId = u32;

/// For each label, the positions by which its edges can be looked up.
pub type Columns = ByLabel<Vec<u8>>;

#[derive(Clone)]
pub struct Store {
    lanes: Lanes,
    edges: Vec<Record>,
    terms: Vec<Term>,
    /// From each edge's `links` on: its link in its label's ring, then one for each lane.
    links: Vec<Link>,
    by_label: ByLabel<Ring>,
    by_term: Index,
}

/// The rings that edges are in, besides that of their label. An edge's lanes count from 1.
#[derive(Clone)]
struct Lanes {
    columns: Arc<Columns>,
    /// Columns of several positions. Most stores have none.
    joint: Vec<(Label, Positions)>,
}

#[derive(Clone, Copy)]
struct Record {
    label: Label,
    terms: u32,
    /// [`REMOVED`] once the edge is gone.
    links: u32,
}

const REMOVED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    older: EdgeId,
    newer: EdgeId,
}

impl Store {
    pub fn new(columns: Arc<Columns>) -> Store {
        Store {
            lanes: Lanes { columns, joint: Vec::new() },
            edges: Vec::new(),
            terms: Vec::new(),
            links: Vec::new(),
            by_label: ByLabel::default(),
            by_term: Index::default(),
        }
    }

    /// Forgets every edge and keeps the memory.
    pub fn clear(&mut self) {
        self.edges.clear();
        self.terms.clear();
        self.lanes.joint.clear();
        self.clear_rings();
    }

    fn clear_rings(&mut self) {
        self.links.clear();
        self.by_term.clear();
        self.by_label.values_mut().for_each(|ring| *ring = Ring::default());
    }

    /// The next node, which no edge may hold yet. Edges may hold nodes that the store was not told
    /// of, but are slower to find by those.
    pub fn add_node(&mut self) -> Term {
        self.by_term.add_node()
    }

    /// Those of [`Store::fill`] and [`Store::add_node`].
    pub fn node_count(&self) -> usize {
        self.by_term.node_count()
    }

    /// Lets [`Store::narrowed`] use all of these positions at once. It takes a pass over the edges.
    pub fn index_jointly(&mut self, label: Label, positions: Positions) {
        if self.lanes.joint.contains(&(label, positions)) {
            return;
        }
        self.lanes.joint.push((label, positions));
        let node_count = self.node_count();
        self.clear_rings();
        self.by_term.grow(node_count);
        for edge in 0..self.next_id() {
            if self.contains(edge) {
                self.link(edge);
            }
        }
    }

    /// Adds a graph's nodes and edges to a store that has none.
    pub fn fill(&mut self, graph: &Graph) {
        self.by_term.grow(graph.nodes.len());
        graph.edges.iter().for_each(|edge| _ = self.add(edge.label, &edge.terms));
    }

    pub fn add(&mut self, label: Label, terms: &[Term]) -> EdgeId {
        self.add_with(label, terms.iter().copied())
    }

    /// As [`Store::add`], for terms that are yet to be computed.
    #[inline]
    pub fn add_with(&mut self, label: Label, terms: impl Iterator<Item = Term>) -> EdgeId {
        let edge = self.next_id();
        self.edges.push(Record { label, terms: self.terms.len() as u32, links: REMOVED });
        self.terms.extend(terms);
        self.link(edge);
        edge
    }

    fn link(&mut self, edge: EdgeId) {
        self.edges[edge as usize].links = self.links.len() as u32;
        self.change_rings(edge, |rings, ring, lane| rings.append(ring, lane, edge));
    }

    /// Takes an edge out of the graph. Its label and terms can still be read.
    pub fn remove(&mut self, edge: EdgeId) {
        self.change_rings(edge, |rings, ring, lane| rings.unlink(ring, lane, edge));
        self.edges[edge as usize].links = REMOVED;
    }

    /// Calls `change` on each ring that the edge belongs in, lane by lane.
    #[inline]
    fn change_rings(&mut self, edge: EdgeId, change: impl Fn(&mut Rings, &mut Ring, usize)) {
        let Record { label, terms, .. } = self.edges[edge as usize];
        let terms = &self.terms[terms as usize..][..label.arity()];
        let mut rings = Rings { edges: &self.edges, links: &mut self.links };
        change(&mut rings, &mut self.by_label[label], 0);
        for (lane, &position) in (1..).zip(&self.lanes.columns[label]) {
            let key = (label.column(position.into()), terms[usize::from(position)]);
            self.by_term.update(key, |ring| change(&mut rings, ring, lane));
        }
        for (lane, column, positions) in self.lanes.joint_of(label) {
            let key = (column, Digest::of(positions, terms).term());
            self.by_term.update(key, |ring| change(&mut rings, ring, lane));
        }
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
        Edge { label: self.label(edge), terms: Terms::from_slice(self.terms(edge)) }
    }

    /// The edges that are present, oldest first.
    pub fn present(&self) -> impl Iterator<Item = EdgeId> {
        (0..self.next_id()).filter(|&edge| self.contains(edge))
    }

    /// The edges that are present, over nodes of which the first are those of `start`.
    pub fn to_graph(&self, start: &Graph) -> Graph {
        let nodes =
            NodeNames::new(&start.nodes, self.node_count()).iter().map(Into::into).collect();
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
        let mut digest = Digest::default();
        for (position, term) in known {
            if best.ring.len <= SHORT_ENOUGH_TO_SCAN {
                return best;
            }
            digest.add(position, term);
            if let Some(at) =
                self.lanes.columns[label].iter().position(|&it| position == usize::from(it))
            {
                best.narrow(at + 1, (label.column(position), term));
            }
        }
        if best.ring.len > SHORT_ENOUGH_TO_SCAN
            && let Some((lane, column, _)) =
                self.lanes.joint_of(label).find(|&(.., positions)| positions == digest.positions)
        {
            best.narrow(lane, (column, digest.term()));
        }
        best
    }
}

const SHORT_ENOUGH_TO_SCAN: u32 = 2;

impl Lanes {
    /// Each with its lane and its column. Those count down, away from [`Label::column`].
    fn joint_of(&self, label: Label) -> impl Iterator<Item = (usize, u32, Positions)> {
        let own = self.joint.iter().enumerate().filter(move |(_, joint)| joint.0 == label);
        own.enumerate().map(move |(nth, (number, &(_, positions)))| {
            (1 + self.columns[label].len() + nth, u32::MAX - number as u32, positions)
        })
    }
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
        ring.len -= 1;
        if ring.len == 0 {
            return;
        }
        let Link { older, newer } = *self.link(edge, lane);
        self.link(older, lane).newer = newer;
        self.link(newer, lane).older = older;
        if ring.oldest == edge {
            ring.oldest = newer;
        }
    }
}

/// Walks one ring of a [`Store`].
pub struct Edges<'a> {
    store: &'a Store,
    lane: usize,
    ring: Ring,
}

impl Edges<'_> {
    #[inline]
    fn narrow(&mut self, lane: usize, key: Key) {
        let ring = self.store.by_term.get(key);
        if ring.len < self.ring.len {
            (self.lane, self.ring) = (lane, ring);
        }
    }
}

impl Iterator for Edges<'_> {
    type Item = EdgeId;

    #[inline]
    fn next(&mut self) -> Option<EdgeId> {
        self.ring.len = self.ring.len.checked_sub(1)?;
        let edge = self.ring.oldest;
        // Most rings hold one edge, whose link would be a needless miss of the cache.
        if self.ring.len > 0 {
            let links = self.store.edges[edge as usize].links as usize;
            self.ring.oldest = self.store.links[links + self.lane].newer;
        }
        Some(edge)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.ring.len as usize, Some(self.ring.len as usize))
    }
}

impl ExactSizeIterator for Edges<'_> {}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn lookups_agree_with_a_scan_through_every_kind_of_change() {
        let labels = ["Left", "Right"].map(|name| Label::new(name, 4));
        let mut columns = Columns::default();
        labels.iter().for_each(|&label| columns[label] = vec![0, 1, 3]);
        let mut store = Store::new(Arc::new(columns));
        let terms = [store.add_node(), store.add_node(), Term::node(1000), Term::int(1)];
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..3000 {
            let label = labels[random.usize(..2)];
            let drawn = [(); 4].map(|()| terms[random.usize(..4)]);
            match random.choice(store.present().collect_vec()).filter(|_| random.u8(..100) < 48) {
                Some(edge) => store.remove(edge),
                None => _ = store.add(label, &drawn),
            }
            let known = drawn.into_iter().enumerate().filter(|_| random.bool()).collect_vec();
            if round % 200 == 199 {
                let mut positions = Positions::default();
                known.iter().for_each(|&(at, _)| positions.insert(at));
                store.index_jointly(label, positions);
            }
            let fits = |&edge: &EdgeId| known.iter().all(|&(at, it)| store.terms(edge)[at] == it);
            let scanned = store.present().filter(|&edge| store.label(edge) == label).filter(fits);
            itertools::assert_equal(
                store.narrowed(label, known.iter().copied()).filter(fits),
                scanned,
            );
        }
    }
}
