//! Compares graphs whatever their nodes are called.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Edge, Graph, Term};
use crate::budget::{Budget, Within};

/// What it costs to colour one edge or node once.
const COLOURING_WORK: usize = 2;

impl Graph {
    /// Equal for isomorphic graphs, and for few others. It holds within one process only.
    pub fn fingerprint(&self) -> u64 {
        let mut colours = vec![0; self.nodes.len()];
        self.refine(&mut colours, &mut Budget::unlimited()).expect("there is no limit")
    }

    /// Whether renaming the nodes can make the graphs equal, as multisets of edges.
    pub fn is_isomorphic(&self, other: &Graph, budget: &mut Budget) -> Within<bool> {
        if (self.nodes.len(), self.edges.len()) != (other.nodes.len(), other.edges.len()) {
            return Ok(false);
        }
        let mut guesses: Vec<Guess> = Vec::new();
        let mut colours = [vec![0; self.nodes.len()], vec![0; self.nodes.len()]];
        loop {
            let [ours, theirs] = &mut colours;
            if self.refine(ours, budget)? == other.refine(theirs, budget)? {
                budget.spend(4 * COLOURING_WORK * (self.nodes.len() + self.edges.len()))?;
                if self.is_renamed_to(other, &paired_in_order(ours, theirs)) {
                    return Ok(true);
                }
                guesses.extend(Guess::among(colours));
            }
            colours = loop {
                let Some(guess) = guesses.last_mut() else { return Ok(false) };
                match guess.next_try() {
                    Some(colours) => break colours,
                    None => guesses.pop(),
                };
            };
        }
    }

    fn is_renamed_to(&self, other: &Graph, images: &[u32]) -> bool {
        let image =
            |&term: &Term| term.as_node().map_or(term, |it| Term::node(images[it as usize]));
        let mut surplus = FxHashMap::<Edge, isize>::default();
        for Edge { label, terms } in &self.edges {
            let renamed = Edge { label: *label, terms: terms.iter().map(image).collect() };
            *surplus.entry(renamed).or_default() += 1;
        }
        other.edges.iter().for_each(|edge| *surplus.entry(edge.clone()).or_default() -= 1);
        surplus.values().all(|&it| it == 0)
    }

    /// Colours each node by the edges that hold it, until that parts no more nodes. Returns the
    /// colour of the whole.
    fn refine(&self, colours: &mut Vec<u64>, budget: &mut Budget) -> Within<u64> {
        let count = |colours: &[u64]| colours.iter().collect::<FxHashSet<_>>().len();
        loop {
            budget.spend(COLOURING_WORK * (self.nodes.len() + self.edges.len()))?;
            let mut finer = colours.iter().map(mixed).collect::<Vec<_>>();
            for edge in &self.edges {
                let own = edge_colour(edge, colours);
                for (position, node) in edge.terms.iter().enumerate() {
                    let Some(node) = node.as_node().map(|it| it as usize) else { continue };
                    finer[node] = finer[node].wrapping_add(mixed((own, position)));
                }
            }
            if count(&std::mem::replace(colours, finer)) == count(colours) {
                let edges = self.edges.iter().map(|edge| edge_colour(edge, colours));
                return Ok(edges.fold(0, u64::wrapping_add));
            }
        }
    }
}

/// A node that shares its colour, and the nodes of the other graph that it may yet stand for.
struct Guess {
    colours: [Vec<u64>; 2],
    node: usize,
    images: Vec<usize>,
}

impl Guess {
    fn among(colours: [Vec<u64>; 2]) -> Option<Guess> {
        let [ours, theirs] = &colours;
        let sizes = ours.iter().counts();
        let node = ours.iter().position(|colour| sizes[colour] > 1)?;
        let images = theirs.iter().positions(|&it| it == ours[node]).rev().collect();
        Some(Guess { colours, node, images })
    }

    /// The colours, with a new one for the node and its next image.
    fn next_try(&mut self) -> Option<[Vec<u64>; 2]> {
        let image = self.images.pop()?;
        let [mut ours, mut theirs] = self.colours.clone();
        ours[self.node] = mixed((ours[self.node], "guessed"));
        theirs[image] = ours[self.node];
        Some([ours, theirs])
    }
}

/// Gives the nth node of each colour the nth of that colour in the other graph.
fn paired_in_order(ours: &[u64], theirs: &[u64]) -> Vec<u32> {
    let by_colour = |colours: &[u64]| (0..colours.len()).sorted_by_key(|&node| colours[node]);
    let mut images = vec![0; ours.len()];
    by_colour(ours).zip(by_colour(theirs)).for_each(|(node, image)| images[node] = image as u32);
    images
}

fn edge_colour(edge: &Edge, colours: &[u64]) -> u64 {
    let colour = |term: &Term| term.as_node().map_or(Err(*term), |node| Ok(colours[node as usize]));
    edge.terms.iter().fold(mixed(edge.label), |hash, term| mixed((hash, colour(term))))
}

/// Colours are summed, so the hash must not be linear.
fn mixed(value: impl std::hash::Hash) -> u64 {
    let hash = FxBuildHasher.hash_one(value);
    FxBuildHasher.hash_one(hash ^ hash >> 29 ^ 1)
}
