//! A derivation, seen as a tree in which each step hangs from the nonterminal that it takes.

use std::ops::Range;

use crate::grammar::RuleId;
use crate::graph::{EdgeId, Graph, Label};
use crate::rewrite::{Causality, Machine, Rulebook, Step};

#[derive(Clone, Debug, Default)]
pub struct Derivation {
    pub steps: Vec<Step>,
    /// By step.
    pub links: Vec<Link>,
    /// By edge: the step that made it.
    pub makers: Vec<Option<usize>>,
    /// By node: the step that made it.
    pub node_makers: Vec<Option<usize>>,
    /// The sum of the costs of its steps.
    pub cost: usize,
    /// Which of its runs is meant: see [`Preference`](crate::rewrite::Preference).
    pub rotation: usize,
}

#[derive(Clone, Debug)]
pub struct Link {
    /// The first nonterminal that the step takes.
    pub anchor: Option<(EdgeId, Label)>,
    pub made: Range<EdgeId>,
    pub born: Range<u32>,
}

impl Derivation {
    pub fn empty(start: &Graph) -> Derivation {
        let [makers, node_makers] =
            [start.edges.len(), start.nodes.len()].map(|count| vec![None; count]);
        Derivation { makers, node_makers, ..Derivation::default() }
    }

    /// Adds the step that the machine has just fired.
    pub fn push(&mut self, machine: &Machine, step: Step) {
        let (rule, store) = (&machine.book[step.rule].rule, machine.store());
        let anchor = machine
            .book
            .anchor_atom(step.rule)
            .map(|at| (step.edges[at], rule.left.atoms[at].label));
        let made = self.makers.len() as EdgeId..store.next_id();
        let born = self.node_makers.len() as u32..store.node_count() as u32;
        self.makers.resize(made.end as usize, Some(self.steps.len()));
        self.node_makers.resize(born.end as usize, Some(self.steps.len()));
        self.links.push(Link { anchor, made, born });
        self.cost += rule.cost;
        self.steps.push(step);
    }

    /// The steps that made the edges which this one keeps, and the nodes which its predicates chose.
    pub fn suppliers(&self, book: &Rulebook, step: usize) -> impl Iterator<Item = usize> {
        let Step { rule, edges, choices } = &self.steps[step];
        let of_edges =
            edges[book[*rule].rule.taken..].iter().map(|&edge| self.makers[edge as usize]);
        let nodes = choices.iter().filter_map(|choice| choice.as_node());
        of_edges.chain(nodes.map(|node| self.node_makers[node as usize])).flatten()
    }

    pub fn size(&self) -> usize {
        self.steps.len()
    }

    /// The step that made its anchor, or else the first edge that it uses.
    pub fn parent(&self, step: usize) -> Option<usize> {
        let anchor = self.links[step].anchor.map(|(edge, _)| edge);
        self.makers[anchor.or(self.steps[step].edges.first().copied())? as usize]
    }

    /// The step, its parent, and so on.
    pub fn upward(&self, step: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(step), |&it| self.parent(it))
    }

    pub fn children(&self, step: usize) -> impl Iterator<Item = usize> {
        (step + 1..self.size()).filter(move |&it| self.parent(it) == Some(step))
    }

    /// The step and all that hang below it, in order.
    pub fn subtree(&self, root: usize) -> Vec<usize> {
        let mut steps = vec![root];
        for step in root + 1..self.size() {
            if self.parent(step).is_some_and(|parent| steps.binary_search(&parent).is_ok()) {
                steps.push(step);
            }
        }
        steps
    }

    /// The steps under this one whose anchors have the label.
    pub fn below(&self, root: usize, label: Option<Label>) -> Vec<usize> {
        let mut steps = self.subtree(root);
        steps.retain(|&step| step != root && label.is_some() && self.label(step) == label);
        steps
    }

    pub fn only_closes(&self, step: usize) -> bool {
        self.links[step].made.is_empty()
    }

    pub fn label(&self, step: usize) -> Option<Label> {
        self.links[step].anchor.map(|(_, label)| label)
    }
}

impl Causality for Derivation {
    fn step_count(&self) -> usize {
        self.size()
    }

    fn rule_of(&self, step: usize) -> RuleId {
        self.steps[step].rule
    }

    fn feeders(&self, step: usize) -> impl Iterator<Item = usize> {
        self.steps[step].edges.iter().filter_map(|&edge| self.makers[edge as usize])
    }
}
