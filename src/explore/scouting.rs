//! Nests many generating rules in one. No phase has to run for that, so a try costs little.

use std::sync::Arc;

use itertools::Itertools;

use super::derivation::Derivation;
use super::library::{Feature, Library, Specimen};
use super::workshop::Workshop;
use crate::analysis::Nesting;
use crate::budget::{Budget, Within};
use crate::grammar::RuleId;
use crate::rewrite::reached_from;

pub struct Scout<'a> {
    pub shop: Workshop<'a>,
    pub library: &'a Library,
    pub nesting: &'a Nesting,
    pub source: RuleId,
    /// What the library lacks.
    pub discoveries: Library,
}

const TRIES_IN_A_ROW: usize = 16;
/// Of so many rules that are nested already, the one nearest to the target is built on.
const RIVALS: usize = 6;
const ROOM: usize = 40;

impl Scout<'_> {
    /// Goes round the targets until each has been nested in the source.
    pub fn search(&mut self, mut targets: Vec<RuleId>, budget: &mut Budget) -> Within<()> {
        let Some(first) = self.library.get(self.source, Feature::Fired) else { return Ok(()) };
        self.note(Derivation::clone(&first.derivation));
        let rules = self.shop.basics.book.grammar.levels[0].rules.clone();
        while !targets.is_empty() {
            let nested = rules.clone().filter(|&it| self.specimen(it).is_some()).collect_vec();
            for &target in &targets {
                for _ in 0..TRIES_IN_A_ROW {
                    if self.specimen(target).is_none() {
                        self.try_for(target, &nested, budget)?;
                    }
                }
            }
            targets.retain(|&it| self.specimen(it).is_none());
        }
        Ok(())
    }

    fn specimen(&self, target: RuleId) -> Option<&Specimen> {
        let feature = Feature::ReachedFrom(self.source as u32);
        self.discoveries.get(target, feature).or_else(|| self.library.get(target, feature))
    }

    fn try_for(&mut self, target: RuleId, nested: &[RuleId], budget: &mut Budget) -> Within<()> {
        budget.spend(1)?;
        let random = &mut self.shop.random;
        let Some(donor) = self.library.draw(target, random) else { return Ok(()) };
        let own = self.library.draw(self.source, random);
        let rivals = (0..random.usize(..=RIVALS)).filter_map(|_| random.choice(nested).copied());
        let near = rivals
            .chain([self.source])
            .min_by_key(|&it| self.nesting.distance(it, target).unwrap_or(usize::MAX));
        let Some(parent) =
            near.filter(|&it| it != self.source).and_then(|it| self.specimen(it)).or(own).cloned()
        else {
            return Ok(());
        };
        // Where the target only keeps what the source made, it stands beside that and not below it.
        let change = match self.shop.random.u8(..4) {
            0 => self.shop.transplant(&parent.derivation, None, donor),
            _ => self.shop.any_change(&parent, donor, ROOM),
        };
        let built =
            self.shop.build(&parent.derivation, change, parent.derivation.size() + ROOM, budget)?;
        built.into_iter().for_each(|it| self.note(it));
        Ok(())
    }

    fn note(&mut self, derivation: Derivation) {
        let reached = reached_from(self.source, derivation.size(), &derivation);
        let derivation = Arc::new(derivation);
        for step in reached.iter_ones() {
            let rule = derivation.steps[step].rule;
            if self.specimen(rule).is_none_or(|known| derivation.cost < known.derivation.cost) {
                let focus = [step as u32].into_iter().collect();
                let specimen = Specimen { derivation: Arc::clone(&derivation), focus };
                self.discoveries.insert(rule, Feature::ReachedFrom(self.source as u32), specimen);
            }
        }
    }
}
