//! Edges with unknown terms as a graph, in which only what holds for all terms is a match.

use std::ops::Range;

use smallvec::SmallVec;

use super::Analysis;
use crate::grammar::{Condition, Expr, RuleId};
use crate::graph::{EdgeId, Label, Store, Term};
use crate::rewrite::{Flow, Frame, Host, Rulebook};

pub struct Frozen(Store);

impl Frozen {
    pub const FUEL: u64 = 1000;

    pub fn new<'a>(book: &Rulebook, edges: impl Iterator<Item = (Label, &'a [Term])>) -> Frozen {
        let mut store = book.empty_store();
        edges.for_each(|(label, terms)| _ = store.add(label, terms));
        Frozen(store)
    }

    /// Rules of these levels that apply wherever the edges are, each with the edges of its match.
    pub fn sure_matches(
        &self,
        analysis: &Analysis,
        levels: Range<usize>,
    ) -> impl Iterator<Item = (RuleId, SmallVec<[EdgeId; 8]>)> {
        let book = analysis.book;
        let seeds = self.0.present().flat_map(move |edge| {
            let uses = book.matching(self.0.label(edge), levels.clone()).iter();
            uses.filter(|it| it.atom == 0).map(move |it| (it.rule, edge))
        });
        seeds.filter_map(move |(rule, edge)| {
            let (matcher, mut found) = (&book[rule], None);
            let mut frame = (matcher.rule.nacs.is_empty() && matcher.rule.is_binding())
                .then(|| Frame { fuel: Frozen::FUEL, ..matcher.frame() })?;
            let _ = matcher.matches(self, &mut frame, Some((0, edge)), |frame| {
                found = Some((rule, frame.edges.clone()));
                Flow::Break(())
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
