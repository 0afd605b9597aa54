//! What a pattern can have been before a step merged nodes.

use itertools::{Itertools, iproduct};

use super::pattern::Piece;
use super::unifier::{Instance, Unifier};
use crate::analysis::merges_of;
use crate::budget::{Budget, Within};
use crate::grammar::RuleId;
use crate::graph::Term;

#[derive(Clone)]
pub struct Unmerged {
    pub unifier: Unifier,
    pub pieces: Vec<Piece>,
    /// Whether the merges were needed to complete the pattern.
    pub differs: bool,
}

/// The pattern itself is among them, since its unknowns may stand for the nodes that go.
pub fn unmerged(
    after: Unmerged,
    (id, instance): (RuleId, Instance),
    budget: &mut Budget,
) -> Within<Vec<Unmerged>> {
    let merges =
        merges_of(instance.rule).map(|it| it.map(|var| instance.unknown(var))).collect_vec();
    if merges.is_empty() {
        return Ok(vec![after]);
    }
    let terms = after.pieces.iter().flat_map(|piece| piece.terms.iter().copied());
    let shared = terms.filter(|it| it.is_unknown()).duplicates().collect_vec();
    let own = after.pieces.iter().positions(|piece| piece.maker == Some(id)).collect_vec();
    let mut ways = vec![after];
    for term in shared {
        for index in 0..ways.len() {
            let parted = ways[index].parted(term, (id, &merges));
            let parted: Vec<_> = parted.map(|it| budget.spend(40).map(|()| it)).try_collect()?;
            ways.extend(parted);
        }
    }
    // One merge may rename the node that the next takes away.
    let moving = if let [[from, _]] = merges[..] { vec![from] } else { merges.concat() };
    for piece in own {
        budget.spend(40 * ways.len())?;
        ways.extend(ways.iter().flat_map(|it| it.with_moved(piece, &moving)).collect_vec());
    }
    Ok(ways)
}

impl Unmerged {
    /// Each way in which the places of a node held different ones of the merged nodes.
    fn parted(
        &self,
        term: Term,
        (id, merges): (RuleId, &[[Term; 2]]),
    ) -> impl Iterator<Item = Unmerged> {
        let pieces = self.pieces.iter().enumerate();
        let places = pieces.flat_map(|(nth, it)| {
            iproduct!([nth], it.terms.iter().positions(move |&it| it == term))
        });
        let holders = |(nth, at): (usize, usize)| {
            let has_stayed = self.pieces[nth].maker.is_some_and(|maker| maker != id);
            let nodes = match merges {
                &[[_, into]] if has_stayed => vec![into],
                _ => merges.concat(),
            };
            nodes.into_iter().unique().map(move |node| (nth, at, node))
        };
        let choices = places.map(|it| holders(it).collect_vec()).multi_cartesian_product();
        choices.filter(|choice| !choice.iter().map(|it| it.2).all_equal()).map(|choice| {
            let mut before = Unmerged { differs: true, ..self.clone() };
            choice.into_iter().for_each(|(nth, at, node)| before.pieces[nth].terms[at] = node);
            before
        })
    }

    /// The step counts as the maker of an edge that holds one of these nodes.
    fn with_moved(&self, piece: usize, moving: &[Term]) -> impl Iterator<Item = Unmerged> {
        iproduct!(&self.pieces[piece].terms, moving).filter_map(move |(&term, &node)| {
            let mut before = Unmerged { differs: true, ..self.clone() };
            before.pieces[piece].maker = None;
            (term.is_unknown() && before.unifier.unify(term, node)).then_some(before)
        })
    }
}
