//! Reads a `.gpr` graph as a rewrite.

use itertools::Itertools;

use super::aspects::{AspectGraph, Edge, Role};
use super::attributes::{constant, is_operation};
use super::labels::{LabelKind, Labels, TOP};
use super::paths::Path;
use super::scope::Scope;
use crate::formats::gxl::vocabulary::unsupported;
use crate::formats::lower::{equal, variables};
use crate::formats::typed::{Nac, Node, Rewrite, TypeId, Typed};
use crate::formats::xml::Checked;
use crate::grammar::Expr;
use crate::grammar::draft::{Atom, Name, Pattern, Rule};
use crate::graph::Namer;

/// The properties that add NACs for what a rule creates.
#[derive(Clone, Copy)]
pub struct Checks {
    pub creator_edges: bool,
    pub whole_right_side: bool,
}

pub struct Reader<'r, 'a> {
    pub graph: &'r AspectGraph<'a>,
    pub labels: &'r mut Labels,
    /// By node.
    pub names: Vec<Name>,
    pub kinds: Vec<TypeId>,
    namer: Namer,
    pub rewrite: Rewrite,
    paths: Vec<Rule>,
}

/// An edge with the role and the label that it has once a `!` is read as a role.
pub struct Item<'r, 'a> {
    pub edge: &'r Edge<'a>,
    pub role: Role,
    pub path: Option<Path<'a>>,
}

pub fn read(
    graph: &AspectGraph,
    rewrite: Rewrite,
    checks: Checks,
    labels: &mut Labels,
) -> Checked<Rewrite> {
    if let Some(node) =
        graph.nodes.iter().find(|it| it.aspect("parin").or(it.aspect("ask")).is_some())
    {
        return Err(unsupported(node.element, "an input parameter"));
    }
    let items: Vec<_> = graph.edges.iter().map(|edge| Item::of(edge, graph)).try_collect()?;
    let (names, kinds, namer, paths) = Default::default();
    let mut reader = Reader { graph, labels, names, kinds, namer, rewrite, paths };
    reader.name_nodes(&items)?;
    let mut operations = graph.edges.iter().filter(|it| is_operation(it)).collect_vec();
    let mut left = reader.left_side(&items, &mut operations)?;
    reader.right_side(&items, &mut left)?;
    for (nodes, items) in reader.forbidden(&items, checks) {
        reader.nac(&nodes, &items, &left, &mut operations)?;
    }
    reader.refuse_open(&operations)?;
    Ok(reader.finish(left))
}

impl<'r, 'a> Item<'r, 'a> {
    fn of(edge: &'r Edge<'a>, graph: &AspectGraph) -> Checked<Item<'r, 'a>> {
        let (role, is_between_matched) =
            (graph.role_of(edge), edge.ends.iter().all(|&it| is_matched(graph.nodes[it].role)));
        let path =
            ["", ":", "path", "type", "flag"].contains(&edge.label.kind).then(|| Path::of(edge));
        Ok(match (path.transpose()?, role) {
            (Some(Path::Not(inner)), Role::Embargo) if is_between_matched => {
                Item { edge, role: Role::Reader, path: Some(*inner) }
            }
            (Some(Path::Not(inner)), Role::Reader) => {
                Item { edge, role: Role::Embargo, path: Some(*inner) }
            }
            (Some(Path::Not(inner)), Role::Eraser) if edge.label.role.is_none() => {
                Item { edge, role: Role::Embargo, path: Some(*inner) }
            }
            (path, role) => Item { edge, role, path },
        })
    }
}

pub fn is_matched(role: Role) -> bool {
    matches!(role, Role::Reader | Role::Eraser)
}

pub fn is_made(role: Role) -> bool {
    matches!(role, Role::Creator | Role::Adder)
}

impl<'r, 'a> Reader<'r, 'a> {
    pub fn variable(&mut self, wanted: &str) -> Name {
        self.rewrite.rule.name.renamed(self.namer.like(wanted))
    }

    pub fn is_proper(&self, node: usize) -> bool {
        self.graph.nodes[node].value().is_none() && self.graph.nodes[node].aspect("prod").is_none()
    }

