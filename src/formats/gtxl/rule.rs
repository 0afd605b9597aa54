//! Reads one `Rule`: unmapped edges are taken or made, mapped ones are kept.

use itertools::Itertools;

use super::embedded;
use super::mapping::Mapping;
use super::quantification::{Quantified, Sides};
use crate::diagnostic::Diagnostic;
use crate::formats::gxl::attr;
use crate::formats::gxl::hypergraph::{Hypergraph, Item};
use crate::formats::gxl::vocabulary::{allow_elements, allow_only, unsupported};
use crate::formats::lower::{
    RuleNodes, forbid_identification, forbid_shared_nodes, keep_apart, name_blanks, variables,
};
use crate::formats::xml::{Checked, Element, Errors};
use crate::formats::{Dangling, Reading};
use crate::grammar::draft::{Atom, Name, Pattern, Rule};
use crate::grammar::{Action, Condition};
use crate::graph::Namer;

/// `None` if the rule lacks a side.
pub fn read(
    element: Element,
    name: Name,
    reading: &Reading,
    errors: &mut Vec<Diagnostic>,
) -> Option<(Rule, RuleNodes)> {
    let knows_attr = |name: &str| matches!(name, "level" | "rule");
    allow_only(element, &["LHS", "RHS", "Mapping"], knows_attr, errors);
    let mut rule = Rule { extent: element.extent(), ..Rule::empty(name) };
    rule.description =
        errors.note(attr::get(element, "name", attr::name)).flatten().map(Into::into);
    let left = side(
        element,
        "LHS",
        &["Graph", "AttrCondition", "GraphCondition", "quantification"],
        errors,
    );
    let right = side(element, "RHS", &["Graph", "quantification"], errors);
    let ((left_holder, left), (right_holder, right)) = (left?, right?);
    let names = node_names(&left, &vec![None; left.nodes.len()], &[]);
    let mapping = Mapping::read(element, &left, &right, errors);
    let mut quantified =
        |holder, graph| errors.note(Quantified::read(holder, graph)).unwrap_or_default();
    let quantified = [&quantified(left_holder, &left), &quantified(right_holder, &right)];
    let sides = Sides {
        holder: left_holder,
        graphs: [&left, &right],
        quantified,
        mapping: &mapping,
        names: &names,
    };
    let (parts, actions): (Vec<_>, Vec<_>) =
        errors.note(sides.parts()).into_iter().flatten().unzip();
    rule.actions.extend(actions.into_iter().flatten());
    rule.conditions = conditions(left_holder, errors);
    let nodes = RuleNodes { parts, ..RuleNodes::default() };
    let mut reader = RuleReader { left: &left, names: &names, errors, nodes, reading };
    reader.rewrite(&sides, &mut rule);
    rule.nacs =
        left_holder.children_named("GraphCondition").filter_map(|it| reader.nac(it)).collect();
    if reading.injective {
        reader.keep_nodes_apart(&mut rule);
    }
    Some((rule, reader.nodes))
}

struct RuleReader<'a> {
    left: &'a Hypergraph<'a>,
    /// The variable of each node of `left`.
    names: &'a [String],
    reading: &'a Reading,
    nodes: RuleNodes,
    errors: &'a mut Vec<Diagnostic>,
}

/// What the right-hand side or a NAC has beyond the left-hand side.
struct Addition {
    atoms: Vec<Atom>,
    bare_nodes: Vec<Name>,
}

