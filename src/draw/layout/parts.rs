//! Splits a diagram into its connected parts.

use petgraph::unionfind::UnionFind;

use crate::draw::diagram::{Diagram, Link, Vertex};

/// Vertices and links keep their order. The links' ends index the part's own vertices.
#[derive(Default)]
pub struct Part<'a> {
    pub vertices: Vec<&'a Vertex>,
    pub links: Vec<Link>,
}

pub fn split(diagram: &Diagram) -> Vec<Part<'_>> {
    let mut sets = UnionFind::new(diagram.vertices.len());
    for link in &diagram.links {
        sets.union(link.owner, link.target);
    }
    let mut parts: Vec<Part> = Vec::new();
    let mut part_of_set = vec![None; diagram.vertices.len()];
    let mut homes = Vec::with_capacity(diagram.vertices.len());
    for (vertex, set) in diagram.vertices.iter().zip(sets.into_labeling()) {
        let part = *part_of_set[set].get_or_insert_with(|| {
            parts.push(Part::default());
            parts.len() - 1
        });
        homes.push((part, parts[part].vertices.len()));
        parts[part].vertices.push(vertex);
    }
    for link in &diagram.links {
        let ((part, owner), (_, target)) = (homes[link.owner], homes[link.target]);
        parts[part].links.push(Link { owner, target, ..*link });
    }
    parts
}
