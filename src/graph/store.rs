//! A multigraph that changes in place, indexed by label and by the terms in chosen columns.

use std::sync::Arc;

use super::index::{Index, Key, Ring};
use super::positions::{Digest, Positions};
use super::records::{Link, Records};
use super::{BitSet, ByLabel, Edge, Graph, Label, NodeNames, Term, Terms};

/// Edges are numbered from 0 in the order in which they were added, and no number is used twice.
pub type EdgeId = u32;

/// For each label, the positions by which its edges can be looked up.
pub type Columns = ByLabel<Vec<u8>>;

#[derive(Clone)]
pub struct Store {
    lanes: Lanes,
    edges: Records,
    present: BitSet,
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

impl Store {
    pub fn new(columns: Arc<Columns>) -> Store {
        Store {
            lanes: Lanes { columns, joint: Vec::new() },
            edges: Records::default(),
            present: BitSet::default(),
            by_label: ByLabel::default(),
            by_term: Index::default(),
        }
    }

    /// Forgets every edge and keeps the memory.
    pub fn clear(&mut self) {
        self.edges.clear();
        self.present.clear();
        self.lanes.joint.clear();
        self.clear_rings();
    }

    fn clear_rings(&mut self) {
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
        self.edges.clear_links();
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
        self.edges.push(label, terms);
        self.present.insert(edge as usize);
        self.link(edge);
        edge
    }

    fn link(&mut self, edge: EdgeId) {
        let (label, lanes) = (self.label(edge), &self.lanes);
        self.edges
            .claim_links(edge, || 1 + lanes.columns[label].len() + lanes.joint_of(label).count());
        self.change_rings(
            edge,
            #[inline(always)]
            |rings, ring, lane| rings.append(ring, lane, edge),
        );
    }

    /// Takes an edge out of the graph. Its label and terms can still be read.
    pub fn remove(&mut self, edge: EdgeId) {
        assert!(self.contains(edge), "an edge is removed only once");
        self.change_rings(
            edge,
            #[inline(always)]
            |rings, ring, lane| rings.unlink(ring, lane, edge),
        );
        self.present.remove(edge as usize);
        self.edges.release_links(edge);
    }

    /// Calls `change` on each ring that the edge belongs in, lane by lane.
    #[inline]
    fn change_rings(&mut self, edge: EdgeId, change: impl Fn(&mut Rings, &mut Ring, usize)) {
        let label = self.edges.label(edge);
        let mut rings = Rings(&mut self.edges);
        change(&mut rings, &mut self.by_label[label], 0);
        for (lane, &position) in (1..).zip(&self.lanes.columns[label]) {
            let key = (label.column(position.into()), rings.0.terms(edge)[usize::from(position)]);
            self.by_term.update(
                key,
                #[inline(always)]
                |ring| change(&mut rings, ring, lane),
            );
        }
        for (lane, column, positions) in self.lanes.joint_of(label) {
            let key = (column, Digest::of(positions, rings.0.terms(edge)).term());
            self.by_term.update(key, |ring| change(&mut rings, ring, lane));
        }
    }

    /// The number that the next edge will get.
    pub fn next_id(&self) -> EdgeId {
        self.edges.len() as EdgeId
    }

    #[inline]
    pub fn contains(&self, edge: EdgeId) -> bool {
        self.present.contains(edge as usize)
    }

    #[inline]
    pub fn label(&self, edge: EdgeId) -> Label {
        self.edges.label(edge)
    }

    #[inline]
    pub fn terms(&self, edge: EdgeId) -> &[Term] {
        self.edges.terms(edge)
    }

    pub fn edge(&self, edge: EdgeId) -> Edge {
        Edge { label: self.label(edge), terms: Terms::from(self.terms(edge)) }
    }

    /// The edges that are present, oldest first.
    pub fn present(&self) -> impl Iterator<Item = EdgeId> {
        self.present.iter().map(|edge| edge as EdgeId)
    }

    /// The edges that are present, over nodes of which the first are those of `start`.
    pub fn to_graph(&self, start: &Graph) -> Graph {
        let nodes =
            NodeNames::new(&start.nodes, self.node_count()).iter().map(Into::into).collect();
        Graph { nodes, edges: self.present().map(|edge| self.edge(edge)).collect() }
    }

    #[inline]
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

/// The part of a store that linking needs, borrowed apart from the ring itself.
struct Rings<'a>(&'a mut Records);

impl Rings<'_> {
    #[inline]
    fn link(&mut self, edge: EdgeId, lane: usize) -> &mut Link {
        self.0.link_mut(edge, lane)
    }

    #[inline(always)]
    fn append(&mut self, ring: &mut Ring, lane: usize, edge: EdgeId) {
        if ring.len == 0 {
            ring.oldest = edge;
            *self.link(edge, lane) = Link { older: edge, newer: edge };
        } else {
            let newest = std::mem::replace(&mut self.link(ring.oldest, lane).older, edge);
            self.link(newest, lane).newer = edge;
            *self.link(edge, lane) = Link { older: newest, newer: ring.oldest };
        }
        ring.len += 1;
    }

    #[inline(always)]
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
        // Most rings hold one edge, whose link may be a needless miss of the cache.
        if self.ring.len > 0 {
            self.ring.oldest = self.store.edges.link(edge, self.lane).newer;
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
        let labels = [Label::new("Narrow", 4), Label::new("Wide", 6)];
        let mut columns = Columns::default();
        labels.iter().for_each(|&label| columns[label] = vec![0, 1, 3]);
        let mut store = Store::new(Arc::new(columns));
        let terms = [store.add_node(), store.add_node(), Term::node(1000), Term::int(1)];
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..3000 {
            let label = labels[random.usize(..2)];
            let drawn = (0..label.arity()).map(|_| terms[random.usize(..4)]).collect_vec();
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
