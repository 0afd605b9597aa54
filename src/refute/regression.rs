//! The patterns from which one step can complete a given one.

use itertools::Itertools;

use super::merges::{Unmerged, unmerged};
use super::pattern::{Pattern, Piece};
use super::unifier::{Instance, Unifier};
use crate::analysis::{Analysis, Frozen};
use crate::budget::{Budget, Within};
use crate::grammar::{self, RuleId};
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
    let (mut found, mut ways) = (Vec::new(), Vec::new());
    let whole = Unmerged { unifier, pieces: pattern.pieces().to_vec(), differs: false };
    let unmerged = unmerged(whole, (id, instance), budget)?;
    for way in &unmerged {
        let overlaps = way.unifier.overlaps([&way.pieces, &after], &may_be, budget)?;
        ways.extend(overlaps.into_iter().map(|it| (way, it)));
    }
    for (Unmerged { pieces, differs, .. }, (unifier, overlap)) in ways {
        if !differs && !overlap.iter().flatten().any(|&target| target < made.len()) {
            continue;
        }
        let mut before = left.clone();
        for (piece, target) in pieces.iter().zip(overlap) {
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
    let waits =
        is_blocked(analysis, (id, instance), unifier, pieces, 0..instance.rule.left.atoms.len())
            || instance.rule.rank > 0 && is_outranked(analysis, (id, instance), unifier, pieces);
    (!waits).then(|| Pattern::new(pieces.iter().map(|piece| unifier.resolved(piece))))
}

/// A NAC of the other rule is surely absent if it would block this one too.
fn is_outranked(
    analysis: &Analysis,
    (id, instance): (RuleId, Instance),
    unifier: &Unifier,
    pieces: &[Piece],
) -> bool {
    let (book, rule) = (analysis.book, instance.rule);
    let is_unblocked = |other: RuleId, frame: &Frame| {
        let other = &book[other].rule;
        let would_block = |nac: &grammar::Pattern| {
            let mut unifier = unifier.clone();
            let rival = unifier.add(other);
            (0..other.chosen.end)
                .for_each(|var| _ = unifier.unify(rival.unknown(var), frame.binding[var]));
            let feared = [pieces, &unifier.pieces(rival, &nac.atoms)].concat();
            nac.atoms.iter().all(|it| pieces.iter().all(|own| own.label != it.label))
                && is_blocked(analysis, (id, instance), &unifier, &feared, 0..rule.left.atoms.len())
        };
        other.rank < rule.rank && other.nacs.iter().all(would_block)
    };
    let levels = rule.level..rule.level + 1;
    frozen(analysis, instance.rule.level, unifier, pieces)
        .matches_if(analysis, levels, is_unblocked)
        .next()
        .is_some()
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
    let (frozen, mut frame) = (
        frozen(analysis, instance.rule.level, unifier, pieces),
        Frame { fuel: Frozen::FUEL, ..matcher.frame() },
    );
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

fn frozen(analysis: &Analysis, level: usize, unifier: &Unifier, pieces: &[Piece]) -> Frozen {
    let pieces = pieces.iter().map(|piece| unifier.resolved(piece)).collect_vec();
    Frozen::new(analysis.book, pieces.iter().map(|it| (it.label, &it.terms[..])))
        .with_predicates(analysis.book, level)
}
