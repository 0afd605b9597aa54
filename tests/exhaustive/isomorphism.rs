//! `Graph::is_isomorphic` agrees with trying every pairing of the edges.

use fastrand::Rng;
use itertools::Itertools;
use ruleprobe::budget::{Budget, Exhausted};
use ruleprobe::graph::{Edge, Graph, Label, Term};

use crate::mix::Mix;
use crate::reference::are_isomorphic;

fn graph(arcs: impl IntoIterator<Item = (u32, u32)>) -> Graph {
    let edge = |(from, to)| Edge {
        label: Label::new("Arc", 2),
        terms: [from, to].into_iter().map(Term::node).collect(),
    };
    let edges = arcs.into_iter().map(edge).collect_vec();
    let nodes = edges.iter().flat_map(|edge| &edge.terms).unique().map(|it| format!("n{it}"));
    Graph { nodes: nodes.collect(), edges }
}

/// Each node has as many arcs in as out, so that colours alone tell few of them apart.
fn regular(rng: &mut Rng, nodes: u32, degree: usize) -> Graph {
    let permutation = |_| {
        let mut images = (0..nodes).collect_vec();
        rng.shuffle(&mut images);
        (0..nodes).zip(images)
    };
    graph((0..degree).flat_map(permutation))
}

/// One after the other, with the nodes numbered at random.
fn rings(rng: &mut Rng, lengths: &[u32]) -> Graph {
    let mut numbers = (0..lengths.iter().sum()).collect_vec();
    rng.shuffle(&mut numbers);
    let ring = |&length: &u32| numbers.drain(..length as usize).collect_vec();
    let arcs =
        |ring: Vec<u32>| (0..ring.len()).map(move |at| (ring[at], ring[(at + 1) % ring.len()]));
    graph(lengths.iter().map(ring).flat_map(arcs))
}

#[test]
fn isomorphism_agrees_with_the_plain_search() {
    let (rng, mut mix) = (&mut Rng::with_seed(1), Mix::default());
    for (nodes, degree) in [(3, 2), (4, 2), (3, 3), (5, 1), (7, 1)].into_iter().cycle().take(1000) {
        let [ours, theirs] = [(); 2].map(|()| regular(rng, nodes, degree));
        let expected = are_isomorphic(&ours.edges, &theirs.edges, &[]);
        let found = ours.is_isomorphic(&theirs, &mut Budget::unlimited());
        assert_eq!(found, Ok(expected), "\n{ours}and\n{theirs}");
        let look_alike = ours.fingerprint() == theirs.fingerprint();
        assert!(look_alike || !expected);
        mix.add(look_alike.then_some(if expected { "isomorphic" } else { "only alike" }));
    }
    mix.require("isomorphic", 10);
    mix.require("only alike", 10);
}

#[test]
fn a_comparison_of_symmetric_graphs_keeps_to_its_budget() {
    let (rng, budget) = (&mut Rng::with_seed(1), || Budget::unlimited().with_work(1_000_000));
    let (ours, same) = (rings(rng, &[3; 20]), rings(rng, &[3; 20]));
    assert_eq!(ours.is_isomorphic(&same, &mut budget()), Ok(true));
    let other = rings(rng, &[&[3; 18][..], &[6]].concat());
    assert!(matches!(ours.is_isomorphic(&other, &mut budget()), Ok(false) | Err(Exhausted)));
}
