//! A lower bound on the size of a test in which a rule fires.
//!
//! A step pays for itself and for the edges that it uses up, and shares that price among the edges
//! that it makes. No edge is used up twice, so no generating step is paid for twice.

use super::Analysis;
use super::abstraction::{Abstraction, Erased, WideChoices};
use super::facts::{Cost, Facts};
use super::saturation::{Pricing, Saturation};
use crate::budget::{Budget, Within};
use crate::grammar::{Rule, RuleId};
use crate::graph::{ByLabel, Graph, Label};

pub struct Floor {
    facts: Facts,
    debt: usize,
    /// It says nothing about tests that are larger than this.
    pub max_size: usize,
}

/// A generating step's price, which divides well.
const UNIT: Cost = 60;
const WIDTH: usize = 1024;

impl Floor {
    /// `None` if tests of that size hold too many different values.
    pub fn new(
        analysis: &Analysis,
        start: &Graph,
        max_size: usize,
        budget: &mut Budget,
    ) -> Within<Option<Floor>> {
        let debt = analysis.closing.debt_of(analysis.book, start).unwrap_or(0);
        let pricing =
            Shares::new(analysis, UNIT.saturating_mul(max_size.saturating_sub(debt) as Cost));
        let abstraction = Abstraction::new(analysis, Erased::default(), WIDTH, WideChoices::Sample);
        let saturation = Saturation::run(analysis, &abstraction, &pricing, start, WIDTH, budget)?;
        Ok(saturation.is_whole().then_some(Floor { facts: saturation.facts, debt, max_size }))
    }

    pub fn least_size(&self, rule: RuleId) -> usize {
        let price = self.facts.rule_cost(rule);
        price.map_or(self.max_size.saturating_add(1), |price| {
            self.debt + price.div_ceil(UNIT) as usize
        })
    }
}

struct Shares<'a> {
    analysis: &'a Analysis<'a>,
    ceiling: Cost,
    /// The cursor that uses edges of a label up by passing them, which it can do only once.
    passed_by: ByLabel<Option<usize>>,
}

impl<'a> Shares<'a> {
    fn new(analysis: &'a Analysis<'a>, ceiling: Cost) -> Shares<'a> {
        let mut passed_by = ByLabel::<Option<usize>>::default();
        for (id, rule) in analysis.book.grammar.rules.iter().enumerate() {
            for advance in analysis.cursors.advances(id) {
                if let Some(atom) = advance.along {
                    passed_by[rule.left.atoms[atom].label].get_or_insert(advance.cursor);
                }
            }
        }
        Shares { analysis, ceiling, passed_by }
    }

    fn uses_up(&self, id: RuleId, atom: usize) -> bool {
        let rule = &self.analysis.book[id].rule;
        match self.passed_by[rule.left.atoms[atom].label] {
            Some(cursor) => self
                .analysis
                .cursors
                .advances(id)
                .iter()
                .any(|it| (it.cursor, it.along) == (cursor, Some(atom))),
            None => atom < rule.taken,
        }
    }

    /// A share would be wasted on an edge that nothing uses up. Nonterminals have their debts.
    fn carries(&self, label: Label) -> bool {
        let book = self.analysis.book;
        !book.is_nonterminal(label)
            && (self.passed_by[label].is_some()
                || book.taking(label, 0..usize::MAX).next().is_some())
    }
}

impl Pricing for Shares<'_> {
    const BOUNDS_VALUES: bool = true;

    fn of_step(
        &self,
        (rule, _): (RuleId, &Rule),
        surplus: usize,
        inputs: impl Iterator<Item = Cost>,
    ) -> Option<Cost> {
        let used_up = inputs.enumerate().filter(|&(atom, _)| self.uses_up(rule, atom));
        let price =
            used_up.map(|(_, price)| price).fold(UNIT * surplus as Cost, Cost::saturating_add);
        (price <= self.ceiling).then_some(price)
    }

    fn of_edge(&self, rule: RuleId, label: Label, step: Cost) -> Cost {
        let sharing = self.analysis.book[rule].rule.make.iter().filter(|it| self.carries(it.label));
        if self.carries(label) { step / sharing.count() as Cost } else { 0 }
    }
}
