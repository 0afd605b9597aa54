//! Rules with some positions erased, so that endless values leave finitely many facts.

use std::ops::Index;

use itertools::Itertools;

use super::Analysis;
use crate::grammar::{Atom, Condition, Expr, Rule, RuleId, Values};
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
        let rules = &analysis.book.grammar.rules;
        let is_wide = |values: &Values| values.iter().nth(width).is_some();
        let is_forgotten = |values: &Values| wide == WideChoices::Forget && is_wide(values);
        let known =
            |id: RuleId, erased: &Erased| known_variables(analysis, id, erased, is_forgotten);
        while (0..rules.len())
            .fold(false, |grew, id| spread(&rules[id], &known(id, &erased), &mut erased) | grew)
        {
        }
        let mut abstraction = Abstraction {
            erased,
            matchers: Vec::new(),
            certain: Vec::new(),
            sampled: false,
            wide,
            by_lineage: false,
        };
        for (id, original) in rules.iter().enumerate() {
            let known = known(id, &abstraction.erased);
            let mut rule = Rule { nacs: Vec::new(), ..original.clone() };
            rule.left.conditions.retain(|condition| condition.variables().all(|&var| known[var]));
            rule.left
                .atoms
                .iter_mut()
                .chain(&mut rule.make)
                .for_each(|it| abstraction.erased.apply(it));
            abstraction.certain.push(is_certain(original, &rule));
            for condition in &mut rule.left.conditions {
                if let Condition::In(var, values) = condition
                    && original.chosen.contains(var)
                    && is_wide(values)
                    && wide == WideChoices::Sample
                {
                    *values = Values::List(analysis.constants.sample(values, width));
                    abstraction.sampled = true;
                }
            }
            // A narrow choice goes first, so that no wide one is ever walked through.
            rule.left
                .conditions
                .sort_by_key(|it| !matches!(it, Condition::In(_, set) if !is_wide(set)));
            abstraction.matchers.push(Matcher::new(rule));
        }
        abstraction
    }

    /// Keeps every position, and takes all integers for one. That leaves room for finer sorts.
    pub fn by_lineage(analysis: &Analysis) -> Abstraction {
        let rules = &analysis.book.grammar.rules;
        let blind = rules.iter().map(without_integers).collect_vec();
        Abstraction {
            erased: Erased::default(),
            certain: rules.iter().zip(&blind).map(|(own, blind)| is_certain(own, blind)).collect(),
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
    if term.as_int().is_some() { Term::ANY } else { term }
}

fn without_integers(original: &Rule) -> Rule {
    let mut rule = Rule { nacs: Vec::new(), ..original.clone() };
    for term in rule.left.atoms.iter_mut().chain(&mut rule.make).flat_map(|it| &mut it.terms) {
        match *term {
            Expr::Var(_) => {}
            Expr::Value(value) => *term = Expr::Value(blinded(value)),
            Expr::Binary(..) => *term = Expr::Value(Term::ANY),
        }
    }
    let is_string = |side: &Expr| matches!(*side, Expr::Value(value) if value.as_int().is_none());
    rule.left.conditions.retain_mut(|condition| match condition {
        Condition::In(_, values) => {
            let seen = match values {
                Values::List(list) => list.iter().copied().map(blinded).unique().collect(),
                Values::Range(..) => vec![Term::ANY],
            };
            *values = Values::List(seen);
            true
        }
        Condition::Compare(_, left, right) => {
            is_string(left) && !right.is_arithmetic() || is_string(right) && !left.is_arithmetic()
        }
    });
    rule
}

/// Which variables of the rule the facts give a term.
fn known_variables(
    analysis: &Analysis,
    id: RuleId,
    erased: &Erased,
    is_forgotten: impl Fn(&Values) -> bool,
) -> Vec<bool> {
    let rule = &analysis.book[id].rule;
    let mut known = vec![false; rule.variables.len()];
    for atom in &rule.left.atoms {
        let kept = atom.terms.iter().enumerate().filter(|&(at, _)| !erased[(atom.label, at)]);
        kept.filter_map(|(_, term)| term.as_var()).for_each(|&var| known[var] = true);
    }
    for condition in &rule.left.conditions {
        if let Condition::In(var, values) = condition {
            known[*var] |= !is_forgotten(values);
        }
    }
    for (nth, node) in rule.fresh.clone().enumerate() {
        known[node] = analysis.sorts.inputs(id, nth).iter().all(|&var| known[var]);
    }
    known
}

fn spread(rule: &Rule, known: &[bool], erased: &mut Erased) -> bool {
    let mut grew = false;
    for atom in &rule.make {
        for (position, term) in atom.terms.iter().enumerate() {
            if term.variables().any(|&var| !known[var]) {
                grew |= erased.insert((atom.label, position));
            }
        }
    }
    grew
}

/// Equal sorts are not equal nodes, so no variable may be compared with another.
fn is_certain(original: &Rule, abstracted: &Rule) -> bool {
    let ([atom], [seen]) = (&original.left.atoms[..], &abstracted.left.atoms[..]) else {
        return false;
    };
    let is_tested = |var| original.left.conditions.iter().any(|it| it.variables().contains(var));
    let is_idle = |term| Expr::as_var(term).is_some_and(|var| !is_tested(var));
    original.nacs.is_empty()
        && original.arithmetic().next().is_none()
        && atom.variables().all_unique()
        && atom.terms.iter().zip(&seen.terms).all(|(own, seen)| own == seen || is_idle(own))
        && original.left.conditions == abstracted.left.conditions
        && original.left.conditions.iter().all(|condition| condition.variables().count() <= 1)
}
