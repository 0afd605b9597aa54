//! Reads UnCoVer's for-all parts of a rule.

use itertools::Itertools;

use super::embedded;
use super::mapping::Mapping;
use crate::formats::gxl::hypergraph::{End, Hypergraph, Item};
use crate::formats::gxl::vocabulary::unsupported;
use crate::formats::lower::{Part, variables};
use crate::formats::xml::{Checked, Element};
use crate::grammar::draft::{Atom, Name};
use crate::grammar::{Action, Expr};

/// The items of one side that stand in some `quantification`, each with its id.
#[derive(Default)]
pub struct Quantified<'a>(Vec<(&'a str, Item)>);

impl<'a> Quantified<'a> {
    pub fn read(holder: Element<'a>, graph: &Hypergraph) -> Checked<Quantified<'a>> {
        let mut items = Vec::new();
        for part in holder.children_named("quantification") {
            for member in part.children_named("elem") {
                items.push((
                    part.required_attribute("id")?,
                    graph.item(member, "ref", "this side")?,
                ));
            }
        }
        Ok(Quantified(items))
    }

    pub fn has(&self, item: Item) -> bool {
        self.0.iter().any(|it| it.1 == item)
    }

    fn items(&self, id: &str) -> impl Iterator<Item = Item> {
        self.0.iter().filter(move |it| it.0 == id).map(|it| it.1)
    }
}

pub struct Sides<'r, 'a> {
    pub holder: Element<'a>,
    pub graphs: [&'r Hypergraph<'a>; 2],
    pub quantified: [&'r Quantified<'a>; 2],
    pub mapping: &'r Mapping,
    /// For the nodes of the left side.
    pub names: &'r [String],
}

/// A part, with what it does to all of its occurrences.
type Rewritten = (Part, Option<Action<Name, Atom>>);

impl Sides<'_, '_> {
    pub fn parts(&self) -> Checked<Vec<Rewritten>> {
        let ids = self.quantified.iter().flat_map(|it| &it.0).map(|it| it.0).unique();
        ids.map(|id| self.part(id)).collect()
    }

    fn part(&self, id: &str) -> Checked<Rewritten> {
        let ([left, right], mapping) = (self.graphs, self.mapping);
        let refuse = |what| Err(unsupported(self.holder, &format!("a for-all part that {what}")));
        let (mut part, mut erased, mut made) =
            (Part { atoms: Vec::new(), own: Vec::new() }, Vec::new(), Vec::new());
        for item in self.quantified[0].items(id) {
            match item {
                Item::Node(node) if !mapping.nodes.contains(&Some(node)) => {
                    return refuse("deletes or merges nodes");
                }
                Item::Node(node) => {
                    part.own.push(Name { text: self.names[node].clone(), span: self.holder.span() })
                }
                Item::Edge(edge) => {
                    part.atoms.push(left.edges[edge].atom(self.names, embedded::term)?);
                    erased.extend(
                        (!mapping.edges.contains(&Some(edge))).then_some(&left.edges[edge]),
                    );
                }
                Item::Unreadable => {}
            }
        }
        for item in self.quantified[1].items(id) {
            match item {
                Item::Node(node) if mapping.nodes[node].is_none() => {
                    return refuse("creates nodes");
                }
                Item::Edge(edge) if mapping.edges[edge].is_none() => made.push(&right.edges[edge]),
                _ => {}
            }
        }
        if part.hubs().count() != 1 && (part.atoms.len() != 1 || part.hubs().next().is_none()) {
            return refuse("is not attached to one node");
        }
        let is_plain = part.atoms.len() == 1
            && part
                .own
                .iter()
                .all(|own| variables(&part.atoms).filter(|it| *it == own).count() == 1);
        let open = |term: &Expr<Name>| {
            term.map(&mut |it| if part.own.contains(it) { it.renamed("_") } else { it.clone() })
        };
        let old =
            Atom { terms: part.atoms[0].terms.iter().map(open).collect(), ..part.atoms[0].clone() };
        let is_image = |pair| matches!(pair, (&End::Node(from), &End::Node(to)) if mapping.images[from] == Some(to));
        let action = match (&erased[..], &made[..]) {
            ([], []) => None,
            ([_], []) if is_plain => Some(Action::Remove(old)),
            ([from], [to])
                if is_plain
                    && from.ends.len() == to.ends.len()
                    && from.ends.iter().zip(&to.ends).all(is_image) =>
            {
                Some(Action::Relabel(
                    old.clone(),
                    Atom { label: old.label.renamed(&*to.label), ..old },
                ))
            }
            _ => {
                return refuse(
                    "does more than to keep its edges, or to remove or relabel its one edge,",
                );
            }
        };
        Ok((part, action))
    }
}
