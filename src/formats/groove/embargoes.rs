//! What a rule forbids.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::aspects::{Edge, Role};
use super::paths::Path;
use super::rule::{Checks, Item, Reader, is_made, is_matched};
use super::scope::Scope;
use crate::formats::lower::{keep_apart, not_all};
use crate::formats::typed::Nac;
use crate::formats::xml::Checked;
use crate::grammar::draft::Pattern;

impl<'r, 'a> Reader<'r, 'a> {
    /// The nodes and items of each NAC: those that hang together through forbidden nodes.
    pub fn forbidden<'i>(
        &self,
        items: &'i [Item<'r, 'a>],
        checks: Checks,
    ) -> Vec<(Vec<usize>, Vec<&'i Item<'r, 'a>>)> {
        let (nodes, is_forbidden) =
            (&self.graph.nodes, |role| matches!(role, Role::Embargo | Role::Adder));
        let is_constant = |node: usize| nodes[node].value().is_some_and(|it| !it.1.is_empty());
        let mut parts = UnionFind::new(nodes.len() + items.len());
        for (number, item) in (nodes.len()..).zip(items).filter(|it| is_forbidden(it.1.role)) {
            let ends = item
                .edge
                .ends
                .into_iter()
                .filter(|&it| is_forbidden(nodes[it].role) && !is_constant(it));
            ends.for_each(|end| _ = parts.union(number, end));
        }
        let roles = || nodes.iter().map(|it| it.role).chain(items.iter().map(|it| it.role));
        let mut groups = roles()
            .positions(is_forbidden)
            .into_group_map_by(|&it| parts.find(it))
            .into_values()
            .sorted()
            .collect_vec();
        let is_merger = |at: usize| {
            at.checked_sub(nodes.len()).is_some_and(|it| matches!(items[it].path, Some(Path::Same)))
        };
        let created = roles().positions(is_made).filter(|&it| !is_merger(it)).collect_vec();
        let is_between_old = |&at: &usize| {
            at.checked_sub(nodes.len()).is_some_and(|it| {
                items[it].edge.ends.iter().all(|&end| is_matched(nodes[end].role))
            })
        };
        groups.extend(
            created
                .iter()
                .copied()
                .filter(is_between_old)
                .filter(|_| checks.creator_edges)
                .map(|it| vec![it]),
        );
        groups.extend(Some(created).filter(|it| checks.whole_right_side && !it.is_empty()));
        let split = |group: Vec<usize>| {
            let (own, edges): (Vec<_>, Vec<_>) =
                group.into_iter().partition(|&it| it < nodes.len());
            let edges = edges.into_iter().map(|it| &items[it - nodes.len()]).collect_vec();
            (own.into_iter().filter(|&it| self.is_proper(it)).collect_vec(), edges)
        };
        groups
            .into_iter()
            .map(split)
            .filter(|(own, edges)| !own.is_empty() || !edges.is_empty())
            .collect()
    }

    pub fn nac(
        &mut self,
        nodes: &[usize],
        items: &[&Item<'r, 'a>],
        left: &Scope<'a>,
        operations: &mut Vec<&Edge>,
    ) -> Checked<()> {
        let mut scope = left.inner();
        let is_own = |edge: &mut &Edge| items.iter().any(|it| std::ptr::eq(it.edge, *edge));
        let mut own = operations.extract_if(.., is_own).collect_vec();
        self.matched(nodes, items, &mut own, &mut scope)?;
        self.refuse_open(&own)?;
        let pattern = Pattern { conditions: scope.conditions, ..Pattern::of(scope.atoms) };
        let conditions = &mut self.rewrite.rule.conditions;
        match items {
            [Item { edge, path: Some(Path::Same), .. }]
                if nodes.is_empty()
                    && edge.ends.iter().all(|&it| self.graph.nodes[it].value().is_none()) =>
            {
                keep_apart(conditions, &self.names[edge.ends[0]], &self.names[edge.ends[1]])
            }
            _ if pattern.atoms.is_empty() => conditions.push(not_all(pattern.conditions)),
            _ => self
                .rewrite
                .nacs
                .push(Nac { nodes: nodes.iter().map(|&it| self.node(it)).collect(), pattern }),
        }
        Ok(())
    }
}
