//! Rules with some positions erased, so that endless values leave finitely many facts.

use std::ops::Index;
use std::sync::Arc;

use itertools::Itertools;

use super::{Analysis, Ranges};
use crate::grammar::{Atom, Condition, Expr, Operator, Rule, RuleId, Table, TermKind, Values};
use crate::graph::{ByLabel, Label, Term};
use crate::rewrite::Matcher;

/// The positions of labels that hold [`Term::ANY`] whatever the real edge holds.
#[derive(Clone, Default)]
pub struct Erased(ByLabel<Vec<usize>>);

impl Erased {
    /// Whether that is new.
    pub fn insert(&mut self, (label, position): (Label, usize)) -> bool {
        let is_new = !self[(label, position)];
        self.0[label].extend(is_new.then_some(position));
        is_new
    }

    pub fn positions(&self, label: Label) -> &[usize] {
        &self.0[label]
    }

    /// The rules without their NACs and without what they say about erased positions, of which
    /// this finds more.
    fn apply_to_rules(
        &mut self,
        analysis: &Analysis,
        is_forgotten: impl Fn(&Values) -> bool,
    ) -> Vec<Rule> {
        let rules = &analysis.book.grammar.rules;
        let known = |id: RuleId, erased: &Erased| Known::new(analysis, id, erased, &is_forgotten);
        while (0..rules.len())
            .fold(false, |grew, id| self.spread(&rules[id], &known(id, self)) | grew)
        {}
        let abstracted = |(id, original): (RuleId, &Rule)| {
            let (known, mut rule) =
                (known(id, self), Rule { nacs: Vec::new(), ..original.clone() });
            rule.left.conditions.retain(|it| {
                it.variables().all(|&var| known.variables[var])
                    && it.sides().all(|it| known.tells(it))
            });
            rule.left.atoms.iter_mut().chain(&mut rule.make).for_each(|it| self.apply(it));
            rule
        };
        rules.iter().enumerate().map(abstracted).collect()
    }

    fn spread(&mut self, rule: &Rule, known: &Known) -> bool {
        let positions = rule.make.iter().flat_map(|atom| {
            atom.terms.iter().positions(|it| !known.tells(it)).map(|at| (atom.label, at))
        });
        positions.fold(false, |grew, position| self.insert(position) | grew)
    }

    fn apply(&self, atom: &mut Atom) {
        self.0[atom.label].iter().for_each(|&at| atom.terms[at] = Expr::Value(Term::ANY));
    }
}

impl Index<(Label, usize)> for Erased {
    type Output = bool;

    fn index(&self, (label, position): (Label, usize)) -> &bool {
        if self.0[label].contains(&position) { &true } else { &false }
    }
}

/// What becomes of a choice among too many values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WideChoices {
    /// Some stand for all, so facts are missed.
    Sample,
    /// The variable is unknown, so its positions are erased.
    Forget,
}

pub struct Abstraction {
    pub erased: Erased,
    /// The rules without their NACs and without what they say about erased positions.
    pub matchers: Vec<Matcher>,
    /// By rule: each edge that fits its abstraction surely gives it a match that applies.
    pub certain: Vec<bool>,
    /// Whether a sample stands for some choice.
    pub sampled: bool,
    pub wide: WideChoices,
    /// Whether sorts are refined by [`Lineages`](super::lineages::Lineages).
    pub by_lineage: bool,
}

impl Abstraction {
    /// Also erases each position that is filled from an erased one.
    pub fn new(analysis: &Analysis, mut erased: Erased, width: usize, wide: WideChoices) -> Self {
        let is_wide = |values: &Values| values.iter().nth(width).is_some();
        let mut rules = erased
            .apply_to_rules(analysis, |values| wide == WideChoices::Forget && is_wide(values));
        let (certain, mut sampled) = (are_certain(analysis, &rules), false);
        for Rule { left, chosen, .. } in &mut rules {
            for condition in &mut left.conditions {
                if let Condition::In(var, values) = condition
                    && chosen.contains(var)
                    && is_wide(values)
                    && wide == WideChoices::Sample
                {
                    *values = Values::List(analysis.constants.sample(values, width));
                    sampled = true;
                }
            }
            // A narrow choice goes first, so that no wide one is ever walked through.
            left.conditions.sort_by_key(|it| match it {
                Condition::In(_, values) => usize::from(is_wide(values)),
                Condition::Row(..) => 0,
                Condition::Compare(..) => 2,
            });
        }
        let matchers = rules.into_iter().map(Matcher::new).collect();
        Abstraction { erased, matchers, certain, sampled, wide, by_lineage: false }
    }

