//! Derivations that are kept because of something that their runs did.

use std::cmp::Reverse;
use std::sync::Arc;

use fastrand::Rng;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::derivation::Derivation;
use crate::grammar::RuleId;
use crate::graph::Term;

/// The generating steps that something in a run came from.
pub type Focus = SmallVec<[u32; 8]>;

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
    /// It gave this variable or computed term a small or a named value.
    Valued {
        slot: u16,
        value: Term,
    },
}

/// For each rule and feature, the smallest derivation that is known to show it. All goals share it.
#[derive(Default)]
pub struct Library {
    by_rule: Vec<IndexMap<Feature, Specimen, FxBuildHasher>>,
}

impl Library {
    pub fn would_take(&self, rule: RuleId, feature: Feature, size: usize) -> bool {
        self.get(rule, feature).is_none_or(|known| size < known.derivation.size())
    }

    pub fn get(&self, rule: RuleId, feature: Feature) -> Option<&Specimen> {
        self.by_rule.get(rule)?.get(&feature)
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
                if self.would_take(rule, feature, specimen.derivation.size()) {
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

/// How far one line of approach to a goal has come. Further is greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reach {
    pub parts: usize,
    /// How nearly the integers of the next part fit, if nothing else is wrong with it.
    pub nearness: Option<Reverse<u64>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Approach {
    /// A match of the rule, from this atom outward. Each edge and each condition counts.
    Match { rule: RuleId, seed: usize },
    /// The firings that the goal asks for.
    Firings,
}

/// One goal's best derivations.
#[derive(Default)]
pub struct Elites {
    /// The furthest first.
    by_approach: IndexMap<Approach, Vec<Elite>, FxBuildHasher>,
}

struct Elite {
    reach: Reach,
    /// The smallest, and then recent ones that are not much larger: the smallest may be a dead end.
    specimens: Vec<Specimen>,
    draws: usize,
}

const REACHES_KEPT: usize = 4;
const SPECIMENS_KEPT: usize = 6;
const SLACK: usize = 10;

impl Elites {
    pub fn offer(
        &mut self,
        approach: Approach,
        reach: Reach,
        specimen: (&Arc<Derivation>, &Focus),
        random: &mut Rng,
    ) {
        let size = specimen.0.size();
        let specimen =
            || Specimen { derivation: Arc::clone(specimen.0), focus: specimen.1.clone() };
        let elites = self.by_approach.entry(approach).or_default();
        let rank = elites.partition_point(|elite| elite.reach > reach);
        let Some(Elite { specimens, .. }) = elites.get_mut(rank).filter(|it| it.reach == reach)
        else {
            if rank < REACHES_KEPT {
                elites.insert(rank, Elite { reach, specimens: vec![specimen()], draws: 0 });
                elites.truncate(REACHES_KEPT);
            }
            return;
        };
        let least = specimens[0].derivation.size();
        if size < least {
            specimens[0] = specimen();
        } else if size <= least + random.usize(..=SLACK) {
            if specimens.len() == SPECIMENS_KEPT {
                specimens.swap_remove(random.usize(1..SPECIMENS_KEPT));
            }
            specimens.push(specimen());
        }
    }

    /// Mostly one that has come far, or has not been tried much since it came there.
    pub fn draw(&mut self, random: &mut Rng) -> Option<&Specimen> {
        const RIVALS: usize = 6;
        let count = Some(self.by_approach.len()).filter(|&count| count > 0)?;
        let neglect = |&approach: &usize| {
            let Elite { reach, draws, .. } = self.by_approach[approach][0];
            ((draws + 1) << 20)
                / (1 + reach.parts + 2 * usize::from(reach.nearness.is_some())).pow(3)
        };
        let approach = (0..RIVALS).map(|_| random.usize(..count)).min_by_key(neglect)?;
        let elites = &mut self.by_approach[approach];
        elites[0].draws += 1;
        let rank = (random.u32(..).trailing_zeros() as usize / 2).min(elites.len() - 1);
        random.choice(&elites[rank].specimens)
    }
}
