//! The random choices of where to vary a derivation, and how.

use itertools::Itertools;

use super::derivation::Derivation;
use super::library::Specimen;
use super::mutation::{Change, Mutation};
use super::workshop::Workshop;

impl Workshop<'_> {
    /// One that adds at most about `room` steps of its own.
    pub fn any_change<'d>(
        &mut self,
        parent: &Specimen,
        donor: &'d Specimen,
        room: usize,
    ) -> Change<'d> {
        match self.random.u8(..16) {
            0 => return self.trimming(&parent.derivation),
            1 if room > 0 => return self.transplant(&parent.derivation, None, donor),
            _ => {}
        }
        let part = self.random.u32(..) as usize;
        let site = self.site_in(parent, part);
        let spare = self.spare_steps().min(room);
        Change { site, mutation: self.mutation(&parent.derivation, site, (donor, part)), spare }
    }

    /// Few as a rule. But some goals want only a large input, and cutting one down is quicker
    /// than building one up.
    fn spare_steps(&mut self) -> usize {
        match self.random.u8(..) {
            0 => 32 << self.random.u8(..4),
            chance => [0, 1, 2, 3, 4, 6, 8, 16][usize::from(chance % 8)],
        }
    }

    /// Anywhere, since what a specimen is not kept for only slows its runs.
    pub fn trimming(&mut self, parent: &Derivation) -> Change<'static> {
        let Some(site) = self.random.choice(0..parent.size()) else {
            return Change { spare: 2, ..Change::NONE };
        };
        let hoist = self
            .random
            .choice(parent.below(site, parent.label(site)))
            .filter(|_| self.random.bool());
        Change::at(site, hoist.map_or(Mutation::Cut, Mutation::Hoist))
    }

    /// One that brings in what the donor is kept for: in the place of the step `victim`, or else
    /// beside what is there.
    pub fn transplant<'d>(
        &mut self,
        host: &Derivation,
        victim: Option<usize>,
        donor: &'d Specimen,
    ) -> Change<'d> {
        let Specimen { derivation: donor, focus } = donor;
        let joined = Change::at(0, Mutation::Join(donor));
        let Some(&near) = self.random.choice(focus) else { return joined };
        let path = donor.upward(near as usize).collect_vec();
        let Some(&root) = self.random.choice(&path) else { return joined };
        let Some(label) = donor.label(root) else { return joined };
        let is_alike = |&step: &usize| host.label(step) == Some(label);
        let site = match victim {
            Some(victim) => host.upward(victim).find(is_alike),
            None => self.random.choice((0..host.size()).filter(is_alike).collect_vec()),
        };
        let mut holes = donor.below(root, Some(label));
        holes.retain(|hole| !path.contains(hole) && donor.children(*hole).next().is_none());
        let hole = self.random.choice(holes).filter(|_| self.random.u8(..8) > 0);
        match (site, hole) {
            (Some(site), Some(_)) => {
                let heir = victim.and_then(|_| host.below(site, Some(label)).first().copied());
                Change::at(site, Mutation::Graft { donor, root, hole, heir })
            }
            (Some(site), None) if victim.is_some() || self.random.u8(..4) == 0 => {
                Change::at(site, Mutation::Graft { donor, root, hole, heir: None })
            }
            _ => {
                let anywhere = self.random.usize(..host.size().max(1));
                let site = site.filter(|_| self.random.bool()).unwrap_or(anywhere);
                Change::at(site, Mutation::Adjoin { donor, root })
            }
        }
    }

    /// Mostly a step near one of those that the specimen is kept for, which `part` picks.
    fn site_in(&mut self, Specimen { derivation, focus }: &Specimen, part: usize) -> usize {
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

    fn mutation<'d>(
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
            13 if self.basics.has_free_rules => Mutation::Insert,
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
                Mutation::Graft { donor, root, hole, heir: None }
            }
        }
    }
}
