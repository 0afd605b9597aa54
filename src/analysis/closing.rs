//! What it costs, at the least, to get rid of nonterminals.
//!
//! Each nonterminal gets a *debt* that no generating step lowers by more than one. The size of a
//! test is then the debt of its start graph plus the *surplus* of each step, and no surplus is
//! negative. So any part of a derivation bounds the size of the whole from below.

use crate::grammar::{Atom, Rule, RuleId};
use crate::graph::{ByLabel, Graph, Label};
use crate::rewrite::Rulebook;

pub struct Closing {
    /// `None` for a nonterminal that can never be got rid of, and for other labels.
    debts: ByLabel<Option<usize>>,
    surpluses: Vec<Option<usize>>,
}

/// Debts are valid after any number of rounds; more rounds only make them tighter.
const MAX_ROUNDS: usize = 256;
const MAX_DEBT: usize = 1 << 20;

impl Closing {
    pub fn new(book: &Rulebook) -> Closing {
        let mut closing = Closing { debts: ByLabel::default(), surpluses: Vec::new() };
        let labels = || book.grammar.nonterminals.iter().map(|it| it.label);
        while let Some(label) =
            labels().find(|&it| !closing.can_close(it) && closing.cheapest(book, it).is_some())
        {
            closing.debts[label] = Some(0);
        }
        for _ in 0..MAX_ROUNDS {
            let mut changed = false;
            for label in labels() {
                let debt = closing.cheapest(book, label);
                changed |= std::mem::replace(&mut closing.debts[label], debt) != debt;
            }
            if !changed {
                break;
            }
        }
        closing.surpluses =
            book.grammar.rules.iter().map(|it| closing.added_by(book, it)).collect();
        closing
    }

    pub fn can_close(&self, nonterminal: Label) -> bool {
        self.debts[nonterminal].is_some()
    }

    /// 0 for a translating rule, and `None` for one that leaves what cannot be closed.
    pub fn surplus(&self, rule: RuleId) -> Option<usize> {
        self.surpluses[rule]
    }

    /// The least size of a test from this start graph, if there can be one.
    pub fn debt_of(&self, book: &Rulebook, start: &Graph) -> Option<usize> {
        self.debt(book, start.edges.iter().map(|edge| edge.label))
    }

    fn debt(&self, book: &Rulebook, labels: impl Iterator<Item = Label>) -> Option<usize> {
        labels.filter(|&it| book.is_nonterminal(it)).map(|it| self.debts[it]).sum()
    }

    fn cheapest(&self, book: &Rulebook, nonterminal: Label) -> Option<usize> {
        let share = |rule: &Rule| {
            let sharing = labels(rule.take()).filter(|&it| book.is_nonterminal(it)).count();
            Some(((rule.steps()[0] + self.debt(book, labels(&rule.make))?) / sharing).min(MAX_DEBT))
        };
        if book.grammar.rules_at(0).any(|rule| book[rule].rule.sweeps()) {
            return Some(0);
        }
        // One that makes just what it takes lowers no debt, however little it costs.
        let takers = book.taking(nonterminal, 0..1).map(|it| &book[it.rule].rule);
        takers.filter(|rule| !labels(rule.take()).eq(labels(&rule.make))).filter_map(share).min()
    }

    fn added_by(&self, book: &Rulebook, rule: &Rule) -> Option<usize> {
        if rule.level > 0 {
            return Some(0);
        }
        Some(
            rule.steps()[0] + self.debt(book, labels(&rule.make))?
                - self.debt(book, labels(rule.take()))?,
        )
    }
}

fn labels(atoms: &[Atom]) -> impl Iterator<Item = Label> {
    atoms.iter().map(|atom| atom.label)
}
