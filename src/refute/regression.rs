//! The patterns from which one step can complete a given one.

use itertools::Itertools;

use super::pattern::{Pattern, Piece};
use super::unifier::{Instance, Unifier};
use crate::analysis::{Analysis, Frozen};
use crate::budget::{Budget, Within};
use crate::grammar::RuleId;
use crate::graph::EdgeId;
use crate::rewrite::{Flow, Frame};

pub fn predecessors(
    analysis: &Analysis,
    pattern: &Pattern,
    id: RuleId,
    budget: &mut Budget,
) -> Within<Vec<Pattern>> {
    let mut unifier = Unifier::new(pattern.unknown_count());
    let instance = unifier.add(&analysis.book[id].rule);
    let rule = instance.rule;
    let [left, made] = [&rule.left.atoms, &rule.make].map(|atoms| unifier.pieces(instance, atoms));
    let after = made.iter().chain(&left[rule.taken..]).cloned().collect_vec();
    let may_be =
        |piece: &Piece, target| target >= made.len() || piece.maker.is_none_or(|it| it == id);
    let mut found = Vec::new();
    for (unifier, overlap) in unifier.overlaps([pattern.pieces(), &after], &may_be, budget)? {
        if !overlap.iter().flatten().any(|&target| target < made.len()) {
            continue;
        }
        let mut before = left.clone();
        for (piece, target) in pattern.pieces().iter().zip(overlap) {
            match target.map(|it| it.checked_sub(made.len())) {
                None => before.push(piece.clone()),
                Some(Some(kept)) => before[rule.taken + kept].maker = piece.maker,
                Some(None) => {}
            }
        }
        for mut case in unifier.cases(instance) {
            budget.spend(200)?;
            if case.computes(instance, &made) && are_fresh(&case, instance, &before) {
                found.extend(enabling(analysis, (id, instance), &case, &before));
            }
        }
    }
    Ok(found)
}

fn are_fresh(unifier: &Unifier, instance: Instance, before: &[Piece]) -> bool {
    let (binding, fresh) = (unifier.binding(instance), instance.rule.fresh.clone());
    let older = || before.iter().flat_map(|it| &it.terms).map(|&it| unifier.resolve(it));
    let is_new = |node| !older().contains(node) && !binding[..fresh.start].contains(node);
    binding[fresh.clone()].iter().all_unique()
        && binding[fresh.clone()].iter().all(|node| node.is_unknown() && is_new(node))
}

/// The pattern of these edges, unless it surely keeps the rule from firing at the first of them.
pub fn enabling(
    analysis: &Analysis,
    (id, instance): (RuleId, Instance),
    unifier: &Unifier,
    pieces: &[Piece],
) -> Option<Pattern> {
    let (book, rule) = (analysis.book, instance.rule);
    let is_outranked = || {
        let frozen = frozen(analysis, unifier, pieces);
        frozen
            .sure_matches(analysis, rule.level..rule.level + 1)
            .any(|(other, _)| book[other].rule.rank < rule.rank)
    };
    let waits = is_blocked(analysis, (id, instance), unifier, pieces, 0..rule.left.atoms.len())
        || rule.rank > 0 && is_outranked();
    (!waits).then(|| Pattern::new(pieces.iter().map(|piece| unifier.resolved(piece))))
}

/// Whether a NAC surely holds among the edges, for the match that has those at these indices.
pub fn is_blocked(
    analysis: &Analysis,
    (id, instance): (RuleId, Instance),
    unifier: &Unifier,
    pieces: &[Piece],
    matched: impl Iterator<Item = usize>,
) -> bool {
    let matcher = &analysis.book[id];
    if matcher.rule.nacs.is_empty() {
        return false;
    }
    let (frozen, mut frame) =
        (frozen(analysis, unifier, pieces), Frame { fuel: Frozen::FUEL, ..matcher.frame() });
    frame.binding.copy_from_slice(&unifier.binding(instance));
    frame.edges.extend(matched.map(|index| index as EdgeId));
    // A join also breaks when its fuel ends, which shows no occurrence.
    let mut occurs = false;
    for nac in 0..matcher.rule.nacs.len() {
        let _ = matcher.occurrences(&frozen, &mut frame, nac, |_| {
            occurs = true;
            Flow::Break(())
        });
    }
    occurs
}

fn frozen(analysis: &Analysis, unifier: &Unifier, pieces: &[Piece]) -> Frozen {
    let pieces = pieces.iter().map(|piece| unifier.resolved(piece)).collect_vec();
    Frozen::new(analysis.book, pieces.iter().map(|it| (it.label, &it.terms[..])))
}
