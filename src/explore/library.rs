//! The cheapest derivation for each thing that a run has been seen to do. All goals draw on it.

use std::sync::Arc;

use fastrand::Rng;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::derivation::Derivation;
use crate::grammar::{Clause, RuleId};
use crate::graph::Term;

/// The generating steps that something in a run came from.
pub type Focus = SmallVec<u32, 8>;

#[derive(Clone)]
pub struct Specimen {
    pub derivation: Arc<Derivation>,
    pub focus: Focus,
}

/// Something that a step of a rule did.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Feature {
    Fired,
    /// Its atom was given an edge that a step of this rule made.
    FedBy {
        atom: u16,
        rule: u32,
    },
    /// A chain of links led to it from a step of this generating rule.
    ReachedFrom(u32),
    /// It gave this variable or computed term a small or a named value.
    Valued {
        slot: u16,
        value: Term,
    },
}

/// For each rule and feature, the cheapest derivation that is known to show it. All goals share it.
#[derive(Default)]
pub struct Library {
    by_rule: Vec<IndexMap<Feature, Specimen, FxBuildHasher>>,
}

impl Library {
    pub fn would_take(&self, rule: RuleId, feature: Feature, cost: usize) -> bool {
        self.get(rule, feature).is_none_or(|known| cost < known.derivation.cost)
    }

    pub fn get(&self, rule: RuleId, feature: Feature) -> Option<&Specimen> {
        self.by_rule.get(rule)?.get(&feature)
    }

    /// The cheapest whose run was seen to meet the clause, if it is of a kind that is noted.
    pub fn showing(&self, clause: &Clause) -> Option<&Specimen> {
        match *clause {
            Clause::Fires { rule, times: 1 } => self.get(rule, Feature::Fired),
            Clause::Reaches(source, target) => {
                self.get(target, Feature::ReachedFrom(source as u32))
            }
            Clause::Feeds(ref chain) => {
                let [maker, user] = chain[..] else { return None };
                let is_fed = |it: &Feature| matches!(*it, Feature::FedBy { rule, .. } if rule as RuleId == maker);
                let fed = self.by_rule.get(user)?.iter().filter(|(feature, _)| is_fed(feature));
                fed.map(|(_, specimen)| specimen).min_by_key(|it| it.derivation.cost)
            }
            _ => None,
        }
    }

    pub fn insert(&mut self, rule: RuleId, feature: Feature, specimen: Specimen) {
        if self.by_rule.len() <= rule {
            self.by_rule.resize_with(rule + 1, IndexMap::default);
        }
        self.by_rule[rule].insert(feature, specimen);
    }

    pub fn merge(&mut self, other: Library) {
        for (rule, features) in other.by_rule.into_iter().enumerate() {
            for (feature, specimen) in features {
                if self.would_take(rule, feature, specimen.derivation.cost) {
                    self.insert(rule, feature, specimen);
                }
            }
        }
    }

    /// One in which the rule fires. Features that were found late are drawn more often.
    pub fn draw(&self, rule: RuleId, random: &mut Rng) -> Option<&Specimen> {
        let features = self.by_rule.get(rule).filter(|features| !features.is_empty())?;
        let index = random.usize(..features.len()).max(random.usize(..features.len()));
        Some(&features[index])
    }
}
