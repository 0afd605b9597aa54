//! The patterns of which a goal needs one, and the reason that it is infeasible if none occurs.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};

use super::comparisons::contradict;
use super::pattern::{Pattern, Piece};
use super::prover::{Attempt, Proof};
use super::regression::{enabling, is_blocked};
use super::unifier::Unifier;
use crate::analysis::merges_of;
use crate::budget::Within;
use crate::grammar::{Atom, Clause, Expr, Purpose, RuleId};
use crate::language::{print_atom, print_pattern};
use crate::plan::Cause;

const CAUSES_NAMED: usize = 3;

impl Attempt<'_> {
    pub fn obstacle(&mut self, clauses: &[Clause]) -> Within<Option<String>> {
        let book = self.analysis.book;
        let name = |rule: RuleId| book[rule].rule.spelled();
        for clause in clauses {
            let (proof, claim) = match *clause {
                Clause::Fires { rule, .. } => {
                    let own = &book[rule].rule;
                    let edges = own.left.atoms.iter().map(|atom| print_atom(atom, own)).join(", ");
                    (
                        self.never_fires(rule, None)?,
                        format!("{} needs {edges}, and no steps bring those together", name(rule)),
                    )
                }
                Clause::Feeds(ref chain) => {
                    let (a, b) = (chain[0], chain[1]);
                    let claim = format!(
                        "what {} makes never stands beside the other edges that {} needs",
                        name(a),
                        name(b)
                    );
                    (self.never_fires(b, Some(a))?, claim)
                }
                Clause::Disables(a, b) => {
                    let claim = format!(
                        "wherever {} fires, no other match of {} depends on what it changes",
                        name(a),
                        name(b)
                    );
                    (self.never_disables(a, b)?, claim)
                }
                Clause::Blocked { rule, nac } if book[rule].rule.purpose == Purpose::Check => (
                    self.never_blocked(rule, nac)?,
                    "no such edge is there when the phase ends".to_owned(),
                ),
                Clause::Blocked { rule, nac } => {
                    let own = &book[rule].rule;
                    let claim = format!(
                        "{} never occurs beside a match of {}",
                        print_pattern(&own.nacs[nac], own),
                        name(rule)
                    );
                    (self.never_blocked(rule, nac)?, claim)
                }
                Clause::Reaches(..) | Clause::Never(_) => continue,
            };
            if let Some(Proof { preemptors, .. }) = proof {
                let causes = self
                    .most_telling(preemptors, clause)
                    .filter_map(|it| Cause::Pending(it).describe(book))
                    .join("; or ");
                return Ok(Some(if causes.is_empty() {
                    claim
                } else {
                    format!("{claim}: {causes}")
                }));
            }
        }
        Ok(None)
    }

    /// Those that name the most values which the clause's rules name too.
    fn most_telling(
        &self,
        preemptors: Vec<RuleId>,
        clause: &Clause,
    ) -> impl Iterator<Item = RuleId> {
        let values = |rule: RuleId| {
            self.analysis.book[rule]
                .rule
                .left
                .atoms
                .iter()
                .flat_map(|it| &it.terms)
                .filter(|it| matches!(it, Expr::Value(_)))
        };
        let named = clause.rules().into_iter().flat_map(values).collect_vec();
        let shared = |&rule: &RuleId| values(rule).filter(|it| named.contains(it)).count();
        preemptors.into_iter().sorted_by_key(|rule| Reverse(shared(rule))).take(CAUSES_NAMED)
    }

    fn never_fires(&mut self, id: RuleId, feeder: Option<RuleId>) -> Within<Option<Proof>> {
        let mut unifier = Unifier::new(0);
        let instance = unifier.add(&self.analysis.book[id].rule);
        let left = unifier.pieces(instance, &instance.rule.left.atoms);
        let fed = |at: usize| {
            let mut left = left.clone();
            left[at].maker = feeder;
            left
        };
        let may_make = |feeder: RuleId, atom: &Atom| {
            let feeder = &self.analysis.book[feeder].rule;
            feeder.make.iter().any(|made| made.may_equal(atom))
                || merges_of(feeder).next().is_some() && self.may_be_moved(atom.label, feeder.level)
        };
        let ways = match feeder {
            None => vec![left.clone()],
            Some(feeder) => instance
                .rule
                .left
                .atoms
                .iter()
                .positions(|it| may_make(feeder, it))
                .map(fed)
                .collect(),
        };
        let cases = unifier.cases(instance);
        let patterns = iproduct!(&cases, &ways)
            .filter_map(|(case, left)| enabling(self.analysis, (id, instance), case, left));
        self.exclude(patterns.collect_vec(), instance.rule.level)
    }

    fn never_blocked(&mut self, id: RuleId, nac: usize) -> Within<Option<Proof>> {
        let mut unifier = Unifier::new(0);
        let instance = unifier.add(&self.analysis.book[id].rule);
        let rule = instance.rule;
        let pieces = [&rule.left, &rule.further_part(nac)]
            .map(|it| unifier.pieces(instance, &it.atoms))
            .concat();
        let pattern = |case: Unifier| Pattern::new(pieces.iter().map(|it| case.resolved(it)));
        self.exclude(unifier.cases(instance).into_iter().map(pattern), rule.level)
    }

    /// The culprit takes an edge of the victim's match, or makes one of its NAC.
    fn never_disables(&mut self, culprit: RuleId, victim: RuleId) -> Within<Option<Proof>> {
        let mut unifier = Unifier::new(0);
        let [a, b] = [culprit, victim].map(|it| unifier.add(&self.analysis.book[it].rule));
        let [own, other] = [a, b].map(|it| unifier.pieces(it, &it.rule.left.atoms));
        let made = unifier.pieces(a, &a.rule.make);
        let feared: Vec<Piece> =
            b.rule.nacs.iter().flat_map(|it| unifier.pieces(b, &it.atoms)).collect();
        let mut patterns = Vec::new();
        for (unifier, overlap) in unifier.overlaps([&other, &own], &|_, _| true, self.budget)? {
            let is_own = culprit == victim
                && a.rule.chosen.is_empty()
                && overlap.iter().copied().eq((0..own.len()).map(Some));
            let ways = match overlap.iter().flatten().any(|&atom| atom < a.rule.taken) {
                _ if is_own => continue,
                true => vec![unifier],
                false => iproduct!(&made, &feared)
                    .filter_map(|(a, b)| unifier.identified(a, b))
                    .collect(),
            };
            let apart = other.iter().zip(&overlap).filter(|(_, target)| target.is_none());
            let pieces = own.iter().chain(apart.map(|it| it.0)).cloned().collect_vec();
            for case in ways.into_iter().flat_map(|it| it.cases(a)).flat_map(|it| it.cases(b)) {
                self.budget.spend(200)?;
                let mut further = own.len()..;
                let matched = overlap.iter().filter_map(|target| target.or_else(|| further.next()));
                if !contradict(&case, [a, b])
                    && !is_blocked(self.analysis, (victim, b), &case, &pieces, matched)
                {
                    patterns.extend(enabling(self.analysis, (culprit, a), &case, &pieces));
                }
            }
        }
        self.exclude(patterns, a.rule.level)
    }
}
