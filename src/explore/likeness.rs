//! How nearly a rule matches around one edge.
//!
//! A join stops at the first thing that is wrong. This goes on past it, so that a pattern gets
//! credit for each of its edges, equalities and conditions, in whatever order they come right.

use std::cmp::Reverse;

use itertools::Itertools;
use smallvec::SmallVec;

use super::elites::Reach;
use crate::grammar::{Atom, Expr};
use crate::graph::{EdgeId, Store, Term};
use crate::rewrite::{Flow, Matcher};

#[derive(Default)]
pub struct Likeness {
    pub reach: Reach,
    /// Tells which parts are right.
    pub parts: u64,
    /// By atom: the edge in its place, right or wrong.
    pub edges: Placed,
    /// The atoms whose edges are not all right.
    pub wrong: SmallVec<usize, 8>,
    pub lack: Option<Lack>,
    pub work: usize,
}

/// The first part of a rule that is wrong, by its index.
#[derive(Clone, Copy)]
pub enum Lack {
    Edge(usize),
    Call(usize),
    Condition(usize),
    Nac(usize),
}

type Placed = SmallVec<Option<EdgeId>, 8>;
type Binding = SmallVec<Term, 24>;

/// How many ways to place the edges are scored.
const PLACINGS: usize = 24;
const FUEL_FOR_NACS: u64 = 200;
/// Against one for an equality or a condition.
const POINTS_FOR_EDGE: usize = 2;

impl Likeness {
    /// The best that is found with the edge in the place of that atom.
    pub fn around(matcher: &Matcher, store: &Store, (atom, edge): (usize, EdgeId)) -> Likeness {
        let atoms = matcher.rule.left.atoms.len();
        let mut search = Placing {
            matcher,
            store,
            edges: std::iter::repeat_n(None, atoms).collect(),
            open: (0..atoms).filter(|&other| other != atom).collect(),
            best: Likeness::default(),
            left: PLACINGS,
            work: 0,
        };
        search.place(
            atom,
            edge,
            std::iter::repeat_n(Term::ANY, matcher.rule.variables.len()).collect(),
        );
        Likeness { work: search.work, ..search.best }
    }
}

struct Placing<'a> {
    matcher: &'a Matcher,
    store: &'a Store,
    edges: Placed,
    /// The atoms that have not had their turn.
    open: SmallVec<usize, 8>,
    best: Likeness,
    left: usize,
    work: usize,
}

