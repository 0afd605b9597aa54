//! Recovers the derivations of an input.
//!
//! A backtracking search takes generating steps from a start graph. Each edge that will stay
//! *claims* an edge of the input, which maps its nodes to the input's. A derivation is found when
//! no edge is open and none is unclaimed.

mod form;
mod habits;
mod moves;
mod search;

use std::sync::Arc;

use crate::budget::{Budget, Exhausted, Within};
use crate::graph::{Columns, EdgeId, Graph, Store};
use crate::rewrite::{Flow, Machine, Rulebook, Trace, marked};

use form::Form;
use habits::Habits;
use search::{Limit, Search};

const SMALL_INPUT: usize = 32;
const SHORT_DERIVATION: usize = 12;
const INDEXED_POSITIONS: usize = 6;

pub struct Parser<'a> {
    book: &'a Rulebook<'a>,
    habits: Habits,
    columns: Arc<Columns>,
}

/// Which orders of the same steps are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Orders {
    One,
    All,
}

pub struct Derivation {
    pub trace: Trace,
    /// By edge of the input: the edge of the trace that it is.
    pub edges: Vec<EdgeId>,
}

impl<'a> Parser<'a> {
    pub fn new(book: &'a Rulebook<'a>) -> Parser<'a> {
        let mut columns = Columns::default();
        for label in book.grammar.labels() {
            columns[label] = (0..label.arity().min(INDEXED_POSITIONS) as u8).collect();
        }
        Parser { book, habits: Habits::of(book), columns: Arc::new(columns) }
    }

    /// Ends when `found` has seen them all, some maybe twice, or has said to stop.
    pub fn each_derivation(
        &self,
        input: &Graph,
        orders: Orders,
        budget: &mut Budget,
        mut found: impl FnMut(Derivation, &mut Budget) -> Flow,
    ) -> Within<()> {
        let input = marked(self.book.grammar, input.clone());
        if !self.may_derive(&input) {
            return Ok(());
        }
        // An edge that an action removes or moves leaves no trace of itself in the input.
        if self.book.grammar.rules_at(0).any(|rule| !self.book[rule].rule.actions.is_empty()) {
            return Err(Exhausted);
        }
        let mut store = Store::new(Arc::clone(&self.columns));
        store.fill(&input);
        let mut deepen = |limits: &mut dyn Iterator<Item = Limit>, budget: &mut Budget| {
            let mut starts = Vec::from_iter(0..self.book.grammar.starts.len());
            for limit in limits {
                for start in std::mem::take(&mut starts) {
                    budget.spend(input.edges.len() + 1)?;
                    let form = Form::new(self, start, &input, &store);
                    let mut search = Search::new(form, orders, limit);
                    while let Some(derivation) = search.next(budget)? {
                        if found(derivation, budget).is_break() {
                            return Ok(true);
                        }
                    }
                    starts.extend(search.was_cut.then_some(start));
                }
                if starts.is_empty() {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        // Where the input gives little guidance, going by size is the surer way to a short one.
        let by_size = |share: &mut _| deepen(&mut (1..=SHORT_DERIVATION).map(Limit::Steps), share);
        if input.edges.len() > SMALL_INPUT || budget.lend(budget.left() / 2, by_size)? != Some(true)
        {
            let patience = std::iter::successors(Some(2_usize), |it| it.checked_add(it / 2));
            deepen(&mut patience.map(Limit::Patience), budget)?;
        }
        Ok(())
    }

    /// False for a label that no derivation makes, a nonterminal, or a forbidden pattern.
    fn may_derive(&self, input: &Graph) -> bool {
        input.first_of_each_label().all(|edge| self.habits.can_appear(edge.label))
            && Machine::new(self.book, input).may_end_level()
    }
}
