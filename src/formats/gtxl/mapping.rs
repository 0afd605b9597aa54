//! Reads a `Mapping` from a rule's left-hand side to its right-hand side or to one of its NACs.

use crate::diagnostic::Diagnostic;
use crate::formats::gxl::attr;
use crate::formats::gxl::hypergraph::{End, Hyperedge, Hypergraph, Item};
use crate::formats::gxl::vocabulary::{allow_elements, unsupported};
use crate::formats::xml::{Checked, Element, Errors};

/// For each node and edge of the target, the one of the left-hand side that is mapped to it.
pub struct Mapping {
    pub nodes: Vec<Option<usize>>,
    pub edges: Vec<Option<usize>>,
    /// For each node of the left-hand side. Of those that have one image, `nodes` names the first.
    pub images: Vec<Option<usize>>,
}

impl Mapping {
    /// The mapping of a `Rule` or `GraphCondition`. Where there is none, nothing is mapped.
    pub fn read(
        owner: Element,
        left: &Hypergraph,
        target: &Hypergraph,
        errors: &mut Vec<Diagnostic>,
    ) -> Mapping {
        let mut mapping = Mapping {
            nodes: vec![None; target.nodes.len()],
            edges: vec![None; target.edges.len()],
            images: vec![None; left.nodes.len()],
        };
        let Some(element) = errors.note(owner.optional_child("Mapping")).flatten() else {
            return mapping;
        };
        allow_elements(element, &["MapElem"], errors);
        let place = if owner.is("Rule") { "the right-hand side" } else { "the condition's graph" };
        let mut edge_pairs = Vec::new();
        for pair in element.children_named("MapElem") {
            let from = errors.note(left.item(pair, "from", "the left-hand side"));
            let to = errors.note(target.item(pair, "to", place));
            let added = match from.zip(to) {
                Some((Item::Node(from), Item::Node(to))) => {
                    mapping.images[from] = Some(to);
                    add(&mut mapping.nodes, from, to, (owner, pair), "node")
                }
                Some((Item::Edge(from), Item::Edge(to))) => {
                    edge_pairs.push((pair, &left.edges[from], &target.edges[to]));
                    add(&mut mapping.edges, from, to, (owner, pair), "edge")
                }
                None | Some((Item::Unreadable, _) | (_, Item::Unreadable)) => Ok(()),
                Some(_) => Err(pair.error("this maps between a node and an edge")),
            };
            errors.note(added);
        }
        for (pair, from, to) in edge_pairs {
            errors.note(mapping.check_edges(pair, from, to));
        }
        mapping
    }

    fn check_edges(&self, pair: Element, from: &Hyperedge, to: &Hyperedge) -> Checked<()> {
        let agree = |ends| match ends {
            (&End::Node(from), &End::Node(to)) => self.images[from] == Some(to),
            (&End::Value(from), &End::Value(to)) => from == to,
            (&End::Term(from), &End::Term(to)) => attr::name(from).ok() == attr::name(to).ok(),
            _ => false,
        };
        let difference = if from.label != to.label {
            format!("their labels are `{}` and `{}`", from.label, to.label)
        } else if from.ends.len() != to.ends.len() || !from.ends.iter().zip(&to.ends).all(agree) {
            "the ends of one are not mapped to the ends of the other".to_owned()
        } else {
            return Ok(());
        };
        Err(pair.error(format!("this maps an edge to an edge, but {difference}")))
    }
}

fn add(
    origins: &mut [Option<usize>],
    from: usize,
    to: usize,
    (owner, pair): (Element, Element),
    kind: &str,
) -> Checked<()> {
    match origins[to] {
        Some(_) if owner.is("Rule") => Ok(()),
        Some(other) if other != from => {
            Err(unsupported(pair, &format!("{kind} merging in a condition")))
        }
        None if origins.contains(&Some(from)) => Err(unsupported(pair, &format!("{kind} cloning"))),
        _ => {
            origins[to] = Some(from);
            Ok(())
        }
    }
}
