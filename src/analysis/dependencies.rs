//! Which rules can feed which, as far as labels, written values and levels tell.

use std::ops::Range;

use indexmap::IndexSet;
use itertools::Itertools;
use petgraph::algo::dijkstra;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxBuildHasher;

use crate::grammar::{Atom, Expr, RuleId};
use crate::graph::{Edge, Label, Term};
use crate::rewrite::Rulebook;

/// The rules that may take or keep an edge that this one makes.
pub fn fed_by(book: &Rulebook, rule: RuleId) -> Vec<RuleId> {
    let maker = &book[rule].rule;
    let users = maker.make.iter().flat_map(|made| {
        let uses = book.matching(made.label, levels_that_see(book, made.label, maker.level)).iter();
        uses.filter(|it| book[it.rule].rule.left.atoms[it.atom].may_equal(made)).map(|it| it.rule)
    });
    users.sorted().dedup().collect()
}

/// For each rule, the fewest `feeds` links that can lead to it from `source`: one or more.
pub fn links_from(book: &Rulebook, source: RuleId) -> Vec<Option<usize>> {
    let rules = 0..book.grammar.rules.len();
    // The source stands a second time, so that a way back to it is a way like any other.
    let origin = NodeIndex::new(rules.end);
    let makers = rules.clone().map(|rule| (NodeIndex::new(rule), rule)).chain([(origin, source)]);
    let mut graph = DiGraph::<(), ()>::new();
    (0..=rules.end).for_each(|_| _ = graph.add_node(()));
    for (node, rule) in makers {
        graph
            .extend_with_edges(fed_by(book, rule).into_iter().map(|it| (node, NodeIndex::new(it))));
    }
    let links = dijkstra(&graph, origin, None, |_| 1);
    rules.map(|rule| links.get(&NodeIndex::new(rule)).copied()).collect()
}

/// False only if no chain of links leads from one rule to the other. It follows the values that
/// the rules write into the edges of a chain.
pub fn may_reach(book: &Rulebook, source: RuleId, target: RuleId) -> bool {
    const MAX_EDGES: usize = 5000;
    let made = |rule: RuleId, binding: &[Term]| {
        let rule = &book[rule].rule;
        let term = |term: &Expr| {
            term.evaluate(binding).filter(|_| !term.is_computed()).unwrap_or(Term::ANY)
        };
        let edge =
            |atom: &Atom| Edge { label: atom.label, terms: atom.terms.iter().map(term).collect() };
        rule.make.iter().map(|atom| (rule.level, edge(atom))).collect_vec()
    };
    let mut edges: IndexSet<_, FxBuildHasher> =
        made(source, &book[source].frame().binding).into_iter().collect();
    let mut next = 0;
    while let Some((level, Edge { label, terms })) = edges.get_index(next).cloned() {
        next += 1;
        for used in book.matching(label, levels_that_see(book, label, level)) {
            let (atom, mut frame) =
                (&book[used.rule].rule.left.atoms[used.atom], book[used.rule].frame());
            if atom.may_fit(&terms) {
                if used.rule == target || edges.len() > MAX_EDGES {
                    return true;
                }
                frame.bind(atom, &terms);
                edges.extend(made(used.rule, &frame.binding));
            }
        }
    }
    false
}

fn levels_that_see(book: &Rulebook, label: Label, made_at: usize) -> Range<usize> {
    made_at..if made_at > 0 || !book.is_nonterminal(label) { usize::MAX } else { 1 }
}
