//! A rewrite rule and the patterns that it is made of.

use super::{Condition, Expr, Values, Var};
use crate::diagnostic::Span;
use crate::graph::{Edge, Label, Term, Terms};

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: String,
    pub span: Span,
    /// All of its text, where `span` is only its name.
    pub extent: Span,
    /// What a foreign format says about the rule for people to read.
    pub description: Option<String>,
    pub level: usize,
    /// The rule waits while one of its level with a lower rank applies.
    pub rank: usize,
    /// The `take` edges, then the `keep` edges, and the `where` conditions.
    pub left: Pattern,
    /// How many atoms of `left` are taken.
    pub taken: usize,
    pub make: Vec<Atom>,
    /// The `unless` clauses.
    pub nacs: Vec<Pattern>,
    /// The names of all variables: those that `left` matches, the chosen ones, the fresh ones, and
    /// then those of each NAC. Every `_` is a variable of its own.
    pub variables: Vec<String>,
    /// The variables whose value an `in` condition chooses.
    pub chosen: std::ops::Range<Var>,
    /// The variables that become new nodes.
    pub fresh: std::ops::Range<Var>,
}

/// Edges that are all present, each a different one, under conditions.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub atoms: Vec<Atom>,
    pub conditions: Vec<Condition>,
}

/// An edge with variables. Only the atoms of a `make` hold arithmetic.
#[derive(Clone, Debug)]
pub struct Atom {
    pub label: Label,
    pub terms: Vec<Expr>,
    pub span: Span,
}

impl Rule {
    pub fn take(&self) -> &[Atom] {
        &self.left.atoms[..self.taken]
    }

    pub fn keep(&self) -> &[Atom] {
        &self.left.atoms[self.taken..]
    }

    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        let in_nacs = self.nacs.iter().flat_map(|nac| &nac.atoms);
        self.left.atoms.iter().chain(in_nacs).chain(&self.make)
    }

    /// The `take` and `keep` edges, with the unknown of its number for each variable.
    pub(crate) fn left_with_unknowns(&self) -> Vec<Edge> {
        let unknowns: Vec<_> = (0..self.variables.len() as u32).map(Term::unknown).collect();
        let edge = |atom: &Atom| Edge { label: atom.label, terms: atom.instantiate(&unknowns) };
        self.left.atoms.iter().map(edge).collect()
    }

    /// Whether a match gives the variable its term.
    pub fn matches_variable(&self, var: Var) -> bool {
        var < self.chosen.end
    }

    /// The terms of `make` that are computed, and so may have no value.
    pub fn arithmetic(&self) -> impl Iterator<Item = &Expr> {
        self.make.iter().flat_map(|atom| &atom.terms).filter(|term| term.is_arithmetic())
    }

    /// The values among which a variable is chosen.
    pub fn values_of(&self, var: Var) -> Option<&Values> {
        self.left.conditions.iter().find_map(|condition| match condition {
            Condition::In(member, values) if *member == var => Some(values),
            _ => None,
        })
    }

    /// The rule's name as goals and messages spell it.
    pub fn spelled(&self) -> std::borrow::Cow<'_, str> {
        crate::graph::spell_name(&self.name)
    }
}

impl Pattern {
    /// How many edges and conditions it has.
    pub fn parts(&self) -> usize {
        self.atoms.len() + self.conditions.len()
    }
}

impl Atom {
    pub fn variables(&self) -> impl Iterator<Item = Var> {
        self.terms.iter().flat_map(Expr::variables).copied()
    }

    /// The terms under a binding. Arithmetic with no value gives an unknown term.
    #[inline]
    pub fn instantiate(&self, binding: &[Term]) -> Terms {
        self.terms.iter().map(|term| term.evaluate(binding).unwrap_or(Term::ANY)).collect()
    }

    /// False only if no edge fits both atoms, whatever their variables stand for.
    pub fn may_equal(&self, other: &Atom) -> bool {
        let clash = |pair| matches!(pair, (&Expr::Value(a), &Expr::Value(b)) if a != b);
        self.label == other.label && !self.terms.iter().zip(&other.terms).any(clash)
    }

    /// False only if the atom cannot fit an edge with these terms, of which some may be unknown.
    pub fn may_fit(&self, terms: &[Term]) -> bool {
        let clash = |pair: (&Expr, &Term)| match pair {
            (Expr::Value(value), term) => value != term && !term.is_unknown(),
            _ => false,
        };
        !self.terms.iter().zip(terms).any(clash)
    }
}
