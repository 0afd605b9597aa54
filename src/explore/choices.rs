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
            chance => [0, 1, 2, 3, 4, 6, 8, 16][usize::from(chance % 8)],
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
                3.. => return elites.draw(random).cloned(),
                0..2 => random.choice(targets.suppliers.iter()).copied()?,
                2 => random.usize(..rules),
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

    /// Mostly a step near one of those that the specimen is kept for, which `part` picks.
    pub(super) fn site_in(
        &mut self,
        Specimen { derivation, focus }: &Specimen,
        part: usize,
    ) -> usize {
        let Some(&near) = focus.get(part % focus.len().max(1)).filter(|_| self.random.u8(..8) > 0)
        else {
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
        (donor, part): (&'d Specimen, usize),
    ) -> Mutation<'d> {
        let Some(label) = (site < parent.size()).then(|| parent.label(site)).flatten() else {
            return match self.random.u8(..6) {
                0 => Mutation::Rematch,
                1 => Mutation::Cut,
                2 | 3 if site < parent.size() => Mutation::Twin { nests: self.random.bool() },
                _ => Mutation::Insert,
            };
        };
        let step = &parent.steps[site];
        match self.random.u8(..26) {
            0..3 if step.choices.len() + step.edges.len() > 1 => Mutation::Rematch,
            0..6 => Mutation::Replace,
            6 => Mutation::Cut,
            7..12 => Mutation::Wrap,
            12 => self
                .random
                .choice(parent.below(site, Some(label)))
                .map_or(Mutation::Cut, Mutation::Hoist),
            13 if self.analysis.has_free_rules => Mutation::Insert,
            _ if donor.derivation.size() == 0 => Mutation::Cut,
            _ => {
                // The donor may have just that part of the match right.
                let part = if self.random.bool() { part } else { self.random.u32(..) as usize };
                let (near, donor) = (self.site_in(donor, part), &*donor.derivation);
                let Some(root) = donor.upward(near).find(|&it| donor.label(it) == Some(label))
                else {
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