impl Placing<'_> {
    fn place(&mut self, atom: usize, edge: EdgeId, mut binding: Binding) {
        let wanted = &self.matcher.rule.left.atoms[atom].terms;
        for (wanted, &term) in wanted.iter().zip(self.store.terms(edge)) {
            if let Expr::Var(var) = *wanted
                && binding[var] == Term::ANY
            {
                binding[var] = term;
            }
        }
        for (var, value) in &self.matcher.equations {
            if binding[*var] == Term::ANY {
                binding[*var] = value.evaluate(&binding).unwrap_or(Term::ANY);
            }
        }
        self.edges[atom] = Some(edge);
        self.go_on(&binding);
        self.edges[atom] = None;
    }

    /// Follows the one shared term that the fewest edges hold. The others may then be wrong.
    fn go_on(&mut self, binding: &Binding) {
        let (atoms, store) = (&self.matcher.rule.left.atoms, self.store);
        if self.open.is_empty() {
            return self.score();
        }
        let links = self.open.iter().enumerate().flat_map(|(nth, &atom)| {
            let terms = atoms[atom].terms.iter().enumerate();
            let terms = terms.filter_map(|(position, it)| Some((position, binding[*it.as_var()?])));
            terms.filter(|(_, term)| *term != Term::ANY).map(move |link| (nth, Some(link)))
        });
        let holders =
            |atom: usize, link: Option<_>| store.narrowed(atoms[atom].label, link.into_iter());
        let narrowest = links.min_by_key(|&(nth, link)| holders(self.open[nth], link).len());
        let (nth, link) = narrowest.unwrap_or_default();
        let atom = self.open.remove(nth);
        self.work += self.open.len() + holders(atom, link).len();
        let mut candidates: SmallVec<_, 8> = holders(atom, link).collect();
        candidates.retain(|&edge| {
            link.is_none_or(|(position, term)| store.terms(edge)[position] == term)
                && !self.edges.contains(&Some(edge))
        });
        if candidates.iter().any(|&edge| atoms[atom].may_fit(store.terms(edge))) {
            candidates.retain(|&edge| atoms[atom].may_fit(store.terms(edge)));
        } else if candidates.is_empty() {
            self.go_on(binding);
        }
        for edge in candidates {
            if self.left > 0 {
                self.place(atom, edge, binding.clone());
            }
        }
        self.open.insert(nth, atom);
    }

    fn score(&mut self) {
        let (matcher, rule) = (self.matcher, &self.matcher.rule);
        (self.left, self.work) = (self.left - 1, self.work + 2 * rule.left.parts());
        let (mut tally, mut frame, mut wrong) =
            (Tally::default(), matcher.frame(), SmallVec::<_, 8>::new());
        for (index, (atom, edge)) in rule.left.atoms.iter().zip(&self.edges).enumerate() {
            let before = tally.wrong;
            tally.count_edge(atom, edge.map(|edge| self.store.terms(edge)), &mut frame.binding);
            wrong.extend((tally.wrong > before).then_some(index));
        }
        let mut lack = wrong.first().copied().map(Lack::Edge);
        frame.fuel = FUEL_FOR_NACS;
        for (number, call) in rule.left.calls.iter().enumerate() {
            tally.count(matcher.is_answered(self.store, call, &frame), 1, || None);
            lack = lack.or((tally.wrong > 0).then_some(Lack::Call(number)));
        }
        let binding = &frame.binding;
        for (number, condition) in rule.left.conditions.iter().enumerate() {
            if condition.variables().all(|&var| binding[var] != Term::ANY) {
                tally.count(condition.holds(binding), 1, || condition.gap(binding));
                lack = lack.or((tally.wrong > 0).then_some(Lack::Condition(number)));
            }
        }
        frame.edges.extend(self.edges.iter().flatten().copied());
        for (number, nac) in rule.nacs.iter().enumerate() {
            let is_open = |var| rule.matches_variable(var) && frame.binding[var] == Term::ANY;
            if !nac.atoms.iter().chain(&nac.calls).flat_map(Atom::variables).any(is_open) {
                let mut blockers = 0;
                let _ = matcher.occurrences(self.store, &mut frame, number, |_| {
                    blockers += 1;
                    Flow::Continue(())
                });
                tally.count(blockers == 0, 1, || Some(blockers));
                lack = lack.or((tally.wrong > 0).then_some(Lack::Nac(number)));
            }
        }
        let reach = Reach { parts: tally.points, nearness: tally.gap.map(Reverse) };
        if reach > self.best.reach {
            let edges = self.edges.clone();
            self.best = Likeness { reach, parts: tally.parts, edges, wrong, lack, work: 0 };
        }
    }
}

#[derive(Default)]
struct Tally {
    points: usize,
    parts: u64,
    wrong: usize,
    /// How far off the integers of the wrong parts are.
    gap: Option<u64>,
}

impl Tally {
    /// Only an edge with the right strings binds variables, or has its equalities counted.
    fn count_edge(&mut self, atom: &Atom, terms: Option<&[Term]>, binding: &mut [Term]) {
        let gap = terms.and_then(|terms| gap(atom, terms));
        self.count(gap == Some(0), POINTS_FOR_EDGE, || gap);
        for (wanted, &term) in atom.terms.iter().zip(gap.and(terms).unwrap_or_default()) {
            match *wanted {
                Expr::Var(var) if binding[var] == Term::ANY => binding[var] = term,
                Expr::Var(var) => self.count(binding[var] == term, 1, || None),
                _ => {}
            }
        }
    }

    fn count(&mut self, is_right: bool, points: usize, gap: impl FnOnce() -> Option<u64>) {
        self.parts = self.parts.rotate_left(1) ^ u64::from(is_right);
        if is_right {
            self.points += points;
        } else {
            self.wrong += 1;
            self.gap = self.gap.into_iter().chain(gap()).reduce(u64::saturating_add);
        }
    }
}

/// How far an edge's integers are from the atom's, if its other values fit.
pub fn gap(atom: &Atom, terms: &[Term]) -> Option<u64> {
    let distance = |(wanted, term): (&Expr, &Term)| match wanted {
        Expr::Value(value) if value != term => Some(value.as_int()?.abs_diff(term.as_int()?)),
        _ => Some(0),
    };
    atom.terms.iter().zip(terms).map(distance).fold_options(0, u64::saturating_add)
}