    pub fn node(&self, node: usize) -> Node {
        Node { name: self.names[node].clone(), kind: self.kinds[node], is_apart: false }
    }

    fn name_nodes(&mut self, items: &[Item]) -> Checked<()> {
        for node in &self.graph.nodes {
            let text =
                self.namer.like(node.aspect("id").or(node.element.attribute("id")).unwrap_or(""));
            self.names.push(Name { text, span: node.element.span() });
            self.kinds.push(TOP);
        }
        for Item { edge, role, path } in items.iter().filter(|_| self.labels.is_typed) {
            if let Some(Path::Label(LabelKind::Type, name)) = path {
                let unknown = || edge.element.error(format!("the type graph has no type `{name}`"));
                let kind =
                    self.labels.type_named(name.trim_start_matches('#')).ok_or_else(unknown)?;
                if *role == self.graph.nodes[edge.ends[0]].role {
                    self.kinds[edge.ends[0]] = kind;
                }
            }
        }
        Ok(())
    }

    fn left_side(
        &mut self,
        items: &[Item<'r, 'a>],
        operations: &mut Vec<&Edge>,
    ) -> Checked<Scope<'a>> {
        let (graph, mut scope) = (self.graph, Scope::default());
        for (number, node) in graph.nodes.iter().enumerate() {
            if let Some((sort, text)) = node.value().filter(|it| !it.1.is_empty()) {
                scope
                    .terms
                    .insert(number, Typed::constant(constant(node.element, text, Some(sort))?));
            }
        }
        let nodes = graph
            .nodes
            .iter()
            .positions(|it| is_matched(it.role))
            .filter(|&it| self.is_proper(it))
            .collect_vec();
        self.rewrite.nodes = nodes.iter().map(|&it| self.node(it)).collect();
        let mut own = operations.extract_if(.., |it| is_matched(graph.role_of(it))).collect_vec();
        let matched = items.iter().filter(|it| is_matched(it.role)).collect_vec();
        self.rewrite.rule.take = self.matched(&nodes, &matched, &mut own, &mut scope)?;
        operations.extend(own);
        for node in nodes.into_iter().filter(|&it| graph.nodes[it].role == Role::Eraser) {
            let mark = self.labels.mark(&self.names[node]);
            scope.atoms.retain(|it| *it != mark);
            self.rewrite.rule.take.push(mark);
            self.rewrite.deleted.push(self.names[node].clone());
        }
        Ok(scope)
    }

    /// Adds nodes and edges that must be there to the scope, but returns those that are erased.
    pub fn matched(
        &mut self,
        nodes: &[usize],
        items: &[&Item<'r, 'a>],
        operations: &mut Vec<&Edge>,
        scope: &mut Scope<'a>,
    ) -> Checked<Vec<Atom>> {
        let mut erased = Vec::new();
        scope.terms.extend(
            nodes.iter().map(|&it| (it, Typed { term: self.names[it].clone().into(), sort: None })),
        );
        for item in items.iter().filter(|it| it.path.is_some()) {
            let atom = self.wanted(item, scope)?;
            if item.role == Role::Eraser { &mut erased } else { &mut scope.atoms }.extend(atom);
        }
        self.compute(operations, scope)?;
        for Item { edge, role, .. } in items {
            match edge.label.kind {
                "test" => self.test(edge, scope)?,
                "let" if *role == Role::Reader => {}
                "let" => {
                    let (atom, _) = self.assign(edge, false, scope)?;
                    let atom = self.with_plain_terms(atom, scope);
                    if *role == Role::Eraser { &mut erased } else { &mut scope.atoms }.push(atom);
                }
                _ => {}
            }
        }
        for name in nodes.iter().map(|&it| &self.names[it]) {
            // An edge may also end at a value, but none begins there.
            let holds = |atom: &Atom| {
                atom.terms[0].as_var() == Some(name)
                    && self.paths.iter().all(|it| it.name != atom.label)
            };
            if !scope.atoms.iter().chain(&erased).any(holds)
                && !self.is_target(name, scope, &erased)
            {
                scope.atoms.push(self.labels.mark(name));
            }
        }
        Ok(erased)
    }

    /// Whether an edge ends at the node, in a grammar in which none ends at a value.
    fn is_target(&self, node: &Name, scope: &Scope, erased: &[Atom]) -> bool {
        let edges = scope
            .atoms
            .iter()
            .chain(erased)
            .filter(|atom| self.paths.iter().all(|it| it.name != atom.label));
        !self.labels.has_values && variables(edges).contains(node)
    }

    /// `None` for an edge that is only a condition.
    fn wanted(
        &mut self,
        Item { edge, role, path }: &Item<'r, 'a>,
        scope: &mut Scope<'a>,
    ) -> Checked<Option<Atom>> {
        let (place, sort) = (
            self.names[edge.ends[0]].clone(),
            self.graph.nodes[edge.ends[1]].value().map(|it| it.0),
        );
        let ends = edge.ends.map(|end| {
            let own = || Typed {
                term: self.names[end].clone().into(),
                sort: self.graph.nodes[end].value().map(|it| it.0),
            };
            scope.terms.entry(end).or_insert_with(own).term.clone()
        });
        let atom = match path.as_ref().expect("it has a label") {
            Path::Same => {
                scope.conditions.push(equal(ends[0].clone(), ends[1].clone()));
                return Ok(None);
            }
            &Path::Label(kind, text) => {
                let plain = text.strip_prefix('#').filter(|_| kind == LabelKind::Type);
                plain.map(|name| self.forbid_subtypes(name, edge, *role)).transpose()?;
                self.labels.learn((kind, plain.unwrap_or(text)), sort, &place);
                self.labels.atom((kind, plain.unwrap_or(text)), ends, &place)
            }
            Path::Wildcard(wildcard) => {
                if wildcard.kind == LabelKind::Type && self.labels.is_typed {
                    return Err(unsupported(edge.element, "a wildcard for a type of a type graph"));
                }
                let own = self.variable(wildcard.name.unwrap_or("label"));
                let label = wildcard
                    .name
                    .map_or(&own, |name| scope.wildcards.entry(name).or_insert(own.clone()))
                    .clone();
                scope.conditions.extend(wildcard.guard(&label));
                wildcard.kind.atom(ends, label.into(), &place)
            }
            path if path.has_named_wildcard() => {
                return Err(unsupported(edge.element, "a named wildcard within a path"));
            }
            path => {
                let call = path.call(ends, &self.rewrite.rule.name, self.labels, &mut self.paths);
                let call = self.with_plain_terms(call, scope);
                scope.atoms.push(call);
                return Ok(None);
            }
        };
        Ok(Some(self.with_plain_terms(atom, scope)))
    }

    fn with_plain_terms(&mut self, mut atom: Atom, scope: &mut Scope) -> Atom {
        for term in atom.terms.iter_mut().filter(|it| it.is_computed()) {
            let value = Expr::Var(self.variable("value"));
            scope.conditions.push(equal(value.clone(), std::mem::replace(term, value)));
        }
        atom
    }

    fn forbid_subtypes(&mut self, name: &str, edge: &Edge, role: Role) -> Checked<()> {
        let (types, kind) = (&self.labels.types, self.labels.type_named(name));
        for subtype in
            types.nodes.iter().filter(|it| kind.is_some_and(|kind| it.parents.contains(&kind)))
        {
            if !is_matched(role) {
                return Err(unsupported(edge.element, "an exact type in a NAC"));
            }
            let pattern = Pattern {
                is_implied: true,
                ..Pattern::of([subtype.head.on(&self.names[edge.ends[0]])])
            };
            self.rewrite.nacs.push(Nac { nodes: Vec::new(), pattern });
        }
        Ok(())
    }

    fn finish(mut self, left: Scope) -> Rewrite {
        let rule = &mut self.rewrite.rule;
        rule.keep = left.atoms;
        rule.conditions.splice(..0, left.conditions);
        rule.make = std::mem::take(&mut rule.make).into_iter().unique().collect();
        self.rewrite.nacs.sort_by_key(|it| it.pattern.is_implied);
        self.rewrite.cases =
            self.paths.into_iter().map(|it| Rewrite::new(it, Default::default())).collect();
        self.rewrite
    }
}
