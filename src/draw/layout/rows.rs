//! Gives each vertex a row, so that links point the way they want to unless they close a cycle.

use itertools::Itertools;
use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::DfsPostOrder;

use super::parts::Part;
use crate::draw::diagram::{Shape, Side};

/// Rows take turns among the kinds of shape, so that no link has both ends in one row.
const TURNS: usize = 4;

fn turn(shape: Shape) -> usize {
    match shape {
        Shape::Node => 0,
        Shape::Edge { .. } | Shape::Atom(_) => 1,
        Shape::Group => 2,
        Shape::Transition { .. } => 3,
    }
}

/// The row of each vertex, from 0 at the top. No row is empty.
pub fn assign(part: &Part) -> Vec<usize> {
    let downward = downward_links(part);
    let turn = |vertex: NodeIndex| turn(part.vertices[vertex.index()].shape);

    let mut ranks = vec![None; part.vertices.len()];
    for vertex in top_down_order(&downward) {
        let above = downward.neighbors_directed(vertex, Incoming);
        let free = above.filter_map(|it| ranks[it.index()]).max().map_or(0, |rank| rank + 1);
        ranks[vertex.index()] = (free..).find(|rank: &usize| rank % TURNS == turn(vertex));
    }
    let mut ranks: Vec<usize> = ranks.into_iter().flatten().collect();

    // All is now as high as it can be, which leaves roots far from what hangs below them.
    for root in downward.externals(Incoming) {
        if let Some(nearest) = downward.neighbors(root).map(|it| ranks[it.index()]).min() {
            ranks[root.index()] += (nearest - ranks[root.index()]) / TURNS * TURNS;
        }
    }

    let used: Vec<usize> = ranks.iter().copied().sorted_unstable().dedup().collect();
    ranks.iter().map(|rank| used.partition_point(|other| other < rank)).collect()
}

fn downward_links(part: &Part) -> DiGraph<(), ()> {
    let mut graph = DiGraph::with_capacity(part.vertices.len(), part.links.len());
    for _ in &part.vertices {
        graph.add_node(());
    }
    for link in &part.links {
        let (owner, target) = (NodeIndex::new(link.owner), NodeIndex::new(link.target));
        match link.side {
            Some(Side::Above) => graph.add_edge(target, owner, ()),
            Some(Side::Below) => graph.add_edge(owner, target, ()),
            None => continue,
        };
    }
    graph
}

/// A topological order, but for the links that a depth-first search finds to close a cycle.
fn top_down_order(graph: &DiGraph<(), ()>) -> Vec<NodeIndex> {
    let mut search = DfsPostOrder::empty(graph);
    let mut order = Vec::with_capacity(graph.node_count());
    for start in graph.externals(Incoming).chain(graph.node_indices()) {
        search.move_to(start);
        order.extend(std::iter::from_fn(|| search.next(graph)));
    }
    order.reverse();
    order
}
