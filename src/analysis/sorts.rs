//! Tells nodes apart by the edges that they are born with.
//!
//! The operand of a sum that is born in `Expr(l, "int")` has another *sort* than one born in
//! `Expr(c, "bool")`. Facts over sorts thus know types, and which instruction can follow which.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Constants;
use crate::grammar::{Atom, Condition, Expr, Rule, RuleId, Values, Var};
use crate::graph::{Kind, Label, Term};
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
const SORT_COUNT: u64 = 1 << 29;

impl Sorts {
    pub fn new(book: &Rulebook) -> Sorts {
        let kinds = ColumnKinds::of(book);
        let mut families = IndexSet::new();
        let mut recipe = |rule: &Rule, node: Var| {
            let mut births =
                rule.make.iter().filter(|it| it.variables().contains(&node)).collect_vec();
            if births.iter().any(|atom| book.is_nonterminal(atom.label)) {
                births.retain(|atom| book.is_nonterminal(atom.label));
            }
            let variables = births.iter().flat_map(|atom| atom.variables()).unique();
            let strings = variables.filter(|&var| kinds.of_variable(rule, var) == STRING);
            let outline = births.iter().map(|atom| outline(atom, node)).collect_vec();
            let family = START_SORTS + families.insert_full(outline).0 as u32;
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
        Term::node(((u64::from(*family) + (variant << 14)) % SORT_COUNT) as u32)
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

const STRING: u8 = 1;
const OTHER: u8 = 2;

/// For each position of each label, whether it can hold strings, and whether anything else.
#[derive(Default)]
struct ColumnKinds(FxHashMap<(Label, usize), u8>);

impl ColumnKinds {
    fn of(book: &Rulebook) -> ColumnKinds {
        let mut kinds = ColumnKinds::default();
        for edge in book.grammar.starts.iter().flat_map(|start| &start.graph.edges) {
            for (position, &term) in edge.terms.iter().enumerate() {
                kinds.add(edge.label, position, kind_of(term));
            }
        }
        while book.grammar.rules.iter().fold(false, |grew, rule| kinds.add_made(rule) | grew) {}
        kinds
    }

    fn add_made(&mut self, rule: &Rule) -> bool {
        let mut grew = false;
        for atom in &rule.make {
            for (position, term) in atom.terms.iter().enumerate() {
                let kinds = match *term {
                    Expr::Var(var) => self.of_variable(rule, var),
                    Expr::Value(value) => kind_of(value),
                    Expr::Binary(..) => OTHER,
                };
                grew |= self.add(atom.label, position, kinds);
            }
        }
        grew
    }

    fn add(&mut self, label: Label, position: usize, kinds: u8) -> bool {
        let known = self.0.entry((label, position)).or_default();
        std::mem::replace(known, *known | kinds) != *known
    }

    fn of_variable(&self, rule: &Rule, var: Var) -> u8 {
        let by_columns = rule.left.atoms.iter().flat_map(|atom| {
            let positions = atom.terms.iter().positions(|term| term.as_var() == Some(&var));
            positions.map(|position| self.0.get(&(atom.label, position)).copied().unwrap_or(0))
        });
        let by_lists = rule.left.conditions.iter().filter_map(|condition| match condition {
            Condition::In(member, Values::List(list)) if *member == var => {
                Some(list.iter().fold(0, |kinds, &value| kinds | kind_of(value)))
            }
            _ => None,
        });
        by_columns.chain(by_lists).reduce(|all, kinds| all & kinds).unwrap_or(OTHER)
    }
}

fn kind_of(term: Term) -> u8 {
    if matches!(term.kind(), Kind::Str(_)) { STRING } else { OTHER }
}
