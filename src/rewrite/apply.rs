//! Translates one input.

use std::fmt;

use rustc_hash::FxHashMap;

use super::{Machine, Rulebook};
use crate::grammar::Grammar;
use crate::graph::{ByLabel, Edge, Graph, NodeNames, Term};

/// A translation that was still going when its steps ran out.
#[derive(Debug)]
pub struct NoEnd {
    pub phase: String,
    pub rule: String,
    pub steps: usize,
}

impl fmt::Display for NoEnd {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let NoEnd { phase, rule, steps } = self;
        write!(f, "phase `{phase}` has not ended after {steps} steps: `{rule}` still applies")
    }
}

impl std::error::Error for NoEnd {}

/// The output of the run that always fires the first rule that applies.
pub fn apply(grammar: &Grammar, input: Graph, max_steps: usize) -> Result<Graph, NoEnd> {
    let book = Rulebook::new(grammar);
    let mut input = marked(grammar, input);
    let mut machine = Machine::new(&book, &input);
    if machine.run_to_end(max_steps, |_, _| ()) {
        let store = machine.store();
        let names = NodeNames::new(&input.nodes, store.node_count());
        // The input's edges are in the store, so their memory can hold the output's.
        input.edges.clear();
        input.edges.extend(store.present().map(|edge| store.edge(edge)));
        drop(machine);
        return Ok(visible_part(grammar, input.edges, &names));
    }
    let (rule, _) = machine.peek().expect("a run that has not ended has a next step");
    let phase = grammar.levels[machine.level()].name.clone();
    Err(NoEnd { phase, rule: grammar[rule].name.clone(), steps: max_steps })
}

/// Why the rules would misread a graph: it gives one of their labels another arity.
pub fn input_fault(grammar: &Grammar, input: &Graph) -> Option<String> {
    let arities: FxHashMap<_, _> = grammar.labels().map(|it| (it.name(), it.arity())).collect();
    input.first_of_each_label().find_map(|edge| {
        let arity = *arities.get(edge.label.name()).filter(|&&it| it != edge.label.arity())?;
        Some(format!(
            "it holds {}, but the grammar's {} has arity {arity}",
            input.spell(edge),
            edge.label
        ))
    })
}

/// A user's graph as the rules see it: with the grammar's node markers.
pub(crate) fn marked(grammar: &Grammar, mut graph: Graph) -> Graph {
    for &label in &grammar.node_markers {
        let marker = |node| Edge { label, terms: [Term::node(node as u32)].into_iter().collect() };
        graph.edges.extend((0..graph.nodes.len()).map(marker));
    }
    graph
}

/// A graph as users see it: without the nodes that no edge holds, and then without the markers.
pub fn visible(grammar: &Grammar, graph: Graph) -> Graph {
    visible_part(grammar, graph.edges, &NodeNames::new(&graph.nodes, graph.nodes.len()))
}

fn visible_part(grammar: &Grammar, mut edges: Vec<Edge>, names: &NodeNames) -> Graph {
    let mut nodes = Vec::new();
    let mut renumbered = vec![None; names.iter().len()];
    for term in edges.iter_mut().flat_map(|edge| &mut edge.terms) {
        if let Some(node) = term.as_node() {
            *term = *renumbered[node as usize].get_or_insert_with(|| {
                nodes.push(names.get(node as usize).into_owned());
                Term::node(nodes.len() as u32 - 1)
            });
        }
    }
    let mut is_marker = ByLabel::<bool>::default();
    grammar.node_markers.iter().for_each(|&label| is_marker[label] = true);
    edges.retain(|edge| !is_marker[edge.label]);
    Graph { nodes, edges }
}
