//! Conditions of two matches that contradict each other, such as `n < 16` and `n >= 16`.

use itertools::Itertools;

use super::unifier::{Instance, Unifier};
use crate::grammar::{Comparison, Condition, Expr};
use crate::graph::Term;

/// It looks only at two comparisons at a time, of plain terms.
pub fn contradict(unifier: &Unifier, instances: [Instance; 2]) -> bool {
    let comparisons = instances.into_iter().flat_map(|instance| {
        let binding = unifier.binding(instance);
        instance.rule.left.conditions.iter().filter_map(move |condition| {
            let Condition::Compare(comparison, left, right) = condition else { return None };
            let plain = |side: &Expr| side.evaluate(&binding).filter(|_| !side.is_computed());
            Some((*comparison, [plain(left)?, plain(right)?]))
        })
    });
    comparisons.collect_vec().iter().array_combinations().any(|[a, b]| !can_both_hold(a, b))
}

type Compared = (Comparison, [Term; 2]);

fn can_both_hold(a: &Compared, b: &Compared) -> bool {
    let terms = || a.1.into_iter().chain(b.1);
    let unknowns = terms().filter(|it| it.is_unknown()).unique().collect_vec();
    let Some(integers) =
        terms().filter(|it| !it.is_unknown()).map(Term::as_int).collect::<Option<Vec<_>>>()
    else {
        return true;
    };
    // Only the order matters, and these values stand in every order to each other and the integers.
    let near = |n: i64| (-4..=4).filter_map(move |offset| n.checked_add(offset));
    let values = integers.into_iter().chain([0]).flat_map(near).map(Term::int).collect_vec();
    let mut trials = std::iter::repeat_n(values, unknowns.len()).multi_cartesian_product();
    unknowns.len() > 2
        || trials.any(|values| {
            let value = |term: Term| {
                unknowns.iter().position(|&it| it == term).map_or(term, |at| values[at])
            };
            [a, b]
                .iter()
                .all(|(comparison, [left, right])| comparison.holds(value(*left), value(*right)))
        })
}
