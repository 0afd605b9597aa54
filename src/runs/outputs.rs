//! Compares the graphs in which the complete runs end.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::Outputs;
use super::factors::{Alternative, Factor};
use super::places::Place;
use super::survey::Survey;
use crate::budget::{Budget, Within};
use crate::graph::{Edge, Graph, NodeNames, Store, Term};
use crate::rewrite::visible;

const EDGE_WORK: usize = 8;

pub fn of_survey(survey: &Survey, budget: &mut Budget) -> Outputs {
    if survey.factors.is_empty() {
        return Outputs::One;
    }
    let Ok(varying) = varying(survey, budget) else { return Outputs::Undecided };
    let firsts = varying.iter().map(|alternatives| &alternatives[0]).collect_vec();
    // One change alone is the likeliest to show, and the easiest to read.
    let changed = varying.iter().enumerate().flat_map(|(at, alternatives)| {
        let firsts = &firsts;
        alternatives[1..].iter().map(move |it| [&firsts[..at], &[it], &firsts[at + 1..]].concat())
    });
    let is_changed_twice = |chosen: &Vec<&Alternative>| {
        chosen.iter().zip(&firsts).filter(|&(&a, &b)| !std::ptr::eq(a, b)).count() > 1
    };
    let others =
        varying.iter().map(|it| it.iter()).multi_cartesian_product().filter(is_changed_twice);
    let choices = [firsts.clone()].into_iter().chain(changed).chain(others);
    match differing(choices.map(|chosen| graph(survey, chosen)), budget) {
        Ok(several) => several.unwrap_or(Outputs::One),
        Err(_) => Outputs::Undecided,
    }
}

/// The first graph and the next that differs from it.
pub fn differing(
    mut graphs: impl Iterator<Item = Graph>,
    budget: &mut Budget,
) -> Within<Option<Outputs>> {
    let Some(first) = graphs.next() else { return Ok(None) };
    for other in graphs {
        if !first.is_isomorphic(&other, budget)? {
            return Ok(Some(Outputs::Several(Box::new([first, other]))));
        }
        budget.spend(EDGE_WORK * (1 + other.edges.len()))?;
    }
    Ok(None)
}

/// The output with these alternatives, as users see it.
pub fn graph<'s>(survey: &'s Survey, chosen: impl IntoIterator<Item = &'s Alternative>) -> Graph {
    let store = &survey.net.places.store;
    let tokens = common_tokens(survey).chain(chosen.into_iter().flat_map(|it| &it.tokens).copied());
    let names = NodeNames::new(&survey.start.origin.nodes, store.node_count());
    let nodes = names.iter().map(Into::into).collect();
    visible(survey.net.book.grammar, Graph { nodes, edges: edges(store, tokens).collect() })
}

fn common_tokens(survey: &Survey) -> impl Iterator<Item = (Place, i32)> {
    let tokens = survey.net.places.store.present().map(|it| (it, survey.net.site(it).tokens));
    tokens.filter(|&(_, count)| count > 0)
}

fn edges(store: &Store, tokens: impl Iterator<Item = (Place, i32)>) -> impl Iterator<Item = Edge> {
    tokens.flat_map(|(place, count)| std::iter::repeat_n(store.edge(place), count as usize))
}

/// By factor: its alternatives, or only the first if they differ just in the names of nodes that
/// nothing else holds.
fn varying<'s>(survey: &'s Survey, budget: &mut Budget) -> Within<Vec<&'s [Alternative]>> {
    let store = &survey.net.places.store;
    let nodes = |(place, _): (Place, i32)| store.terms(place).iter().filter_map(|it| it.as_node());
    let mut holders = vec![0; store.node_count()];
    common_tokens(survey).flat_map(nodes).for_each(|node| holders[node as usize] = 1);
    for factor in &survey.factors {
        factor.tokens().flat_map(nodes).unique().for_each(|node| holders[node as usize] += 1);
    }
    let alone = |alternative: &Alternative| {
        let mut own = IndexSet::<u32, FxBuildHasher>::default();
        let mut edges = edges(store, alternative.tokens.iter().copied()).collect_vec();
        for term in edges.iter_mut().flat_map(|edge| &mut edge.terms) {
            *term = match term.as_node() {
                Some(node) if holders[node as usize] > 1 => Term::unknown(node),
                Some(node) => Term::node(own.insert_full(node).0 as u32),
                None => *term,
            };
        }
        Graph { nodes: vec![String::new(); own.len()], edges }
    };
    let narrowed = |Factor(alternatives): &'s Factor| {
        let is_varying = differing(alternatives.iter().map(alone), budget)?.is_some();
        Ok(if is_varying { &alternatives[..] } else { &alternatives[..1] })
    };
    survey.factors.iter().map(narrowed).collect()
}
