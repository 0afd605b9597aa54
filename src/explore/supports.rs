//! What a graft brings along, since its subtree may be of no use without it.

use itertools::Itertools;

use super::derivation::Derivation;
use super::mutation::Mutation;
use crate::rewrite::Rulebook;

/// Grafts that bring along what a subtree reads from above it, such as the declarations of its
/// variables. Each wraps a step above the site, and the outermost comes first.
pub fn supports<'a>(
    book: &Rulebook,
    (host, site): (&Derivation, usize),
    (donor, root): (&'a Derivation, usize),
) -> Vec<(usize, Mutation<'a>)> {
    let makers =
        donor.subtree(root).into_iter().flat_map(|step| donor.suppliers(book, step)).collect_vec();
    let above: Vec<_> = host.upward(site).collect();
    let support = |(hole, step): (usize, usize)| {
        let is_alike = |&it: &usize| host.steps[it].is_like(&donor.steps[step]);
        let nests = donor.label(step) == donor.label(hole);
        let is_read = makers.contains(&step);
        let site = above.iter().find(|&&it| host.label(it) == donor.label(step))?;
        (nests && is_read && !above.iter().any(is_alike))
            .then_some((*site, Mutation::Graft { donor, root: step, hole: Some(hole), heir: None }))
    };
    let mut grafts: Vec<_> = donor.upward(root).tuple_windows().filter_map(support).collect();
    grafts.reverse();
    grafts
}

/// Grafts that add what the donor has in its other trees, such as a list of declarations that only
/// a phase will connect with their uses. Each goes to the end of the host's list.
pub fn bystanders<'a>(
    host: &Derivation,
    (donor, root): (&'a Derivation, usize),
) -> Vec<(usize, Mutation<'a>)> {
    let mut tops = Vec::with_capacity(donor.size());
    (0..donor.size()).for_each(|step| tops.push(donor.parent(step).map_or(step, |it| tops[it])));
    let graft = |step: usize| {
        let label = donor.label(step)?;
        let hole = donor.children(step).find(|&it| donor.label(it) == Some(label))?;
        let site = (0..host.size()).rfind(|&it| host.label(it) == Some(label))?;
        let is_new = !host.steps.iter().any(|it| it.is_like(&donor.steps[step]));
        is_new
            .then_some((site, Mutation::Graft { donor, root: step, hole: Some(hole), heir: None }))
    };

    (0..donor.size()).filter(|&step| tops[step] != tops[root]).filter_map(graft).collect()
}

/// The steps that need nothing and make what a subtree reads, such as the declaration of a type.
pub fn premises(book: &Rulebook, donor: &Derivation, subtree: &[usize]) -> Vec<usize> {
    let suppliers = subtree.iter().flat_map(|&step| donor.suppliers(book, step));
    suppliers
        .filter(|&it| donor.steps[it].edges.is_empty() && it != subtree[0])
        .sorted()
        .dedup()
        .collect()
}
