//! Turns the graphs of a GXL file into a probe, which is met where one of them occurs.

use std::path::Path;

use itertools::Itertools;

use super::lower::{keep_apart, variables};
use super::{Reading, gxl, load_graph, stem};
use crate::diagnostic::{Result, Source};
use crate::grammar::Expr;
use crate::grammar::draft::{Atom, Draft, Name, Rule};
use crate::graph::Graph;

/// It stands in the last phase, or among the generating rules if there is none.
pub fn add_probe(path: &Path, reading: &Reading, draft: &mut Draft) -> Result<()> {
    let graphs = match &draft.hosts {
        Some(hosts) if super::extension(path) == hosts.extension() => {
            vec![hosts.read(&super::read_xml(path)?)?]
        }
        _ if gxl::is_named_so(path) => gxl::read_all(path)?,
        _ => vec![load_graph(path)?],
    };
    let name =
        Name { text: stem(path), span: Source::new("--reach", path.display().to_string()).whole() };
    let head = Atom { label: name.renamed(format!("{} occurs", name.text)), terms: Vec::new() };
    let with = |rule: Rule, graph: &Graph| {
        let mut rule = Rule { keep: atoms(graph, &name), ..rule };
        let nodes = variables(&rule.keep).unique().filter(|_| reading.injective);
        nodes.array_combinations().for_each(|[a, b]| keep_apart(&mut rule.conditions, a, b));
        rule
    };
    let mut probe = Rule::empty(name.clone());
    if let [graph] = &graphs[..] {
        probe = with(probe, graph);
    } else {
        draft.cases.extend(graphs.iter().map(|graph| with(Rule::case(head.clone()), graph)));
        probe.keep.push(head);
    }
    draft
        .phases
        .last_mut()
        .map_or(&mut draft.generating, |it| &mut it.rules)
        .push(probe.into_probe());
    Ok(())
}

fn atoms(graph: &Graph, place: &Name) -> Vec<Atom> {
    let term = |term: &crate::graph::Term| match term.as_node() {
        Some(node) => place.renamed(&graph.nodes[node as usize]).into(),
        None => Expr::Value(*term),
    };
    let atom = |edge: &crate::graph::Edge| Atom {
        label: place.renamed(edge.label.name()),
        terms: edge.terms.iter().map(term).collect(),
    };
    graph.edges.iter().map(atom).collect()
}
