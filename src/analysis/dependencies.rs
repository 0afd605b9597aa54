//! Which rules can feed which, as far as labels, written values and levels tell.

use itertools::Itertools;
use petgraph::algo::dijkstra;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::grammar::RuleId;
use crate::rewrite::Rulebook;

/// The rules that may take or keep an edge that this one makes.
pub fn fed_by(book: &Rulebook, rule: RuleId) -> Vec<RuleId> {
    let maker = &book[rule].rule;
    let users = maker.make.iter().flat_map(|made| {
        let outlasts_level = maker.level > 0 || !book.is_nonterminal(made.label);
        let levels = maker.level..if outlasts_level { usize::MAX } else { 1 };
        let uses = book.matching(made.label, levels).iter();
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
