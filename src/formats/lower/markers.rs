//! Marker edges, by which rules match nodes that lie on no edge.
//!
//! Every node carries one edge of each marker label from its making to its deletion. Each bare node
//! of a rule matches a label of its own, since two patterns never share an edge but may share a node.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{RuleNodes, is_listed, matched_variables, name_blanks, variables};
use crate::grammar::Expr;
use crate::grammar::draft::{Atom, Draft, Name, Rule, Start};
use crate::graph::Namer;

pub struct Markers {
    pub labels: Vec<String>,
}

/// How many marker labels the rule needs.
pub fn needed(nodes: &RuleNodes) -> usize {
    nodes.bare_matched.len() + nodes.bare_in_nacs.iter().map(Vec::len).max().unwrap_or(0)
}

impl Markers {
    pub fn new(count: usize, draft: &Draft) -> Markers {
        let labels = draft.atoms().map(|atom| &atom.label).chain(&draft.nonterminals);
        let mut namer = Namer::avoiding(labels.map(|label| &label.text));
        Markers { labels: (1..=count).map(|it| namer.like(&format!("Node{it}"))).collect() }
    }

    pub fn mark_starts(&self, starts: &mut Vec<Start>, bare: Vec<(Option<String>, Name)>) {
        if self.labels.is_empty() {
            return;
        }
        let on_edges = starts.iter().flat_map(|start| {
            variables(&start.atoms).map(|node| (start.name.clone(), node.clone()))
        });
        let nodes = on_edges.chain(bare).unique_by(|(start, it)| (start.clone(), it.text.clone()));
        let (common, own): (Vec<_>, Vec<_>) = nodes.partition(|(start, _)| start.is_none());
        let marked: FxHashSet<_> = common.iter().map(|(_, node)| node.text.clone()).collect();
        let own = own.into_iter().filter(|(_, node)| !marked.contains(&node.text));
        for (name, node) in common.into_iter().chain(own) {
            starts.push(Start { name, atoms: self.all_on(&node).collect() });
        }
    }

    pub fn mark_rule(&self, rule: &mut Rule, nodes: &RuleNodes) {
        if self.labels.is_empty() {
            return;
        }
        rule.take.extend(nodes.deleted.iter().flat_map(|node| self.all_on(node)));
        let mut unused = self.labels.iter();
        let kept = nodes.bare_matched.iter().filter(|node| !nodes.deleted.contains(node));
        rule.keep.extend(kept.zip(&mut unused).map(|(node, label)| marker(label, node)));
        for (nac, bare) in rule.nacs.iter_mut().zip(&nodes.bare_in_nacs) {
            nac.atoms.extend(bare.iter().zip(unused.clone()).map(|(node, it)| marker(it, node)));
        }
        rule.make.extend(nodes.bare_created.iter().flat_map(|node| self.all_on(node)));
        name_blanks(rule, |rule| &mut rule.make);
        let marked = matched_variables(rule).chain(&nodes.bare_created).cloned().collect_vec();
        let is_new = |name: &&Name| !marked.contains(name) && !is_listed(name, &rule.conditions);
        let terms = rule.make.iter().flat_map(|atom| &atom.terms).filter_map(Expr::as_var);
        let created = terms.filter(is_new).unique_by(|it| &it.text);
        let made = created.flat_map(|node| self.all_on(node)).collect_vec();
        rule.make.extend(made);
    }

    fn all_on(&self, node: &Name) -> impl Iterator<Item = Atom> {
        self.labels.iter().map(|label| marker(label, node))
    }
}

fn marker(label: &str, node: &Name) -> Atom {
    let label = Name { text: label.to_owned(), span: node.span.clone() };
    Atom { label, terms: vec![Expr::Var(node.clone())] }
}
