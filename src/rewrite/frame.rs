//! The terms and edges of one match.

use smallvec::SmallVec;

use super::Flow;
use crate::grammar::{Atom, Expr, Rule};
use crate::graph::{EdgeId, Term};

/// A match in the making.
#[derive(Clone, Debug)]
pub struct Frame {
    pub binding: SmallVec<[Term; 16]>,
    /// The edge of each atom. A NAC's edges follow those of the match that it blocks.
    pub edges: SmallVec<[EdgeId; 8]>,
    /// How many more edges and values may be tried. A join breaks when none are left.
    pub fuel: u64,
}

impl Frame {
    pub fn new(rule: &Rule) -> Frame {
        let binding = SmallVec::from_elem(Term::ANY, rule.variables.len());
        Frame { binding, edges: SmallVec::new(), fuel: u64::MAX }
    }

    /// Gives the variables of an atom the terms of an edge that is known to fit it.
    pub fn bind(&mut self, atom: &Atom, terms: &[Term]) {
        for (wanted, &term) in atom.terms.iter().zip(terms) {
            if let Expr::Var(var) = *wanted {
                self.binding[var] = term;
            }
        }
    }

    /// Gives the rule's fresh variables the next nodes.
    pub fn create_nodes(&mut self, rule: &Rule, node_count: &mut u32) {
        for term in &mut self.binding[rule.fresh.clone()] {
            *term = Term::node(*node_count);
            *node_count += 1;
        }
    }

    /// Two matches of a rule are one if they use the same edges, in any order, and bind alike.
    pub fn is_same_match(&self, other: &Frame, rule: &Rule) -> bool {
        let matched = ..rule.chosen.end;
        self.binding[matched] == other.binding[matched]
            && self.edges.iter().all(|edge| other.edges.contains(edge))
    }

    pub(super) fn burn(&mut self) -> Flow {
        let Some(left) = self.fuel.checked_sub(1) else { return Flow::Break(()) };
        self.fuel = left;
        Flow::Continue(())
    }
}
