//! The label and terms of every edge that a store has had, and the links of those that it has.

use super::{ByLabel, EdgeId, Label, Term};

/// Up to so many terms lie beside their label, where they cost no second miss of the cache.
const INLINE_TERMS: usize = 4;
/// So does the link of the first column, by which most lookups go.
const INLINE_LANE: usize = 1;

#[derive(Clone, Default)]
pub struct Records {
    records: Vec<Record>,
    wide_terms: Vec<Term>,
    /// From each edge's `links` on: one for each of its lanes but [`INLINE_LANE`].
    links: Vec<Link>,
    /// Where removed edges had their links, which are likely still in the cache.
    spare_links: ByLabel<Vec<u32>>,
}

/// An edge's neighbours in one ring.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub older: EdgeId,
    pub newer: EdgeId,
}

#[derive(Clone, Copy)]
struct Record {
    label: Label,
    link: Link,
    links: u32,
    /// For a wider edge, the first is a node whose number is its place in `wide_terms`.
    terms: [Term; INLINE_TERMS],
}

impl Records {
    pub fn clear(&mut self) {
        self.records.clear();
        self.wide_terms.clear();
        self.clear_links();
    }

    pub fn clear_links(&mut self) {
        self.links.clear();
        self.spare_links.values_mut().for_each(Vec::clear);
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    #[inline]
    pub fn push(&mut self, label: Label, terms: impl Iterator<Item = Term>) {
        let unset = [Term::node(self.wide_terms.len() as u32); INLINE_TERMS];
        let record =
            self.records.push_mut(Record { label, link: Link::default(), links: 0, terms: unset });
        if label.arity() <= INLINE_TERMS {
            record.terms.iter_mut().zip(terms).for_each(|(slot, term)| *slot = term);
        } else {
            self.wide_terms.extend(terms);
        }
    }

    #[inline]
    pub fn label(&self, edge: EdgeId) -> Label {
        self.records[edge as usize].label
    }

    #[inline]
    pub fn terms(&self, edge: EdgeId) -> &[Term] {
        let Record { label, terms, .. } = &self.records[edge as usize];
        let wide = || &self.wide_terms[terms[0].as_node().unwrap_or(0) as usize..][..label.arity()];
        terms.get(..label.arity()).unwrap_or_else(wide)
    }

    /// All edges of a label have the same number of lanes, until the links are cleared.
    #[inline]
    pub fn claim_links(&mut self, edge: EdgeId, lanes: impl FnOnce() -> usize) {
        let record = &mut self.records[edge as usize];
        record.links = self.spare_links[record.label].pop().unwrap_or_else(|| {
            let first = self.links.len() as u32;
            (1..lanes().max(2)).for_each(|_| self.links.push(Link::default()));
            first
        });
    }

    #[inline]
    pub fn release_links(&mut self, edge: EdgeId) {
        let Record { label, links, .. } = self.records[edge as usize];
        self.spare_links[label].push(links);
    }

    #[inline]
    pub fn link(&self, edge: EdgeId, lane: usize) -> Link {
        let record = &self.records[edge as usize];
        record.place_of(lane).map_or(record.link, |place| self.links[place])
    }

    #[inline]
    pub fn link_mut(&mut self, edge: EdgeId, lane: usize) -> &mut Link {
        let record = &mut self.records[edge as usize];
        record.place_of(lane).map_or(&mut record.link, |place| &mut self.links[place])
    }
}

impl Record {
    #[inline]
    fn place_of(&self, lane: usize) -> Option<usize> {
        (lane != INLINE_LANE).then(|| self.links as usize + lane - usize::from(lane > INLINE_LANE))
    }
}
