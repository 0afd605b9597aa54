//! Equations between unknowns and values, and the ways to lay one set of edges over another.

use smallvec::SmallVec;

use super::pattern::Piece;
use crate::budget::{Budget, Within};
use crate::grammar::{Atom, Comparison, Condition, Expr, Operator, Rule};
use crate::graph::{Term, Terms};

/// By unknown: a term that it equals, or itself.
#[derive(Clone)]
pub struct Unifier(SmallVec<Term, 32>);

/// A rule whose variables are the unknowns from `base` on.
#[derive(Clone, Copy)]
pub struct Instance<'r> {
    pub rule: &'r Rule,
    base: usize,
}

/// For each edge of one set, the edge of the other that it is, if any.
pub type Overlap = SmallVec<Option<usize>, 8>;

/// A choice among more values is left open.
const MAX_CASES: usize = 8;
const MAX_ROWS: usize = 32;

impl Unifier {
    pub fn new(unknowns: usize) -> Unifier {
        Unifier((0..unknowns as u32).map(Term::unknown).collect())
    }

    pub fn add<'r>(&mut self, rule: &'r Rule) -> Instance<'r> {
        let base = self.0.len();
        rule.variables.iter().for_each(|_| _ = self.fresh());
        Instance { rule, base }
    }

    fn fresh(&mut self) -> Term {
        self.0.push(Term::unknown(self.0.len() as u32));
        self.0[self.0.len() - 1]
    }

    pub fn resolve(&self, mut term: Term) -> Term {
        while let Some(next) =
            term.as_unknown().map(|it| self.0[it as usize]).filter(|&it| it != term)
        {
            term = next;
        }
        term
    }

    pub fn resolved(&self, piece: &Piece) -> Piece {
        Piece { terms: piece.terms.iter().map(|&it| self.resolve(it)).collect(), ..piece.clone() }
    }

    pub fn unify(&mut self, a: Term, b: Term) -> bool {
        let (a, b) = (self.resolve(a), self.resolve(b));
        match (a.as_unknown(), b.as_unknown()) {
            (Some(unknown), _) => self.0[unknown as usize] = b,
            (_, Some(unknown)) => self.0[unknown as usize] = a,
            _ => return a == b,
        }
        true
    }

    pub fn identified(&self, a: &Piece, b: &Piece) -> Option<Unifier> {
        let mut unifier = (a.label == b.label).then(|| self.clone())?;
        a.terms.iter().zip(&b.terms).all(|(&a, &b)| unifier.unify(a, b)).then_some(unifier)
    }

    /// A term that the rule computes becomes a new unknown.
    pub fn pieces(&mut self, instance: Instance, atoms: &[Atom]) -> Vec<Piece> {
        let mut term = |term: &Expr| match *term {
            Expr::Var(var) => instance.unknown(var),
            Expr::Value(value) => value,
            Expr::Computed(..) => self.fresh(),
        };
        atoms
            .iter()
            .map(|atom| Piece::new(atom.label, atom.terms.iter().map(&mut term).collect()))
            .collect()
    }

    pub fn binding(&self, instance: Instance) -> Terms {
        (0..instance.rule.variables.len()).map(|var| self.resolve(instance.unknown(var))).collect()
    }

    /// Between them they hold all that meets the rule's conditions.
    pub fn cases(self, instance: Instance) -> Vec<Unifier> {
        let mut cases = vec![self];
        for condition in &instance.rule.left.conditions {
            let is_small = cases.len() < MAX_CASES;
            let split = |mut case: Unifier| match *condition {
                Condition::In(var, ref values)
                    if is_small && values.iter().nth(MAX_CASES).is_none() =>
                {
                    let with = |value| {
                        let mut own = case.clone();
                        own.unify(instance.unknown(var), value).then_some(own)
                    };
                    values.iter().filter_map(with).collect()
                }
                Condition::Row(ref vars, ref table) if is_small => {
                    let with = |row: &Terms| {
                        let mut own = case.clone();
                        vars.iter()
                            .zip(row)
                            .all(|(&var, &it)| own.unify(instance.unknown(var), it))
                            .then_some(own)
                    };
                    let rows: Vec<_> =
                        table.rows.iter().filter_map(with).take(MAX_ROWS + 1).collect();
                    // A table is mostly a lexicon, whose rows matter only if a term picks some.
                    if rows.len() <= MAX_ROWS && rows.len() < table.rows.len() {
                        rows
                    } else {
                        vec![case]
                    }
                }
                Condition::Compare(Comparison::Equal, Expr::Var(a), Expr::Var(b)) => case
                    .unify(instance.unknown(a), instance.unknown(b))
                    .then_some(case)
                    .into_iter()
                    .collect(),
                _ => vec![case],
            };
            cases = cases.into_iter().flat_map(split).collect();
        }
        cases.retain(|case| {
            !instance
                .rule
                .left
                .conditions
                .iter()
                .any(|it| surely_fails(it, &case.binding(instance)))
        });
        cases
    }

    /// Whether each computed term of `made` can have the value that it has been given.
    pub fn computes(&mut self, instance: Instance, made: &[Piece]) -> bool {
        let binding = self.binding(instance);
        let written = instance.rule.make.iter().flat_map(|atom| &atom.terms);
        let mut terms = written.zip(made.iter().flat_map(|piece| &piece.terms));
        terms.all(|(written, &term)| {
            match written.variables().any(|&var| binding[var].is_unknown()) {
                true => {
                    !written.operator().is_some_and(Operator::is_arithmetic)
                        || self.resolve(term).is_unknown()
                        || self.resolve(term).as_int().is_some()
                }
                false => written.evaluate(&binding).is_some_and(|value| self.unify(term, value)),
            }
        })
    }

    /// Each way in which some of `ours` are different ones of `theirs`, as far as `may_be` lets them.
    pub fn overlaps(
        &self,
        [ours, theirs]: [&[Piece]; 2],
        may_be: &impl Fn(&Piece, usize) -> bool,
        budget: &mut Budget,
    ) -> Within<Vec<(Unifier, Overlap)>> {
        let mut ways = vec![(self.clone(), Overlap::new())];
        for piece in ours {
            let mut longer = Vec::new();
            for (unifier, overlap) in ways {
                budget.spend(20 + 4 * theirs.len())?;
                let extended = |target| overlap.iter().copied().chain([target]).collect();
                for target in (0..theirs.len())
                    .filter(|&it| !overlap.contains(&Some(it)) && may_be(piece, it))
                {
                    longer.extend(
                        unifier
                            .identified(piece, &theirs[target])
                            .map(|it| (it, extended(Some(target)))),
                    );
                }
                longer.push((unifier, extended(None)));
            }
            ways = longer;
        }
        Ok(ways)
    }
}

impl Instance<'_> {
    pub fn unknown(self, var: usize) -> Term {
        Term::unknown((self.base + var) as u32)
    }
}

fn surely_fails(condition: &Condition, binding: &[Term]) -> bool {
    match *condition {
        Condition::Compare(Comparison::NotEqual, Expr::Var(a), Expr::Var(b)) => {
            binding[a] == binding[b]
        }
        _ => {
            condition.variables().all(|&var| !binding[var].is_unknown())
                && !condition.holds(binding)
        }
    }
}