impl RuleReader<'_> {
    fn rewrite(&mut self, sides: &Sides, rule: &mut Rule) {
        let Sides { mapping, quantified: [quantified, _], .. } = *sides;
        for (index, edge) in
            self.left.edges.iter().enumerate().filter(|it| !quantified.has(Item::Edge(it.0)))
        {
            let is_kept = mapping.edges.contains(&Some(index));
            let clause = if is_kept { &mut rule.keep } else { &mut rule.take };
            clause.extend(self.errors.note(edge.atom(self.names, embedded::term)));
        }
        for node in (0..self.left.nodes.len()).filter(|&it| !quantified.has(Item::Node(it))) {
            let stays = mapping.images[node].and_then(|image| mapping.nodes[image]);
            let is_bare =
                variables(rule.take.iter().chain(&rule.keep)).all(|it| it.text != self.names[node]);
            if stays == Some(node) && !is_bare {
                continue;
            }
            let Some(name) = self.errors.note(self.variable(node)) else { continue };
            self.nodes.bare_matched.extend(is_bare.then(|| name.clone()));
            match stays.filter(|&it| it != node).map(|it| self.variable(it)) {
                Some(into) => {
                    rule.actions.extend(self.errors.note(into).map(|it| Action::Merge(name, it)))
                }
                None => self.nodes.deleted.extend(stays.is_none().then_some(name)),
            }
        }
        Addition { atoms: rule.make, bare_nodes: self.nodes.bare_created } =
            self.addition(sides.graphs[1], mapping, sides.quantified[1]);
        if self.reading.dangling == Dangling::Delete {
            let (matched, deleted) = (self.matched(rule), std::mem::take(&mut self.nodes.deleted));
            let preserved = matched.into_iter().filter(|it| !deleted.contains(it)).collect_vec();
            forbid_identification(rule, &deleted, &preserved);
            rule.actions.extend(deleted.into_iter().map(Action::Delete));
        }
    }

    /// The nodes of the left-hand side, outside its for-all parts.
    fn matched(&self, rule: &mut Rule) -> Vec<Name> {
        name_blanks(rule, |rule| &mut rule.take);
        name_blanks(rule, |rule| &mut rule.keep);
        let on_edges = variables(rule.take.iter().chain(&rule.keep));
        on_edges.chain(&self.nodes.bare_matched).unique().cloned().collect()
    }

    fn keep_nodes_apart(&self, rule: &mut Rule) {
        let matched = self.matched(rule);
        matched
            .iter()
            .array_combinations()
            .for_each(|[a, b]| keep_apart(&mut rule.conditions, a, b));
        for (nac, bare) in rule.nacs.iter_mut().zip(&self.nodes.bare_in_nacs) {
            let own = variables(&nac.atoms).chain(bare).filter(|it| it.text != "_");
            let nodes = matched.iter().chain(own).unique().collect_vec();
            let pairs =
                nodes.into_iter().array_combinations().filter(|[_, b]| !matched.contains(b));
            pairs.for_each(|[a, b]| keep_apart(&mut nac.conditions, a, b));
        }
        forbid_shared_nodes(rule, &self.nodes.parts, &matched);
    }

    fn nac(&mut self, element: Element) -> Option<Pattern> {
        allow_elements(element, &["RuleGraph", "Mapping"], self.errors);
        if let Some(kind) = element.attribute("kind")
            && !["nac", "negative"].contains(&kind.to_lowercase().as_str())
        {
            self.errors.push(unsupported(element, &format!("a condition of kind `{kind}`")));
        }
        let known_errors = self.errors.len();
        let (holder, graph) = rule_graph(element, &["Graph", "AttrCondition"], self.errors)?;
        let mapping = Mapping::read(element, self.left, &graph, self.errors);
        let Addition { atoms, mut bare_nodes } =
            self.addition(&graph, &mapping, &Quantified::default());
        let conditions = conditions(holder, self.errors);
        // A deleted node has no marker left for a bare node to match. But as the bare node can be
        // the deleted one, it says nothing, unless a condition speaks of it.
        if !self.nodes.deleted.is_empty() {
            for node in bare_nodes.drain(..) {
                if conditions.iter().flat_map(Condition::variables).any(|it| it.text == node.text) {
                    let feature =
                        "a condition on a NAC's bare node, in a rule that deletes a node,";
                    self.errors.push(unsupported(element, feature));
                }
            }
        }
        if self.errors.len() > known_errors {
            return None;
        }
        if atoms.is_empty() && bare_nodes.is_empty() {
            self.errors.push(unsupported(element, "a NAC that forbids no further edge"));
            return None;
        }
        self.nodes.bare_in_nacs.push(bare_nodes);
        Some(Pattern { atoms, conditions, ..Pattern::default() })
    }

    fn addition(
        &mut self,
        graph: &Hypergraph,
        mapping: &Mapping,
        quantified: &Quantified,
    ) -> Addition {
        let names = node_names(graph, &mapping.nodes, self.names);
        let mut atoms = Vec::new();
        let is_added =
            |&index: &usize| mapping.edges[index].is_none() && !quantified.has(Item::Edge(index));
        for edge in (0..graph.edges.len()).filter(is_added).map(|index| &graph.edges[index]) {
            for shared in edge.nodes().filter_map(|node| mapping.nodes[node]) {
                self.errors.note(self.variable(shared));
            }
            atoms.extend(self.errors.note(edge.atom(&names, embedded::term)));
        }
        let bare_nodes = itertools::izip!(&graph.nodes, names, &mapping.nodes, graph.degrees())
            .filter(|(_, _, origin, degree)| origin.is_none() && *degree == 0)
            .map(|(node, text, ..)| Name { text, span: node.element.span() });
        Addition { atoms, bare_nodes: bare_nodes.collect() }
    }

    /// The name by which the rest of the rule refers to a node of the left-hand side.
    fn variable(&self, node: usize) -> Checked<Name> {
        let element = self.left.nodes[node].element;
        match self.names[node].as_str() {
            "_" => Err(element.error("a node named `_` can be neither deleted nor used again")),
            name => Ok(Name { text: name.to_owned(), span: element.span() }),
        }
    }
}

/// A variable for each node: that of its origin on the left-hand side, or else a new one.
fn node_names(graph: &Hypergraph, origins: &[Option<usize>], left: &[String]) -> Vec<String> {
    let mut namer = Namer::avoiding(left);
    itertools::izip!(&graph.nodes, origins, graph.degrees())
        .map(|(node, origin, degree)| match *origin {
            Some(origin) => left[origin].clone(),
            None if node.name == "_" && degree == 1 => "_".to_owned(),
            None => namer.like(&node.name),
        })
        .collect()
}

fn side<'a>(
    rule: Element<'a>,
    name: &str,
    content: &[&str],
    errors: &mut Vec<Diagnostic>,
) -> Option<(Element<'a>, Hypergraph<'a>)> {
    let side = errors.note(rule.child(name))?;
    allow_elements(side, &["RuleGraph"], errors);
    rule_graph(side, content, errors)
}

/// The `RuleGraph` in `parent`, which may hold the elements of `content`, and its graph.
fn rule_graph<'a>(
    parent: Element<'a>,
    content: &[&str],
    errors: &mut Vec<Diagnostic>,
) -> Option<(Element<'a>, Hypergraph<'a>)> {
    let holder = errors.note(parent.child("RuleGraph"))?;
    allow_elements(holder, content, errors);
    Some((holder, Hypergraph::read(errors.note(holder.child("Graph"))?, errors)))
}

fn conditions(rule_graph: Element, errors: &mut Vec<Diagnostic>) -> Vec<Condition<Name>> {
    let read = |condition: Element| {
        allow_elements(condition, &["Expression"], errors);
        if let Some(kind) = condition.attribute("kind") {
            errors.push(unsupported(condition, &format!("an {condition} of kind `{kind}`")));
        }
        errors.note(condition.child("Expression").and_then(embedded::conditions))
    };
    rule_graph.children_named("AttrCondition").filter_map(read).flatten().collect()
}
