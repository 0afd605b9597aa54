//! The terms and edges of one match.

use smallvec::SmallVec;

use super::{Flow, Renaming};
use crate::grammar::{Atom, Expr, Rule};
use crate::graph::{EdgeId, Store, Term};

const INLINE_TERMS: usize = 16;

/// A match in the making.
#[derive(Clone, Debug)]
pub struct Frame {
    pub binding: SmallVec<Term, INLINE_TERMS>,
    /// The edge of each atom. A NAC's edges follow those of the match that it blocks.
    pub edges: SmallVec<EdgeId, 8>,
    /// How many more edges and values may be tried. A join breaks when none are left.
    pub fuel: u64,
}

impl Frame {
    #[inline]
    pub fn new(rule: &Rule) -> Frame {
        // Filling the whole buffer is much quicker than filling a part of it.
        let mut binding = SmallVec::from([Term::ANY; INLINE_TERMS]);
        binding.resize(rule.variables.len(), Term::ANY);
        Frame { binding, edges: SmallVec::new(), fuel: u64::MAX }
    }

    /// Gives the variables of an atom the terms of an edge that is known to fit it.
    #[inline]
    pub fn bind(&mut self, atom: &Atom, terms: &[Term]) {
        let binding = &mut self.binding[..];
        for (wanted, &term) in atom.terms.iter().zip(terms) {
            if let Expr::Var(var) = *wanted {
                binding[var] = term;
            }
        }
    }

    /// Gives the rule's fresh variables the next nodes, and adds the edges that it makes: its own,
    /// and then one for each that it moves.
    #[inline]
    pub fn make(&mut self, rule: &Rule, moved: &[EdgeId], store: &mut Store) {
        let binding = &mut self.binding[..];
        binding[rule.fresh.clone()].fill_with(|| store.add_node());
        if !rule.actions.is_empty() {
            for edge in Renaming::of(rule, binding).made(rule, binding, moved, store) {
                store.add(edge.label, &edge.terms);
            }
            return;
        }
        for atom in &rule.make {
            let terms = atom.terms.iter().map(|term| term.evaluate(binding).unwrap_or(Term::ANY));
            store.add_with(atom.label, terms);
        }
    }

    /// Two matches of a rule are one if they use the same edges, in any order, and bind alike.
    pub fn is_same_match(&self, other: &Frame, rule: &Rule) -> bool {
        let matched = ..rule.chosen.end;
        self.binding[matched] == other.binding[matched]
            && self.edges.iter().all(|edge| other.edges.contains(edge))
    }

    #[inline]
    pub(super) fn burn(&mut self) -> Flow {
        let Some(left) = self.fuel.checked_sub(1) else { return Flow::Break(()) };
        self.fuel = left;
        Flow::Continue(())
    }
}
