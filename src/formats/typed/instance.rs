//! A graph of the core, seen as typed nodes and edges again.

use itertools::Itertools;

use super::{Attribute, Head, Sort, TypeGraph, TypeId};
use crate::graph::{Edge, Graph, Term};

pub struct Instance<'a> {
    pub nodes: Vec<TypedNode<'a>>,
    pub edges: Vec<TypedEdge<'a>>,
}

pub struct TypedNode<'a> {
    pub kind: TypeId,
    pub values: Vec<(&'a Attribute, Term)>,
}

pub struct TypedEdge<'a> {
    pub kind: usize,
    pub ends: [usize; 2],
    pub values: &'a [Term],
}

impl Head {
    pub fn is_of(&self, edge: &Edge) -> bool {
        edge.label.name() == self.label && self.last.is_none_or(|it| edge.terms.last() == Some(&it))
    }
}

impl<'a> Instance<'a> {
    /// The error says what does not fit the types.
    pub fn of(graph: &'a Graph, types: &'a TypeGraph) -> Result<Instance<'a>, String> {
        let node_at = |edge: &Edge, at: usize| Some(edge.terms.get(at)?.as_node()? as usize);
        let (mut own, mut edges) = (vec![Vec::new(); graph.nodes.len()], Vec::new());
        let stray = |edge| format!("the types have no place for {}", graph.spell(edge));
        for edge in &graph.edges {
            match (
                types.edges.iter().position(|it| it.head.is_of(edge)),
                node_at(edge, 0),
                node_at(edge, 1),
            ) {
                (Some(kind), Some(a), Some(b)) => {
                    edges.push(TypedEdge { kind, ends: [a, b], values: &edge.terms[2..] })
                }
                (None, Some(node), None) => own[node].push(edge),
                _ => return Err(stray(edge)),
            }
        }
        let node = |(own, name): (&Vec<&'a Edge>, &String)| {
            let kinds =
                types.nodes.iter().positions(|kind| own.iter().any(|it| kind.head.is_of(it)));
            let kind = kinds.max_by_key(|&it| types.supertypes(it).len());
            let (kind, mut values) =
                (kind.ok_or_else(|| format!("the node {name} has no type"))?, Vec::new());
            for edge in own.iter().filter(|edge| {
                !types.supertypes(kind).iter().any(|&it| types.nodes[it].head.is_of(edge))
            }) {
                let value = edge.terms.get(1).copied();
                let fits = |it: &&Attribute| {
                    it.head.is_of(edge)
                        && it.sort.as_ref().ok().copied() == value.and_then(Sort::of)
                };
                values
                    .push(types.attributes(kind).find(fits).zip(value).ok_or_else(|| stray(edge))?);
            }
            Ok::<_, String>(TypedNode { kind, values })
        };
        Ok(Instance { nodes: own.iter().zip(&graph.nodes).map(node).try_collect()?, edges })
    }

    /// A place for a node on a grid, so that they do not all open in one heap.
    pub fn position(&self, node: usize) -> [usize; 2] {
        grid_position(node, self.nodes.len())
    }
}

pub fn grid_position(node: usize, count: usize) -> [usize; 2] {
    let columns = count.isqrt().max(1);
    [120 + 240 * (node % columns), 80 + 160 * (node / columns)]
}
