//! A derivation, seen as a tree in which each step hangs from the nonterminal that it takes.

use std::ops::Range;

use crate::graph::{EdgeId, Label};
use crate::rewrite::{Rulebook, Step};

#[derive(Clone, Debug, Default)]
pub struct Derivation {
    pub steps: Vec<Step>,
    /// By step.
    pub links: Vec<Link>,
    /// By edge: the step that made it.
    pub makers: Vec<Option<usize>>,
    /// Which of its runs is meant: see [`Preference`](crate::rewrite::Preference).
    pub rotation: usize,
}

#[derive(Clone, Debug)]
pub struct Link {
    /// The first nonterminal that the step takes.
    pub anchor: Option<(EdgeId, Label)>,
    pub made: Range<EdgeId>,
}

impl Derivation {
    /// The start graph has this many edges.
    pub fn empty(edges: usize) -> Derivation {
        Derivation { makers: vec![None; edges], ..Derivation::default() }
    }

    pub fn push(&mut self, book: &Rulebook, step: Step) {
        let rule = &book[step.rule].rule;
        let anchor =
            book.anchor_atom(step.rule).map(|at| (step.edges[at], rule.left.atoms[at].label));
        let first = self.makers.len() as EdgeId;
        self.makers.extend(rule.make.iter().map(|_| Some(self.steps.len())));
        self.links.push(Link { anchor, made: first..self.makers.len() as EdgeId });
        self.steps.push(step);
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

    /// `None` for an edge of the start graph.
    pub fn edge_label(&self, book: &Rulebook, edge: EdgeId) -> Option<Label> {
        let step = self.makers[edge as usize]?;
        Some(
            book[self.steps[step].rule].rule.make[(edge - self.links[step].made.start) as usize]
                .label,
        )
    }

    pub fn only_closes(&self, step: usize) -> bool {
        self.links[step].made.is_empty()
    }

    pub fn label(&self, step: usize) -> Option<Label> {
        self.links[step].anchor.map(|(_, label)| label)
    }
}
