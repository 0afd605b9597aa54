//! Translates one input.

use rustc_hash::FxHashMap;

use super::{Machine, NoEnd, Rulebook};
use crate::grammar::{Grammar, Slot};
use crate::graph::{ByLabel, Edge, Graph, NodeNames, Term};

/// The output of the run that always fires the first rule that applies.
pub fn apply(grammar: &Grammar, input: Graph, max_steps: usize) -> Result<Graph, NoEnd> {
    let book = Rulebook::new(grammar);
    let mut input = marked(grammar, input);
    let mut machine = Machine::new(&book, &input);
    machine.run_to_end(max_steps, |_, _| ())?;
    let store = machine.store();
    let names = NodeNames::new(&input.nodes, store.node_count());
    // The input's edges are in the store, so their memory can hold the output's.
    input.edges.clear();
    input.edges.extend(store.present().map(|edge| store.edge(edge)));
    drop(machine);
    Ok(visible_part(grammar, input.edges, &names))
}

/// Why the rules would misread a graph: it has one of their labels with another arity, or with a
/// term of another kind than is declared.
pub fn input_fault(grammar: &Grammar, input: &Graph) -> Option<String> {
    let labels = grammar.labels().chain(grammar.declarations.labels.keys().copied());
    let arities: FxHashMap<_, _> = labels.map(|it| (it.name(), it.arity())).collect();
    let (mut slots, mut fault) = (ByLabel::<&[Slot]>::default(), None);
    for edge in input.first_of_each_label() {
        slots[edge.label] = grammar.declarations.slots(edge.label);
        let arity = arities.get(edge.label.name()).filter(|&&it| it != edge.label.arity());
        let of_arity = arity.map(|arity| format!("the grammar's {} has arity {arity}", edge.label));
        let of_predicate =
            grammar.predicates.group(edge.label).map(|_| format!("{} is a predicate", edge.label));
        fault = fault.or(of_predicate.or(of_arity).map(|why| (edge, why)));
    }
    let of_kind = |edge: &Edge| {
        let (slot, _) =
            slots[edge.label].iter().zip(&edge.terms).find(|&(slot, &term)| !slot.admits(term))?;
        Some(format!("its `{}` is declared as {}", slot.name, slot.kind_names()))
    };
    let (edge, why) =
        fault.or_else(|| input.edges.iter().find_map(|edge| Some((edge, of_kind(edge)?))))?;
    Some(format!("it holds {}, but {why}", input.spell(edge)))
}

/// A user's graph as the rules see it: with the grammar's node markers.
pub(crate) fn marked(grammar: &Grammar, mut graph: Graph) -> Graph {
    for &label in &grammar.node_markers {
        let marker = |node| Edge { label, terms: [Term::node(node as u32)].into_iter().collect() };
        graph.edges.extend((0..graph.nodes.len()).map(marker));
    }
    graph
}

/// A graph as users see it: without the nodes that no edge holds, and then without the hidden edges.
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
    edges.retain(|edge| !grammar.is_hidden(edge.label));
    Graph { nodes, edges }
}
