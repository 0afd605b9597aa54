//! Edges with unknown terms as a graph, in which only what holds for all terms is a match.

use std::ops::Range;

use itertools::Itertools;
use smallvec::SmallVec;

use super::Analysis;
use crate::grammar::{Condition, Expr, RuleId};
use crate::graph::{EdgeId, Label, Store, Term};
use crate::rewrite::{Flow, Frame, Host, Matcher, Rulebook};

pub struct Frozen(Store);

const PASSES: usize = 3;

impl Frozen {
    pub const FUEL: u64 = 1000;

    pub fn new<'a>(book: &Rulebook, edges: impl Iterator<Item = (Label, &'a [Term])>) -> Frozen {
        let mut store = book.empty_store();
        edges.for_each(|(label, terms)| _ = store.add(label, terms));
        Frozen(store)
    }

    /// Adds what the predicates of a level surely say, as far as a few passes show it.
    pub fn with_predicates(mut self, book: &Rulebook, level: usize) -> Frozen {
        let is_plain_case = |it: &&Matcher| it.rule.is_case() && it.rule.nacs.is_empty();
        let cases =
            book.grammar.rules_at(level).map(|it| &book[it]).filter(is_plain_case).collect_vec();
        for _ in 0..PASSES {
            let mut heads = Vec::new();
            let has_labels = |case: &&&Matcher| {
                case.rule.left.atoms.iter().all(|it| self.0.with_label(it.label).len() > 0)
            };
            for case in
                cases.iter().filter(has_labels).filter(|it| it.rule.computed().next().is_none())
            {
                let (head, mut frame) =
                    (&case.rule.make[0], Frame { fuel: Frozen::FUEL, ..case.frame() });
                let _ = case.matches(&self, &mut frame, None, |frame| {
                    heads.push((head.label, head.instantiate(&frame.binding)));
                    Flow::Continue(())
                });
            }
            let count = self.0.next_id();
            for (label, terms) in heads {
                if !self.0.with_label(label).any(|it| self.0.terms(it) == &terms[..]) {
                    self.0.add(label, &terms);
                }
            }
            if self.0.next_id() == count {
                break;
            }
        }
        self
    }

    /// Rules of these levels that apply wherever the edges are, each with the edges of its match.
    pub fn sure_matches(
        &self,
        analysis: &Analysis,
        levels: Range<usize>,
    ) -> impl Iterator<Item = (RuleId, SmallVec<EdgeId, 8>)> {
        self.matches_if(analysis, levels, |rule, _| analysis.book[rule].rule.nacs.is_empty())
    }

    /// The same, where the caller tells whether a match is sure to be free of its NACs.
    pub fn matches_if(
        &self,
        analysis: &Analysis,
        levels: Range<usize>,
        is_free: impl Fn(RuleId, &Frame) -> bool,
    ) -> impl Iterator<Item = (RuleId, SmallVec<EdgeId, 8>)> {
        let book = analysis.book;
        let seeds = self.0.present().flat_map(move |edge| {
            let uses = book.matching(self.0.label(edge), levels.clone()).iter();
            uses.filter(|it| it.atom == 0).map(move |it| (it.rule, edge))
        });
        seeds.filter_map(move |(rule, edge)| {
            let (matcher, mut found) = (&book[rule], None);
            let mut frame = matcher
                .rule
                .is_binding()
                .then(|| Frame { fuel: Frozen::FUEL, ..matcher.frame() })?;
            let _ = matcher.matches(self, &mut frame, Some((0, edge)), |frame| {
                found = is_free(rule, frame).then(|| (rule, frame.edges.clone()));
                if found.is_some() { Flow::Break(()) } else { Flow::Continue(()) }
            });
            found.filter(|_| analysis.ranges.always_defines(&matcher.rule))
        })
    }
}

impl Host for Frozen {
    fn candidates(
        &self,
        label: Label,
        known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = EdgeId> {
        self.0.narrowed(label, known)
    }

    fn terms(&self, edge: EdgeId) -> impl AsRef<[Term]> {
        self.0.terms(edge)
    }

    fn holds(&self, condition: &Condition, binding: &[Term]) -> bool {
        condition.surely_holds(binding)
    }

    fn defines(&self, _: &Expr, _: &[Term]) -> bool {
        true
    }
}