    /// Takes all integers and booleans for one, and erases only computed strings and reals. That leaves room
    /// for finer sorts.
    pub fn by_lineage(analysis: &Analysis) -> Abstraction {
        let mut erased = Erased::default();
        for atom in analysis.book.grammar.rules.iter().flat_map(|rule| &rule.make) {
            let is_open = |it: Operator| matches!(it.result(), TermKind::Str | TermKind::Real);
            let joined = atom.terms.iter().positions(|it| it.operator().is_some_and(is_open));
            joined.for_each(|position| _ = erased.insert((atom.label, position)));
        }
        let blind = erased.apply_to_rules(analysis, |_| false).into_iter().map(blind).collect_vec();
        Abstraction {
            erased,
            certain: are_certain(analysis, &blind),
            matchers: blind.into_iter().map(Matcher::new).collect(),
            sampled: false,
            wide: WideChoices::Forget,
            by_lineage: true,
        }
    }

    /// Whether a [`LooseJoin`](super::loose::LooseJoin) may stand in for the rule's join.
    pub fn may_loosen(&self, rule: &Rule) -> bool {
        self.wide == WideChoices::Forget && rule.left.atoms.len() > 2 && rule.chosen.is_empty()
    }
}

pub fn blinded(term: Term) -> Term {
    if term.as_int().is_some() || term.as_bool().is_some() { Term::ANY } else { term }
}

fn blind(mut rule: Rule) -> Rule {
    for term in rule.left.atoms.iter_mut().chain(&mut rule.make).flat_map(|it| &mut it.terms) {
        match *term {
            Expr::Var(_) => {}
            Expr::Value(value) => *term = Expr::Value(blinded(value)),
            Expr::Computed(..) => *term = Expr::Value(Term::ANY),
        }
    }
    let is_string =
        |side: &Expr| matches!(*side, Expr::Value(value) if blinded(value) != Term::ANY);
    rule.left.conditions.retain_mut(|condition| match condition {
        Condition::In(_, values) => {
            let seen = match values {
                Values::List(list) => list.iter().copied().map(blinded).unique().collect(),
                Values::Range(..) => vec![Term::ANY],
            };
            *values = Values::List(seen);
            true
        }
        Condition::Row(_, table) => {
            *table = Arc::new(Table::new(
                table.rows.iter().map(|row| row.iter().copied().map(blinded).collect()).collect(),
            ));
            true
        }
        Condition::Compare(_, left, right) => {
            is_string(left) && !right.is_computed() || is_string(right) && !left.is_computed()
        }
    });
    rule
}

/// What the facts tell about the terms of one rule.
struct Known<'a> {
    variables: Vec<bool>,
    rule: &'a Rule,
    ranges: &'a Ranges,
}

impl<'a> Known<'a> {
    fn new(
        analysis: &'a Analysis,
        id: RuleId,
        erased: &Erased,
        is_forgotten: impl Fn(&Values) -> bool,
    ) -> Known<'a> {
        let rule = &analysis.book[id].rule;
        let mut known = vec![false; rule.variables.len()];
        for atom in &rule.left.atoms {
            let kept = atom.terms.iter().enumerate().filter(|&(at, _)| !erased[(atom.label, at)]);
            kept.filter_map(|(_, term)| term.as_var()).for_each(|&var| known[var] = true);
        }
        for condition in &rule.left.conditions {
            let is_table = matches!(condition, Condition::Row(..));
            condition
                .memberships()
                .for_each(|(&var, values)| known[var] |= is_table || !is_forgotten(values));
        }
        for (nth, node) in rule.fresh.clone().enumerate() {
            known[node] = analysis.sorts.inputs(id, nth).iter().all(|&var| known[var]);
        }
        Known { variables: known, rule, ranges: &analysis.ranges }
    }

    /// Whether they give the term its value. Sorts do not tell whether two nodes are one.
    fn tells(&self, term: &Expr) -> bool {
        let may_be_node = |side: &Expr| {
            side.as_var().is_some_and(|&var| self.ranges.of_variable(self.rule, var).has_nodes())
        };
        term.parts().all(|part| match part {
            Expr::Var(var) => self.variables[*var],
            Expr::Computed(Operator::Compare(_), sides) => !sides.iter().all(may_be_node),
            Expr::Computed(..) | Expr::Value(_) => true,
        })
    }
}

fn are_certain(analysis: &Analysis, abstracted: &[Rule]) -> Vec<bool> {
    analysis
        .book
        .grammar
        .rules
        .iter()
        .zip(abstracted)
        .map(|(own, seen)| is_certain(own, seen))
        .collect()
}

/// Equal sorts are not equal nodes, so no variable may be compared with another.
fn is_certain(original: &Rule, abstracted: &Rule) -> bool {
    let ([atom], [seen]) = (&original.left.atoms[..], &abstracted.left.atoms[..]) else {
        return false;
    };
    let is_tested = |var| original.left.conditions.iter().any(|it| it.variables().contains(var));
    let is_idle = |term| Expr::as_var(term).is_some_and(|var| !is_tested(var));
    original.is_binding()
        && original.nacs.is_empty()
        && original.computed().next().is_none()
        && atom.variables().all_unique()
        && atom.terms.iter().zip(&seen.terms).all(|(own, seen)| own == seen || is_idle(own))
        && original.left.conditions == abstracted.left.conditions
        && original.left.conditions.iter().all(|condition| condition.variables().count() <= 1)
}
