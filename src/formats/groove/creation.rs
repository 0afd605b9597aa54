//! What a rule creates, merges and assigns.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::aspects::Role;
use super::labels::LabelKind;
use super::paths::Path;
use super::rule::{Item, Reader, is_made};
use super::scope::Scope;
use crate::formats::gxl::vocabulary::unsupported;
use crate::formats::xml::Checked;
use crate::grammar::Action;
use crate::grammar::draft::{Atom, Name};

impl<'r, 'a> Reader<'r, 'a> {
    pub fn right_side(&mut self, items: &[Item<'r, 'a>], left: &mut Scope<'a>) -> Checked<()> {
        let (graph, mut names) = (self.graph, self.names.clone());
        let is_new = |node: usize| is_made(graph.nodes[node].role);
        let mergers =
            items.iter().filter(|it| is_made(it.role) && matches!(it.path, Some(Path::Same)));
        let mut classes = UnionFind::new(names.len());
        mergers.for_each(|it| _ = classes.union(it.edge.ends[0], it.edge.ends[1]));
        for class in
            (0..names.len()).into_group_map_by(|&it| classes.find(it)).into_values().sorted()
        {
            let (new, old): (Vec<_>, Vec<_>) =
                class.into_iter().filter(|&it| self.is_proper(it)).partition(|&it| is_new(it));
            let Some(&stays) = old.first().or(new.first()) else { continue };
            new.iter().for_each(|&it| names[it] = self.names[stays].clone());
            let merge = |&it: &usize| Action::Merge(names[it].clone(), names[stays].clone());
            self.rewrite.rule.actions.extend(old.iter().skip(1).map(merge));
            if old.is_empty() {
                self.rewrite.rule.make.push(self.labels.mark(&names[stays]));
                self.rewrite.created.push(self.node(stays));
            }
        }
        for item @ Item { edge, role, path } in items {
            let (source, unbound) = (&names[edge.ends[0]], || {
                unsupported(edge.element, "creating an edge to a value that no edge gives")
            });
            let end = |end: usize| match left.terms.get(&end) {
                Some(known) => Ok(known.term.clone()),
                None => self.is_proper(end).then(|| names[end].clone().into()).ok_or_else(unbound),
            };
            let made = match path {
                None if edge.label.kind == "let" && (is_made(*role) || *role == Role::Reader) => {
                    self.assigned(item, source, left)?
                }
                _ if !is_made(*role) => continue,
                None | Some(Path::Same) => continue,
                &Some(Path::Label(kind, text)) => {
                    let ends = [end(edge.ends[0])?, end(edge.ends[1])?];
                    self.labels.learn(
                        (kind, text),
                        graph.nodes[edge.ends[1]].value().map(|it| it.0),
                        source,
                    );
                    self.labels.made(
                        (
                            kind,
                            if kind == LabelKind::Type {
                                text.trim_start_matches('#')
                            } else {
                                text
                            },
                        ),
                        ends,
                        source,
                    )
                }
                Some(Path::Wildcard(it))
                    if let Some(label) = it.name.and_then(|name| left.wildcards.get(name)) =>
                {
                    vec![it.kind.atom(
                        [end(edge.ends[0])?, end(edge.ends[1])?],
                        label.clone().into(),
                        source,
                    )]
                }
                _ => return Err(edge.element.error("such an edge cannot be created")),
            };
            self.rewrite.rule.make.extend(made);
        }
        Ok(())
    }

    fn assigned(&mut self, item: &Item, owner: &Name, left: &mut Scope) -> Checked<Vec<Atom>> {
        let (mut new, old) = self.assign(item.edge, item.role == Role::Reader, left)?;
        new.terms[0] = owner.clone().into();
        left.atoms.retain(|it| Some(it) != old.as_ref());
        self.rewrite.rule.take.extend(old);
        Ok(vec![new])
    }
}
