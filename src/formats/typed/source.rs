//! Which node types the inputs of a translator have.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::{Rewrite, System, TypeId};
use crate::diagnostic::Diagnostic;
use crate::formats::xml::Checked;
use crate::grammar::draft::Atom;

/// By type.
pub fn source_types(system: &System, named: &[String]) -> Checked<Vec<bool>> {
    let types = &system.types;
    if named.is_empty() {
        return Ok(guess(system));
    }
    let names = || types.nodes.iter().map(|it| it.name.text.as_str());
    let find = |name: &String| {
        let unknown = || Diagnostic::unplaced(format!("the type graph has no node type `{name}`"));
        names().position(|it| it == name).ok_or_else(|| unknown().suggest(name, names()))
    };
    let roots: Vec<TypeId> = named.iter().map(find).try_collect()?;
    Ok((0..types.nodes.len()).map(|it| roots.iter().any(|&root| types.is_a(it, root))).collect())
}

/// Types that inherit from each other are a family. A family belongs to the target alone if the
/// rules create each of its leaves, and none of them needs it from the input.
fn guess(System { types, rewrites, .. }: &System) -> Vec<bool> {
    let all = 0..types.nodes.len();
    let mut families = UnionFind::new(all.len());
    for (kind, own) in types.nodes.iter().enumerate() {
        own.parents
            .iter()
            .filter(|&&it| Some(it) != types.top)
            .for_each(|&it| _ = families.union(kind, it));
    }
    let mut is_source = vec![false; all.len()];
    let add = |is_source: &mut [bool], kind: TypeId| {
        all.clone().filter(|&it| families.equiv(it, kind)).for_each(|it| is_source[it] = true)
    };
    let creates = |it: &Rewrite, kind| it.created.iter().any(|node| types.is_a(node.kind, kind));
    let is_never_created = |&kind: &TypeId| !rewrites.iter().any(|it| creates(it, kind));
    let leaves = all.clone().filter(|&it| types.is_leaf(it));
    leaves.filter(is_never_created).for_each(|kind| add(&mut is_source, kind));
    for link in &types.links {
        let fits = |atom: &Atom| types.edges[link.kind].head.may_fit(atom);
        if !rewrites.iter().any(|it| it.rule.make.iter().any(fits)) {
            link.ends.into_iter().for_each(|kind| add(&mut is_source, kind));
        }
    }
    let (mut waiting, mut fired) = (rewrites.iter().collect_vec(), Vec::<&Rewrite>::new());
    while !waiting.is_empty() {
        let lacking = |it: &Rewrite| {
            let is_there = |kind| {
                types.subtypes(kind).any(|it| is_source[it])
                    || fired.iter().any(|it| creates(it, kind))
            };
            it.nodes.iter().map(|node| node.kind).find(|&kind| !is_there(kind))
        };
        match (waiting.iter().position(|it| lacking(it).is_none()), lacking(waiting[0])) {
            (None, Some(kind)) => add(&mut is_source, kind),
            (ready, _) => fired.push(waiting.remove(ready.unwrap_or(0))),
        }
    }
    if is_source.contains(&true) { is_source } else { vec![true; all.len()] }
}
