//! A rule over typed nodes, and its lowering by the matching options of its tool.

use itertools::{Itertools, iproduct};

use super::sharing::{Knowledge, Sharing};
use super::{TypeGraph, TypeId, multiplicity};
use crate::diagnostic::Diagnostic;
use crate::formats::lower::{
    Column, forbid_further, forbid_identification, keep_apart, not_all, unlike, variables,
};
use crate::formats::reading::unsupported;
use crate::formats::xml::Checked;
use crate::grammar::draft::{Atom, Name, Pattern, Rule};
use crate::grammar::{Action, Purpose};
use crate::graph::Namer;

#[derive(Clone)]
pub struct Rewrite {
    /// With no NAC, and nothing yet for its matching options and deleted nodes. Each term of its
    /// left side has a name.
    pub rule: Rule,
    /// Those of the left side.
    pub nodes: Vec<Node>,
    pub created: Vec<Node>,
    pub deleted: Vec<Name>,
    pub nacs: Vec<Nac>,
    /// Of the predicates that it calls, each as a rewrite that makes the head.
    pub cases: Vec<Rewrite>,
    pub matching: Matching,
    /// Its layer, or its place among the priorities. Lower ones come first.
    pub order: i64,
}

#[derive(Clone)]
pub struct Node {
    pub name: Name,
    pub kind: TypeId,
    /// Whether it must differ from the nodes before it even where matches are not injective.
    pub is_apart: bool,
}

#[derive(Clone, Default)]
pub struct Nac {
    /// Those that the left side lacks.
    pub nodes: Vec<Node>,
    pub pattern: Pattern,
}

#[derive(Clone, Copy, Default)]
pub struct Matching {
    pub is_injective: bool,
    /// Whether a deleted item must differ from all other matched ones.
    pub checks_identification: bool,
    /// Whether a further edge on a deleted node blocks the match. If not, it goes too.
    pub checks_dangling: bool,
    /// Whether the further nodes of a NAC differ from those of the match in any case.
    pub keeps_nacs_outside: bool,
    pub checks_maxima: bool,
}

/// Marks a node that a helper rule is to delete, once the step has made and merged its edges.
pub const DOOMED: &str = "deleted:";

impl Rewrite {
    pub fn new(rule: Rule, matching: Matching) -> Rewrite {
        let (nodes, created, deleted, nacs, cases) = Default::default();
        Rewrite { rule, nodes, created, deleted, nacs, cases, matching, order: 0 }
    }

    pub fn left(&self) -> impl Iterator<Item = &Atom> + Clone {
        self.rule.take.iter().chain(&self.rule.keep)
    }

    pub fn kind_of(&self, node: &Name) -> Option<TypeId> {
        self.nodes.iter().chain(&self.created).find(|it| it.name == *node).map(|it| it.kind)
    }

    pub fn namer(&self) -> Namer {
        let in_nacs = self.nacs.iter().flat_map(|nac| &nac.pattern.atoms);
        Namer::avoiding(variables(self.rule.atoms().chain(in_nacs)).map(|it| &it.text))
    }

    /// Adds to `cases` those of the predicates that the rule needs.
    pub(super) fn lowered(mut self, types: &TypeGraph, cases: &mut Vec<Rule>) -> Checked<Rule> {
        let calls = self.cases.iter().map(|case| case.rule.name.clone()).collect_vec();
        for case in std::mem::take(&mut self.cases) {
            let case = case.lowered(types, cases)?;
            cases.push(case);
        }
        if self.matching.checks_maxima {
            multiplicity::forbid_excess(&mut self, types);
        }
        self.keep_nodes_apart(types);
        let written = self.rule.clone();
        let mut sharing =
            Sharing { types, nodes: &self.nodes, matching: self.matching, calls, cases };
        let asked = sharing.left_side(&mut self.rule)?;
        for nac in std::mem::take(&mut self.nacs) {
            match sharing.nac(nac, &self.rule, &asked) {
                Pattern { atoms, conditions, .. } if atoms.is_empty() => {
                    self.rule.conditions.push(not_all(conditions))
                }
                pattern => self.rule.nacs.push(pattern),
            }
        }
        self.delete_nodes(types, &written)?;
        Ok(if self.rule.purpose == Purpose::Probe { self.rule.into_probe() } else { self.rule })
    }

