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
    /// Whether goals spell the name as it is, as they do `fold("+")`.
    pub is_name_a_phrase: bool,
    pub purpose: Purpose,
    /// What a step weighs where tests are compared: 1, unless a generating rule says more.
    pub cost: usize,
    pub level: usize,
    /// The rule waits while one of its level with a lower rank applies.
    pub rank: usize,
    /// In a `looped` phase. The last of its predicates, actions and made edges then keep the turns.
    pub layer: Option<usize>,
    /// The `take` edges, then the `keep` edges, and the `where` conditions.
    pub left: Pattern,
    /// How many atoms of `left` are taken.
    pub taken: usize,
    pub make: Vec<Atom>,
    pub actions: Vec<Action>,
    /// The `unless` clauses.
    pub nacs: Vec<Pattern>,
    /// The names of all variables: those that `left` matches, the chosen ones, the fresh ones, and
    /// then those of each NAC. Every `_` is a variable of its own.
    pub variables: Vec<String>,
    /// The variables whose term a predicate or an `in` condition chooses.
    pub chosen: std::ops::Range<Var>,
    /// The variables that become new nodes.
    pub fresh: std::ops::Range<Var>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Tested,
    /// Criteria pass it over.
    Helper,
    /// It is a failure if it fires.
    Dead,
    /// It is a failure if it has a match. An empty NAC keeps it from firing.
    Check,
    /// It never fires either, and its goal is to have a match.
    Probe,
    /// It stands for a part of an action or a predicate in a relaxed grammar. It never has to
    /// fire, and its steps count toward no bound.
    Shadow,
}

/// What a rule does to however many edges there are. One that names a node leaves a value alone.
#[derive(Clone, Debug)]
pub enum Action<V = Var, A = Atom> {
    /// The edges that begin with it go, and so do those of each node that they own.
    Drop(V),
    /// The edges that hold it go.
    Delete(V),
    /// The edges that hold the first are made anew, with the second in its place.
    Merge(V, V),
    /// The edges that fit go. In a resolved atom, `_` is the unknown term.
    Remove(A),
    /// Those that fit the first are made anew, with the label of the second.
    Relabel(A, A),
}

/// Edges that are all present, each a different one, under conditions.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub atoms: Vec<Atom>,
    /// The predicates that must hold.
    pub calls: Vec<Atom>,
    pub conditions: Vec<Condition>,
    /// For a NAC: whether it may use the edges of the match.
    pub overlaps: bool,
    /// For a NAC: whether it stands for a matching option of a foreign format, and so is no goal.
    pub is_implied: bool,
}

/// An edge with variables. Only the atoms of a `make` hold computed terms.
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

    /// The left side, then the NACs.
    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        [&self.left].into_iter().chain(&self.nacs)
    }

    pub fn calls(&self) -> impl Iterator<Item = &Atom> {
        self.patterns().flat_map(|pattern| &pattern.calls)
    }

    /// Whether its atoms name all the edges that a step looks at or changes.
    pub fn is_local(&self) -> bool {
        self.actions.is_empty() && self.calls().next().is_none()
    }

    pub fn merges(&self) -> bool {
        self.actions.iter().any(|action| matches!(action, Action::Merge(..)))
    }

    pub fn relabels(&self) -> bool {
        self.actions.iter().any(|action| matches!(action, Action::Relabel(..)))
    }

    /// Whether an action of it can leave fewer edges of a label.
    pub fn sweeps(&self) -> bool {
        self.actions.iter().any(|action| !matches!(action, Action::Merge(..)))
    }

    /// Whether its phase goes on, and later ranks wait, while it applies.
    pub fn is_binding(&self) -> bool {
        self.purpose != Purpose::Shadow
    }

    /// Whether it is the shadow of a predicate's case.
    pub fn is_case(&self) -> bool {
        self.purpose == Purpose::Shadow && self.taken == 0
    }

    /// What a step adds to the generating and to the translating steps of a test.
    pub fn steps(&self) -> [usize; 2] {
        [self.level == 0, self.level > 0].map(|it| usize::from(it && self.is_binding()))
    }

    pub fn is_from_xml(&self) -> bool {
        self.extent.source.text[self.extent.bytes.clone()].starts_with('<')
    }

    /// Whether a reader has added it, for what a foreign format does within a step.
    pub fn is_implied(&self) -> bool {
        self.purpose == Purpose::Helper && self.is_from_xml()
    }

    /// Without what keeps the turns of a `looped` phase, or a probe from firing.
    pub fn as_written(&self) -> Rule {
        let mut rule = self.clone();
        if rule.layer.take().is_some() {
            _ = (rule.left.calls.pop(), rule.actions.pop(), rule.make.pop());
        }
        rule.nacs.pop_if(|_| rule.purpose == Purpose::Probe);
        rule
    }

    /// The part of a NAC whose edges are surely not those of the match.
    pub fn further_part(&self, nac: usize) -> Pattern {
        let mut part = self.nacs[nac].clone();
        let may_be_matched = |atom: &Atom| self.left.atoms.iter().any(|it| it.may_equal(atom));
        if part.overlaps && part.atoms.iter().any(may_be_matched) {
            part.atoms.retain(|atom| !may_be_matched(atom));
            part.conditions.clear();
        }
        part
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
    pub fn computed(&self) -> impl Iterator<Item = &Expr> {
        self.make.iter().flat_map(|atom| &atom.terms).filter(|term| term.is_computed())
    }

    /// The values among which a variable is chosen.
    pub fn values_of(&self, var: Var) -> Option<&Values> {
        let mut memberships = self.left.conditions.iter().flat_map(Condition::memberships);
        memberships.find(|(member, _)| **member == var).map(|(_, values)| values)
    }

    /// The rule's name as goals and messages spell it.
    pub fn spelled(&self) -> std::borrow::Cow<'_, str> {
        if self.is_name_a_phrase {
            self.name.as_str().into()
        } else {
            crate::graph::spell_name(&self.name)
        }
    }
}

impl Pattern {
    /// How many edges, predicates and conditions it has.
    pub fn parts(&self) -> usize {
        self.atoms.len() + self.calls.len() + self.conditions.len()
    }
}

impl<V, A> Action<V, A> {
    pub fn keyword(&self) -> &'static str {
        match self {
            Action::Drop(_) => "drop",
            Action::Delete(_) => "delete",
            Action::Merge(..) => "merge",
            Action::Remove(_) => "remove",
            Action::Relabel(..) => "relabel",
        }
    }

    /// The nodes that it names.
    pub fn variables(&self) -> impl Iterator<Item = &V> {
        match self {
            Action::Drop(node) | Action::Delete(node) => [Some(node), None],
            Action::Merge(node, into) => [Some(node), Some(into)],
            Action::Remove(_) | Action::Relabel(..) => [None, None],
        }
        .into_iter()
        .flatten()
    }

    pub fn atoms(&self) -> impl Iterator<Item = &A> {
        match self {
            Action::Remove(atom) => [Some(atom), None],
            Action::Relabel(old, new) => [Some(old), Some(new)],
            _ => [None, None],
        }
        .into_iter()
        .flatten()
    }

    pub fn atoms_mut(&mut self) -> Vec<&mut A> {
        match self {
            Action::Remove(atom) => vec![atom],
            Action::Relabel(old, new) => vec![old, new],
            _ => Vec::new(),
        }
    }
}

impl Atom {
    pub fn variables(&self) -> impl Iterator<Item = Var> {
        self.terms.iter().flat_map(Expr::variables).copied()
    }

    /// The terms under a binding. A computed term with no value gives an unknown term.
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
