//! Puts the events of a model in order, or finds the cycle that forbids it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::cnf::Lit;
use super::formula::{Formula, Moment};
use crate::unfold::{EventId, Net};

/// What must come before what, within each level. An arc counts if its literal holds and both of
/// its moments occur.
pub type Precedence = DiGraph<Moment, Lit>;

impl Formula {
    /// The part of the precedence whose literals `holds` admits.
    pub fn precedence(&self, net: &Net, holds: impl Fn(Lit) -> bool) -> Precedence {
        let mut graph = Precedence::new();
        let mut nodes = FxHashMap::default();
        let mut node = |graph: &mut Precedence, moment| {
            *nodes.entry(moment).or_insert_with(|| graph.add_node(moment))
        };
        let chosen = |&event: &EventId| holds(self.fires(event));
        let mut arcs: Vec<_> = self.orders().filter(|&(.., literal)| holds(literal)).collect();
        for event in (0..net.event_count()).filter(chosen) {
            node(&mut graph, Moment::Event(event));
            let takers = net.reads(event).iter().flat_map(|&it| self.takers(it)).copied();
            let pairs = (net.causes(event).map(|cause| (cause, event)))
                .chain(
                    takers
                        .filter(|taker| chosen(taker) && *taker != event)
                        .map(|taker| (event, taker)),
                )
                .filter(|&(first, second)| net.level(first) == net.level(second));
            arcs.extend(pairs.map(|(a, b)| (Moment::Event(a), Moment::Event(b), Lit::TRUE)));
        }
        for (first, second, literal) in arcs {
            let ends = (node(&mut graph, first), node(&mut graph, second));
            graph.add_edge(ends.0, ends.1, literal);
        }
        graph
    }

    /// The events by level, and then by `position` as far as the precedence allows. If it has a
    /// cycle, that is ruled out instead.
    pub fn linearise(
        &mut self,
        net: &Net,
        graph: &Precedence,
        position: impl Fn(EventId) -> usize,
    ) -> Option<Vec<EventId>> {
        let entry = |node: NodeIndex| {
            let place = if let Moment::Event(event) = graph[node] { position(event) } else { 0 };
            Reverse((graph[node].level(net), place, node))
        };
        let mut waiting: Vec<_> =
            graph.node_indices().map(|node| graph.edges_directed(node, Incoming).count()).collect();
        let mut ready: BinaryHeap<_> =
            graph.node_indices().filter(|node| waiting[node.index()] == 0).map(entry).collect();
        let mut events = Vec::new();
        while let Some(Reverse((.., node))) = ready.pop() {
            if let Moment::Event(event) = graph[node] {
                events.push(event);
            }
            for next in graph.neighbors(node) {
                waiting[next.index()] -= 1;
                ready.extend((waiting[next.index()] == 0).then(|| entry(next)));
            }
        }
        let Some(stuck) = graph.node_indices().find(|node| waiting[node.index()] > 0) else {
            return Some(events);
        };
        self.forbid_cycle(graph, stuck, &waiting);
        None
    }

    /// Each node that still waits has a predecessor that does, so walking back ends in a cycle.
    fn forbid_cycle(&mut self, graph: &Precedence, mut node: NodeIndex, waiting: &[usize]) {
        let mut reached = FxHashMap::default();
        let mut path = Vec::new();
        while !reached.contains_key(&node) {
            reached.insert(node, path.len());
            let mut arcs = graph.edges_directed(node, Incoming);
            let arc = arcs.find(|arc| waiting[arc.source().index()] > 0).expect("it waits for one");
            path.extend([!self.occurs(graph[node]), !*arc.weight()]);
            node = arc.source();
        }
        self.cnf.add(path.drain(reached[&node]..));
    }
}
