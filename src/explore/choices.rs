//! The random choices of an exploration: which derivation to vary, where, and how.

use std::sync::Arc;

use itertools::Itertools;

use super::derivation::Derivation;
use super::explorer::Exploration;
use super::library::{Focus, Specimen};
use super::mutation::Mutation;

impl Exploration<'_> {
    /// Few as a rule. But some goals want only a large input, and cutting one down is quicker
    /// than building one up.
    pub(super) fn spare_steps(&mut self) -> usize {
        match self.random.u8(..) {
            0 => 32 << self.random.u8(..4),
            chance => [0, 0, 0, 1, 2, 2, 4, 8][usize::from(chance % 8)],
        }
    }

    /// Anywhere, since what a specimen is not kept for only slows its runs.
    pub(super) fn trimming(&mut self, parent: &Derivation) -> (usize, Mutation<'static>, usize) {
        let Some(site) = self.random.choice(0..parent.size()) else {
            return (0, Mutation::Keep, 2);
        };
        let hoist = self
            .random
            .choice(parent.below(site, parent.label(site)))
            .filter(|_| self.random.bool());
        (site, hoist.map_or(Mutation::Cut, Mutation::Hoist), 0)
    }

    pub(super) fn draw(&mut self) -> Specimen {
        let Exploration { elites, library, discoveries, targets, random, analysis, .. } = self;
        let rules = analysis.book.grammar.rules.len();
        let drawn = (0..4).find_map(|_| {
            let rule = match random.u8(..10) {
                0..7 => return elites.draw(random).cloned(),
                7..9 => random.choice(targets.suppliers.iter()).copied()?,
                _ => random.usize(..rules),
            };
            let [first, second] =
                if random.bool() { [*library, discoveries] } else { [discoveries, *library] };
            first.draw(rule, random).or_else(|| second.draw(rule, random)).cloned()
        });
        drawn.unwrap_or_else(|| {
            let edges = analysis.book.grammar.starts[self.start].graph.edges.len();
            Specimen { derivation: Arc::new(Derivation::empty(edges)), focus: Focus::new() }
        })
    }

    /// Mostly a step near those that the specimen is kept for.
    pub(super) fn site_in(&mut self, Specimen { derivation, focus }: &Specimen) -> usize {
        let Some(&near) = self.random.choice(focus).filter(|_| self.random.u8(..5) > 0) else {
            return self.random.usize(..derivation.size().max(1));
        };
        let mut site = near as usize;
        while self.random.u8(..5) < 3 {
            let next = match self.random.bool() {
                true => derivation.parent(site),
                false => self.random.choice(derivation.children(site).collect_vec()),
            };
            site = next.unwrap_or(site);
        }
        site
    }

    pub(super) fn mutation<'d>(
        &mut self,
        parent: &Derivation,
        site: usize,
        donor: &'d Specimen,
    ) -> Mutation<'d> {
        let Some(label) = (site < parent.size()).then(|| parent.label(site)).flatten() else {
            return [Mutation::Insert, Mutation::Insert, Mutation::Rematch, Mutation::Cut]
                [self.random.usize(..4)];
        };
        let step = &parent.steps[site];
        match self.random.u8(..20) {
            0..3 if step.choices.len() + step.edges.len() > 1 => Mutation::Rematch,
            0..6 => Mutation::Replace,
            6..8 => Mutation::Cut,
            8..12 => Mutation::Wrap,
            12 => self
                .random
                .choice(parent.below(site, Some(label)))
                .map_or(Mutation::Cut, Mutation::Hoist),
            13 if self.analysis.has_free_rules => Mutation::Insert,
            _ if donor.derivation.size() == 0 => Mutation::Cut,
            _ => {
                let (near, donor) = (self.site_in(donor), &*donor.derivation);
                let mut upward = std::iter::successors(Some(near), |&it| donor.parent(it));
                let Some(root) = upward.find(|&it| donor.label(it) == Some(label)) else {
                    return Mutation::Replace;
                };
                let hole = self
                    .random
                    .choice(donor.below(root, Some(label)))
                    .filter(|_| self.random.bool());
                Mutation::Graft { donor, root, hole }
            }
        }
    }
}
