//! The ways to vary a derivation at one of its steps.

use std::ops::Range;

use itertools::Itertools;

use super::builder::{Builder, Source};
use super::derivation::Derivation;
use crate::grammar::RuleId;
use crate::graph::{EdgeId, Label, Terms};
use crate::rewrite::Rulebook;

#[derive(Clone, Copy)]
pub enum Mutation<'a> {
    Keep,
    /// The step goes, with what hangs below it.
    Cut,
    /// Another match of the same rule: other values, or other edges to read.
    Rematch,
    /// Another rule, which takes over the step's children.
    Replace,
    /// A new step goes between the step and its parent.
    Wrap,
    /// This step from below it takes its place.
    Hoist(usize),
    /// A subtree of another derivation takes its place. If the subtree has a hole at one of its
    /// steps, the old step goes there.
    Graft {
        donor: &'a Derivation,
        root: usize,
        hole: Option<usize>,
    },
    /// A few steps that take no nonterminal go after it, near its nodes.
    Insert,
    /// The step is repeated, beside itself or around itself.
    Twin {
        nests: bool,
    },
    /// A step of this rule goes between the step and its parent.
    WrapIn(RuleId),
}

impl Builder<'_, '_> {
    /// Copies `parent`, with a change at the step `site`, which may be the one after its last.
    pub fn vary(&mut self, parent: &Derivation, site: usize, mutation: Mutation) {
        let mut source = Source::new(parent);
        match mutation {
            Mutation::Insert => return self.insert(&mut source, site),
            Mutation::Twin { nests } => return self.twin(&mut source, site, nests),
            _ => {}
        }
        let mut changes = match mutation {
            Mutation::Graft { donor, root, .. }
                if site < parent.size() && self.random.u8(..4) > 0 =>
            {
                supports(self.analysis.book, (parent, site), (donor, root))
            }
            _ => Vec::new(),
        };
        changes.push((site, mutation));
        if !matches!(mutation, Mutation::Keep | Mutation::Cut | Mutation::Hoist(_)) {
            let slip = self.slip(parent, 0..parent.size());
            changes.extend(slip.map(|step| (step, Mutation::Rematch)));
        }
        for step in 0..parent.size() {
            let mut here = changes.iter().filter(|(site, _)| *site == step);
            if !here.any(|&(_, mutation)| self.mutate(&mut source, step, mutation) == Some(true)) {
                self.copy(&mut source, step);
            }
        }
    }

    /// The steps that only close a nonterminal go last, so that the new steps can still read it.
    fn insert(&mut self, source: &mut Source, site: usize) {
        let parent = source.derivation;
        let only_closes = |&step: &usize| parent.links[step].made.is_empty();
        let (last, first): (Vec<_>, Vec<_>) = (0..parent.size()).partition(only_closes);
        first.into_iter().for_each(|step| self.copy(source, step));
        let made = parent.links.get(site).into_iter().flat_map(|link| link.made.clone());
        let terms = made
            .filter_map(|edge| source.edges[edge as usize])
            .flat_map(|it| self.machine.store().terms(it));
        let mut near: Vec<_> = terms.copied().filter(|term| term.as_node().is_some()).collect();
        self.random.shuffle(&mut near);
        self.add_free_step(&mut near);
        while self.random.u8(..5) < 3 {
            self.add_free_step(&mut near);
        }
        last.into_iter().for_each(|step| self.copy(source, step));
    }

    /// Copies a derivation that left an edge which no rule can take, with a change that may help:
    /// another step where the edge came from, or one further up that makes what its rules read.
    pub fn repair(&mut self, failed: &Derivation, edge: EdgeId, terms: Terms) {
        let (book, label) = (self.analysis.book, failed.edge_label(self.analysis.book, edge));
        let above =
            failed.makers[edge as usize].into_iter().flat_map(|it| failed.upward(it)).collect_vec();
        // A step that only passes the edge on is not to blame for it.
        let origin = above.iter().position(|&step| failed.label(step) != label).unwrap_or(0);
        let Some(&culprit) = above.get(origin) else {
            return self.vary(failed, 0, Mutation::Insert);
        };
        let takers = label.into_iter().flat_map(|label| book.taking(label, 0..1));
        let read = takers.flat_map(|taker| book[taker.rule].rule.keep());
        let suppliers: Vec<_> = read.flat_map(|atom| book.making(atom.label, 0..1)).collect();
        let (site, mutation) = match (self.random.u8(..4), self.random.choice(suppliers)) {
            (0, _) => (culprit, Mutation::Cut),
            (1 | 2, Some(supplier)) => {
                let rule = &book[supplier.rule].rule;
                let anchor =
                    book.anchor_atom(supplier.rule).map(|atom| rule.left.atoms[atom].label);
                let sites = above.iter().copied().filter(|&step| failed.label(step) == anchor);
                match self.random.choice(sites.collect::<Vec<_>>()).filter(|_| anchor.is_some()) {
                    Some(site) => {
                        self.wanted = terms;
                        (site, Mutation::WrapIn(supplier.rule))
                    }
                    None => (culprit, Mutation::Insert),
                }
            }
            _ => (culprit, Mutation::Rematch),
        };
        self.vary(failed, site, mutation);
    }

