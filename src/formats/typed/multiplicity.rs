//! NACs against a step that would take a graph past a maximum of its type graph.

use itertools::{Itertools, iproduct};

use super::{Link, Nac, Node, Rewrite, TypeGraph};
use crate::grammar::draft::{Atom, Name, Pattern};
use crate::graph::Namer;

/// The graph before the step is taken to be within the maxima.
pub fn forbid_excess(rewrite: &mut Rewrite, types: &TypeGraph) {
    let (mut nacs, mut namer) = (Vec::new(), rewrite.namer());
    let nodes = rewrite.nodes.iter().chain(&rewrite.created);
    for (link, end, node) in iproduct!(&types.links, 0..2, nodes) {
        let Some(most) = link.degrees[end].most else { continue };
        let counts = |atom: &&Atom| {
            let is_at = |end: usize| {
                let kind = atom.terms[end].as_var().and_then(|it| rewrite.kind_of(it));
                kind.is_some_and(|kind| types.is_a(kind, link.ends[end]))
            };
            types.edges[link.kind].head.may_fit(atom)
                && (atom.terms[end].as_var() == Some(&node.name) && is_at(0) && is_at(1))
        };
        let rule = &rewrite.rule;
        let [taken, kept, made] =
            [&rule.take, &rule.keep, &rule.make].map(|it| it.iter().filter(counts).count());
        let further = (most + 1).saturating_sub(kept + made);
        let is_new = rewrite.created.iter().any(|it| it.name == node.name);
        if made > taken && (further == 0 || !is_new) {
            nacs.push(further_edges(types, (link, end), &node.name, further, &mut namer));
        }
    }
    for (kind, own) in types.nodes.iter().enumerate() {
        let Some(most) = own.count.most else { continue };
        let is_own = |it: &&Node| types.is_a(it.kind, kind);
        let made = rewrite.created.iter().filter(is_own).count();
        let gone =
            rewrite.nodes.iter().filter(is_own).filter(|it| rewrite.deleted.contains(&it.name));
        let Some(growth @ 1..) = made.checked_sub(gone.count()) else { continue };
        let names = (growth..=most).map(|_| own.name.renamed(namer.like("other"))).collect_vec();
        let mut pattern = Pattern::of(names.iter().map(|it| own.head.on(it)));
        for [a, b] in names.iter().array_combinations() {
            crate::formats::lower::keep_apart(&mut pattern.conditions, a, b);
        }
        nacs.push(Nac { nodes: Vec::new(), pattern: Pattern { is_implied: true, ..pattern } });
    }
    rewrite.nacs.extend(nacs);
}

/// That the node is at this end of so many edges of the link.
pub fn further_edges(
    types: &TypeGraph,
    (link, end): (&Link, usize),
    node: &Name,
    count: usize,
    namer: &mut Namer,
) -> Nac {
    let (mut nac, kind) = (Nac::default(), link.ends[1 - end]);
    let has_siblings = types.links.iter().filter(|it| it.kind == link.kind).count() > 1;
    nac.pattern.is_implied = true;
    for _ in 0..count {
        let name = node.renamed(namer.like("other"));
        let ends = if end == 0 { [node, &name] } else { [&name, node] };
        nac.pattern.atoms.push(types.edges[link.kind].between(ends));
        nac.pattern.atoms.extend(has_siblings.then(|| types.nodes[kind].head.on(&name)));
        nac.nodes.push(Node { name, kind, is_apart: false });
    }
    nac
}
