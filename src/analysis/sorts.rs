//! Tells nodes apart by the edges that they are born with.
//!
//! The operand of a sum that is born in `Expr(l, "int")` has another *sort* than one born in
//! `Expr(c, "bool")`. Facts over sorts thus know types, and which instruction can follow which.

use indexmap::IndexSet;
use itertools::Itertools;

use super::{Constants, Ranges};
use crate::grammar::{Atom, Expr, Rule, RuleId, Var};
use crate::graph::{Label, Term};
use crate::rewrite::Rulebook;

pub struct Sorts {
    /// By rule and fresh variable.
    recipes: Vec<Vec<Recipe>>,
}

struct Recipe {
    /// Equal for nodes that are born in edges which are written alike.
    family: u32,
    /// The variables whose strings split the family.
    strings: Vec<Var>,
}

/// Start nodes beyond these share the last sort.
const START_SORTS: u32 = 16;
const MAX_STRINGS_IN_SORT: usize = 2;
/// Sorts wrap around here. That merges some, which only makes the facts coarser.
const SORT_COUNT: u64 = 1 << 25;
/// No sort has this number or a higher one.
pub const SORT_LIMIT: u32 = SORT_COUNT as u32 + START_SORTS;

impl Sorts {
    pub fn new(book: &Rulebook, ranges: &Ranges) -> Sorts {
        let mut families = IndexSet::new();
        let mut recipe = |rule: &Rule, node: Var| {
            let mut births =
                rule.make.iter().filter(|it| it.variables().contains(&node)).collect_vec();
            // What a node can become depends on its own nonterminal, not on where that hangs.
            let is_own =
                |atom: &&Atom| book.is_nonterminal(atom.label) && atom.terms[0] == Expr::Var(node);
            if births.iter().any(is_own) {
                births.retain(|atom| book.is_nonterminal(atom.label));
            }
            let variables = births.iter().flat_map(|atom| atom.variables()).unique();
            let strings = variables.filter(|&var| ranges.of_variable(rule, var).is_only_strings());
            let outline = births.iter().map(|atom| outline(atom, node)).collect_vec();
            let family = 1 + families.insert_full(outline).0 as u32;
            Recipe { family, strings: strings.take(MAX_STRINGS_IN_SORT).collect() }
        };
        let of_rule = |rule: &Rule| rule.fresh.clone().map(|node| recipe(rule, node)).collect();
        Sorts { recipes: book.grammar.rules.iter().map(of_rule).collect() }
    }

    pub fn of_start_node(node: u32) -> Term {
        Term::node(node.min(START_SORTS - 1))
    }

    /// The variables that the sort of the rule's `nth` fresh node depends on.
    pub fn inputs(&self, rule: RuleId, nth: usize) -> &[Var] {
        &self.recipes[rule][nth].strings
    }

    /// The sort of the rule's `nth` fresh node, or [`Term::ANY`] while one of its inputs is unknown.
    pub fn of_fresh_node(
        &self,
        constants: &Constants,
        (rule, nth): (RuleId, usize),
        value: impl Fn(Var) -> Term,
    ) -> Term {
        let Recipe { family, strings } = &self.recipes[rule][nth];
        let mut variant = 0;
        for &var in strings {
            let Some(index) = constants.index_of(value(var)) else { return Term::ANY };
            variant = (variant * (constants.count() as u64 + 1) + index as u64 + 1) % SORT_COUNT;
        }
        Term::node(((u64::from(*family) + (variant << 11)) % SORT_COUNT) as u32 + START_SORTS)
    }
}

/// The atom with its values, the node's positions, and nothing else.
fn outline(atom: &Atom, node: Var) -> (Label, Vec<Term>) {
    let term = |term: &Expr| match *term {
        Expr::Value(value) => value,
        Expr::Var(var) if var == node => Term::node(0),
        _ => Term::ANY,
    };
    (atom.label, atom.terms.iter().map(term).collect())
}
