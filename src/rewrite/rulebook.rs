//! A grammar made ready for matching.

use std::ops::{Index, Range};
use std::sync::Arc;

use itertools::Itertools;

use super::by_level::ByLevel;
use super::definitions::Definitions;
use super::triggers::Triggers;
use super::{Join, Matcher};
use crate::grammar::{Atom, Grammar, Rule, RuleId};
use crate::graph::{BitSet, ByLabel, Columns, Label, Store};

pub struct Rulebook<'g> {
    pub grammar: &'g Grammar,
    /// The grammar's rules, then its `forbid` patterns.
    matchers: Vec<Matcher>,
    pub(super) triggers: Triggers,
    columns: Arc<Columns>,
    lean_columns: Arc<Columns>,
    matched: ByLabel<ByLevel<Use>>,
    in_nacs: ByLabel<ByLevel<(usize, Use)>>,
    made: ByLabel<ByLevel<Use>>,
    nonterminal: ByLabel<bool>,
    /// By level.
    changing: Vec<ByLabel<bool>>,
    /// The rules whose predicates say the same throughout their level.
    pub(super) steady: BitSet,
}

/// An atom of a rule, by its index in the part of the rule that is meant.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub level: usize,
    pub rule: RuleId,
    pub atom: usize,
}

impl<'g> Rulebook<'g> {
    pub fn new(grammar: &'g Grammar) -> Rulebook<'g> {
        let rules = grammar.rules.iter().chain(&grammar.forbidden);
        let definitions = Arc::new(Definitions::new(&grammar.predicates));
        let matchers: Vec<_> =
            rules.map(|rule| Matcher::new(rule.clone()).calling(&definitions)).collect();
        let mut columns = Columns::default();
        Definitions::request_columns(&grammar.predicates, &mut columns);
        matchers.iter().for_each(|matcher| matcher.request_columns(&mut columns));
        let mut book = Rulebook {
            grammar,
            matchers,
            triggers: Triggers::new(grammar),
            columns: Arc::new(columns),
            lean_columns: Arc::default(),
            matched: ByLabel::default(),
            in_nacs: ByLabel::default(),
            made: ByLabel::default(),
            nonterminal: ByLabel::default(),
            steady: BitSet::default(),
            changing: (0..grammar.levels.len()).map(|it| changing_labels(grammar, it)).collect(),
        };
        for (id, rule) in grammar.rules.iter().enumerate().sorted_by_key(|(_, rule)| rule.level) {
            let uses = |atoms: &'g [Atom]| {
                let located = move |atom| Use { level: rule.level, rule: id, atom };
                atoms.iter().enumerate().map(move |(at, atom)| (atom.label, located(at)))
            };
            uses(&rule.left.atoms).for_each(|(label, it)| book.matched[label].push(it.level, it));
            uses(&rule.make).for_each(|(label, it)| book.made[label].push(it.level, it));
            for (number, nac) in rule.nacs.iter().enumerate() {
                uses(&nac.atoms)
                    .for_each(|(label, it)| book.in_nacs[label].push(it.level, (number, it)));
            }
        }
        grammar.nonterminals.iter().for_each(|it| book.nonterminal[it.label] = true);
        let is_steady = |rule: &Rule| {
            grammar.predicates.sights(rule).iter().all(|it| !book.may_change(it.label, rule.level))
        };
        book.steady = grammar.rules.iter().positions(is_steady).collect();
        book.lean_columns = Arc::new(book.one_column_for_each_lookup());
        book
    }

    fn one_column_for_each_lookup(&self) -> Columns {
        let joins = self.matchers.iter().flat_map(|matcher| {
            let level = matcher.rule.level;
            matcher.incremental_joins(move |it| self.taking(it, level..level + 1).next().is_some())
        });
        // A lookup that has a choice may do with the column of one that has none.
        let wanted = joins.flat_map(Join::wanted_columns).sorted_by_key(|(_, keys)| keys.len());
        let mut columns = Columns::default();
        Definitions::request_columns(&self.grammar.predicates, &mut columns);
        for (label, keys) in wanted {
            if !keys.iter().any(|key| columns[label].contains(key)) {
                columns[label].extend(keys.first());
            }
        }
        columns
    }

    /// For a graph that changes: each column slows every step, and the meter adds what is missed.
    pub(super) fn lean_store(&self) -> Store {
        Store::new(Arc::clone(&self.lean_columns))
    }

    pub fn empty_store(&self) -> Store {
        Store::new(Arc::clone(&self.columns))
    }

    /// The numbers under which the `forbid` patterns can be matched like rules.
    pub fn forbidden(&self) -> Range<RuleId> {
        self.grammar.rules.len()..self.matchers.len()
    }

    pub fn is_nonterminal(&self, label: Label) -> bool {
        self.nonterminal[label]
    }

    /// Whether a step of the level may make or remove an edge of the label.
    #[inline]
    pub fn may_change(&self, label: Label, level: usize) -> bool {
        self.changing[level][label]
    }

    /// The first of the rule's atoms that takes a nonterminal.
    pub fn anchor_atom(&self, rule: RuleId) -> Option<usize> {
        self[rule].rule.take().iter().position(|atom| self.is_nonterminal(atom.label))
    }

    /// The labels that the rule keeps, or that help its predicates to hold.
    pub fn read_labels(&self, rule: RuleId) -> impl Iterator<Item = Label> {
        let (rule, predicates) = (&self[rule].rule, &self.grammar.predicates);
        let seen = predicates.sights(rule).into_iter().filter(|it| it.helps).map(|it| it.label);
        rule.keep().iter().map(|atom| atom.label).chain(seen)
    }

    /// The generating rules that take no nonterminal.
    pub fn free_rules(&self) -> impl Iterator<Item = RuleId> {
        self.grammar.levels[0].rules.clone().filter(|&rule| self.anchor_atom(rule).is_none())
    }

    /// The `take` and `keep` atoms with this label, in the rules of some levels.
    pub fn matching(&self, label: Label, levels: Range<usize>) -> &[Use] {
        self.matched[label].within(levels)
    }

    pub fn taking(&self, label: Label, levels: Range<usize>) -> impl Iterator<Item = Use> {
        self.matching(label, levels).iter().copied().filter(|it| it.atom < self[it.rule].rule.taken)
    }

    pub fn making(&self, label: Label, levels: Range<usize>) -> &[Use] {
        self.made[label].within(levels)
    }

    /// The atoms of NACs with this label, each with the number of its NAC.
    pub fn blocking(&self, label: Label, levels: Range<usize>) -> &[(usize, Use)] {
        self.in_nacs[label].within(levels)
    }
}

fn changing_labels(grammar: &Grammar, level: usize) -> ByLabel<bool> {
    let mut changing = ByLabel::default();
    let rules = grammar.rules_at(level).map(|it| &grammar[it]).collect_vec();
    if rules.iter().any(|rule| !rule.actions.is_empty()) {
        grammar.labels().for_each(|label| changing[label] = true);
    }
    let written = rules.iter().flat_map(|rule| rule.take().iter().chain(&rule.make));
    written.for_each(|atom| changing[atom.label] = true);
    changing
}

impl Index<RuleId> for Rulebook<'_> {
    type Output = Matcher;

    fn index(&self, rule: RuleId) -> &Matcher {
        &self.matchers[rule]
    }
}