    /// Whether the step itself is dealt with.
    fn mutate(&mut self, source: &mut Source, site: usize, mutation: Mutation) -> Option<bool> {
        let (book, parent) = (self.analysis.book, source.derivation);
        let rule = parent.steps[site].rule;
        match mutation {
            Mutation::Keep | Mutation::Insert | Mutation::Twin { .. } => return None,
            Mutation::Cut => {}
            Mutation::Rematch => {
                let frame =
                    self.random_match(rule, parent.label(site).and(self.seed_for(source, site)))?;
                self.stand_in(source, site, frame);
            }
            Mutation::Replace => {
                let (_, made) = self.expand(source.anchor(site)?, |other| other != rule)?;
                let mut holes = made.collect::<Vec<_>>();
                if self.random.u8(..4) == 0 {
                    self.random.shuffle(&mut holes);
                }
                for child in parent.children(site) {
                    let fits = |&edge: &EdgeId| {
                        Some(self.machine.store().label(edge)) == parent.label(child)
                    };
                    source.attach(child, holes.iter().position(fits).map(|at| holes.remove(at)));
                }
            }
            Mutation::Wrap | Mutation::WrapIn(_) => {
                let label = parent.label(site)?;
                let nests = |rule: RuleId| match mutation {
                    Mutation::WrapIn(wanted) => rule == wanted,
                    _ => book[rule].rule.make.iter().any(|atom| atom.label == label),
                };
                let (_, made) = self.expand(source.anchor(site)?, nests)?;
                source.attach(site, self.hole_among(made, label));
                return Some(false);
            }
            Mutation::Hoist(descendant) => source.attach(descendant, Some(source.anchor(site)?)),
            Mutation::Graft { donor, root, hole } => {
                let mut scion = Source::new(donor);
                scion.attach(root, source.anchor(site));
                let subtree = donor.subtree(root).into_iter().filter(|&step| Some(step) != hole);
                let subtree = subtree.collect_vec();
                let slip = self.slip(donor, subtree.iter().copied());
                for step in subtree {
                    if slip != Some(step)
                        || self.mutate(&mut scion, step, Mutation::Rematch).is_none()
                    {
                        self.copy(&mut scion, step);
                    }
                }
                if let Some(hole) = hole {
                    source.attach(site, scion.anchor(hole));
                    return Some(false);
                }
            }
        }
        Some(true)
    }

    /// Now and then, one of these steps that should choose its values anew. Two changes at once
    /// cross gaps that neither would alone.
    fn slip(
        &mut self,
        derivation: &Derivation,
        steps: impl Iterator<Item = usize>,
    ) -> Option<usize> {
        let choosing = steps.filter(|&step| !derivation.steps[step].choices.is_empty());
        (self.random.u8(..4) == 0).then(|| self.random.choice(choosing.collect_vec()))?
    }

    fn hole_among(&mut self, made: Range<EdgeId>, label: Label) -> Option<EdgeId> {
        let holes: Vec<_> =
            made.filter(|&edge| self.machine.store().label(edge) == label).collect();
        self.random.choice(holes)
    }
}

/// Grafts that bring along what a subtree reads from above it, such as the declarations of its
/// variables. Each wraps a step above the site, and the outermost comes first.
fn supports<'a>(
    book: &Rulebook,
    (host, site): (&Derivation, usize),
    (donor, root): (&'a Derivation, usize),
) -> Vec<(usize, Mutation<'a>)> {
    let kept = |step: usize| &donor.steps[step].edges[book[donor.steps[step].rule].rule.taken..];
    let read = donor.subtree(root).into_iter().flat_map(kept);
    let makers: Vec<_> = read.filter_map(|&edge| donor.makers[edge as usize]).collect();
    let above: Vec<_> = host.upward(site).collect();
    let support = |(hole, step): (usize, usize)| {
        let own = &donor.steps[step];
        let is_alike = |&it: &usize| {
            (host.steps[it].rule, &host.steps[it].choices) == (own.rule, &own.choices)
        };
        let nests = donor.label(step) == donor.label(hole);
        let is_read = makers.contains(&step);
        let site = above.iter().find(|&&it| host.label(it) == donor.label(step))?;
        (nests && is_read && !above.iter().any(is_alike))
            .then_some((*site, Mutation::Graft { donor, root: step, hole: Some(hole) }))
    };
    let mut grafts: Vec<_> = donor.upward(root).tuple_windows().filter_map(support).collect();
    grafts.reverse();
    grafts
}