    pub(super) fn keep_nodes_apart(&mut self, types: &TypeGraph) {
        let Matching { is_injective, keeps_nacs_outside, .. } = self.matching;
        let may_meet = |(a, b): &(&Node, &Node)| types.overlap(a.kind, b.kind);
        let must_differ = |(a, b): &(&Node, &Node)| is_injective || b.is_apart && !a.is_apart;
        for (a, b) in self
            .nodes
            .iter()
            .array_combinations()
            .map(<(_, _)>::from)
            .filter(must_differ)
            .filter(may_meet)
        {
            keep_apart(&mut self.rule.conditions, &a.name, &b.name);
        }
        for Nac { nodes, pattern } in self.nacs.iter_mut().filter(|it| !it.pattern.is_implied) {
            let outside = iproduct!(&self.nodes, &*nodes);
            let outside = outside.filter(|_| is_injective || keeps_nacs_outside);
            let inside =
                nodes.iter().array_combinations().map(<(_, _)>::from).filter(|_| is_injective);
            for (a, b) in outside.chain(inside).filter(may_meet) {
                keep_apart(&mut pattern.conditions, &a.name, &b.name);
            }
        }
        for node in self.nodes.iter().filter(|it| self.deleted.contains(&it.name)) {
            let others = self.nodes.iter().filter(|it| may_meet(&(node, it)));
            let others = others.map(|it| it.name.clone()).collect_vec();
            if self.matching.checks_identification {
                forbid_identification(&mut self.rule, std::slice::from_ref(&node.name), &others);
            }
        }
    }

    fn delete_nodes(&mut self, types: &TypeGraph, written: &Rule) -> Checked<()> {
        for node in self.deleted.clone() {
            let kind = self.kind_of(&node).expect("a deleted node is matched");
            let known = Knowledge::of(types, &self.nodes, &self.rule);
            let names = self.nodes.iter().map(|it| it.name.clone());
            let twins = names.filter(|it| *it != node && known.may_be_one(&node, it)).collect_vec();
            if !types.is_simple && !twins.is_empty() {
                let feature = "deleting a node that may be matched twice";
                return Err(Diagnostic::error(&node.span, unsupported(feature)));
            }
            let is_built_on = variables(&written.make).any(|it| twins.contains(it));
            if self.matching.checks_dangling {
                self.forbid_dangling(types, (&node, kind), &written.take);
            }
            let is_taken = |atom| self.rule.take.contains(&atom);
            let is_bare = types.is_leaf(kind) && types.attributes(kind).next().is_none();
            if is_built_on || written.actions.iter().any(|it| matches!(it, Action::Merge(..))) {
                self.rule.make.push(super::Head::plain(DOOMED).on(&node));
            } else if !(self.matching.checks_dangling
                && is_bare
                && types.typing(kind, &node).all(is_taken))
            {
                self.rule.actions.push(Action::Delete(node));
            }
        }
        Ok(())
    }

    fn forbid_dangling(
        &mut self,
        types: &TypeGraph,
        (node, kind): (&Name, TypeId),
        erased: &[Atom],
    ) {
        let links =
            iproduct!(&types.links, 0..2).filter(|(it, end)| types.overlap(kind, it.ends[*end]));
        let edges = links.map(|(link, end)| (types.edges[link.kind].between([node; 2]), end));
        // Where graphs are simple, flags and attributes are edges like any other.
        let related =
            (0..types.nodes.len()).filter(|&it| types.is_simple && types.overlap(kind, it));
        let own = related.map(|it| &types.nodes[it]).flat_map(|it| {
            let attributes = it
                .attributes
                .iter()
                .map(|it| it.head.atom(node, [0; 2].map(|_| node.clone().into())));
            it.flags.iter().map(|flag| flag.on(node)).chain(attributes)
        });
        let columns =
            edges.chain(own.map(|it| (it, 0))).map(|(it, end)| (it.label, it.terms.len(), end));
        let mut namer = self.namer();
        for (label, arity, position) in columns.unique().collect_vec() {
            let column = Column { label, arity, position };
            if types.is_simple {
                // Which edges are further ones does not show in a match that may use one twice.
                let edge = column.holding_named(node, &mut namer);
                let erased = erased.iter().filter(|it| it.label == edge.label);
                let conditions = erased.map(|it| unlike(&edge, it)).collect();
                let atoms = vec![edge];
                self.rule.nacs.push(Pattern {
                    atoms,
                    conditions,
                    overlaps: true,
                    is_implied: true,
                });
            } else {
                forbid_further(&mut self.rule, column.holding(node));
            }
        }
    }
}
