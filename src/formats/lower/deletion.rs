//! The gluing condition of a rule that deletes nodes, as conditions and NACs.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{contains, is_listed, matched_variables, name_blanks};
use crate::grammar::draft::{Atom, Draft, Name, Pattern, Rule};
use crate::grammar::{Comparison, Condition, Expr};

/// One position of one label.
pub struct Column {
    label: Name,
    arity: usize,
    position: usize,
}

/// Where an edge may be attached to a node: everywhere but where the grammar makes only values.
pub fn node_columns(draft: &Draft) -> Vec<Column> {
    let in_starts = draft.starts.iter().flat_map(|start| &start.atoms).map(|it| (it, &[][..]));
    let made = draft.rules().flat_map(|rule| rule.make.iter().map(|it| (it, &rule.conditions[..])));
    let mut only_values: FxHashMap<(&str, usize), bool> = FxHashMap::default();
    for (atom, conditions) in in_starts.chain(made) {
        for (position, term) in atom.terms.iter().enumerate() {
            let is_value = term.as_var().is_none_or(|name| is_listed(name, conditions));
            *only_values.entry((&atom.label.text, position)).or_insert(true) &= is_value;
        }
    }
    let columns = draft.atoms().unique_by(|atom| &atom.label.text).flat_map(|atom| {
        let arity = atom.terms.len();
        (0..arity).map(move |position| Column { label: atom.label.clone(), arity, position })
    });
    columns.filter(|it| only_values.get(&(&it.label.text, it.position)) != Some(&true)).collect()
}

/// Adds none that the rule has already, as it does when it was lowered, written and read again.
pub fn add_conditions(rule: &mut Rule, deleted: &[Name], columns: &[Column]) {
    if deleted.is_empty() {
        return;
    }
    name_blanks(rule, |rule| &mut rule.take);
    name_blanks(rule, |rule| &mut rule.keep);
    let matched = matched_variables(rule).unique_by(|name| &name.text).cloned().collect_vec();
    for (done, node) in deleted.iter().enumerate() {
        for other in matched.iter().filter(|other| !contains(&deleted[..=done], other)) {
            forbid_identification(rule, node, other);
        }
        for column in columns {
            forbid_dangling_edge(rule, node, column);
        }
    }
}

fn forbid_identification(rule: &mut Rule, node: &Name, other: &Name) {
    let [node, other] = [node, other].map(|name| Expr::Var(name.clone()));
    let condition = Condition::Compare(Comparison::NotEqual, node, other);
    let wanted = condition.map(&mut text);
    if !rule.conditions.iter().any(|known| known.map(&mut text) == wanted) {
        rule.conditions.push(condition);
    }
}

fn forbid_dangling_edge(rule: &mut Rule, node: &Name, column: &Column) {
    let mut terms = vec![Expr::Var(Name { text: "_".to_owned(), ..node.clone() }); column.arity];
    terms[column.position] = Expr::Var(node.clone());
    let is_same = |nac: &Pattern| match &nac.atoms[..] {
        [atom] if nac.conditions.is_empty() && atom.label.text == column.label.text => {
            let spelled = |term: &Expr<Name>| term.map(&mut text);
            atom.terms.iter().map(spelled).eq(terms.iter().map(spelled))
        }
        _ => false,
    };
    if !rule.nacs.iter().any(is_same) {
        let atoms = vec![Atom { label: column.label.clone(), terms }];
        rule.nacs.push(Pattern { atoms, ..Pattern::default() });
    }
}

fn text(name: &Name) -> String {
    name.text.clone()
}
