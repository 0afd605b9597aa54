//! The derivations that have come nearest to one goal.

use std::cmp::Reverse;
use std::sync::Arc;

use fastrand::Rng;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::derivation::Derivation;
use super::library::{Focus, Specimen};
use crate::grammar::RuleId;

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

#[derive(Default)]
pub struct Elites {
    /// The furthest first.
    by_approach: IndexMap<Approach, Vec<Elite>, FxBuildHasher>,
    draws: usize,
    /// The draws that it took until some approach last got further.
    last_gain: usize,
}

struct Elite {
    reach: Reach,
    niches: Vec<Niche>,
}

/// The derivations that came so far by the same generating rules. One kind may be a dead end.
struct Niche {
    kind: usize,
    smallest: Specimen,
    /// Not much larger. What it has besides may be what the next step needs.
    recent: Specimen,
    draws: usize,
}

const REACHES_KEPT: usize = 4;
const NICHES_KEPT: usize = 24;
const SLACK: usize = 10;
const PATIENCE: usize = 4000;

impl Elites {
    pub fn offer(
        &mut self,
        approach: Approach,
        reach: Reach,
        (derivation, focus): (&Arc<Derivation>, &Focus),
        random: &mut Rng,
    ) {
        let specimen = || Specimen { derivation: Arc::clone(derivation), focus: focus.clone() };
        let elites = self.by_approach.entry(approach).or_default();
        let rank = elites.partition_point(|elite| elite.reach > reach);
        if rank >= REACHES_KEPT {
            return;
        }
        if elites.get(rank).is_none_or(|elite| elite.reach != reach) {
            elites.insert(rank, Elite { reach, niches: Vec::new() });
            elites.truncate(REACHES_KEPT);
            if rank == 0 {
                self.last_gain = self.draws;
            }
        }
        let rules = focus.iter().map(|&step| derivation.steps[step as usize].rule);
        let kind =
            rules.fold(0, |kind: usize, rule| kind.wrapping_mul(1009).wrapping_add(rule + 1));
        let (niches, size) = (&mut elites[rank].niches, derivation.size());
        if let Some(niche) = niches.iter_mut().find(|niche| niche.kind == kind) {
            let least = niche.smallest.derivation.size();
            if size < least {
                niche.smallest = specimen();
            } else if size <= least + random.usize(..=SLACK) {
                niche.recent = specimen();
            }
        } else if niches.len() < NICHES_KEPT {
            niches.push(Niche { kind, smallest: specimen(), recent: specimen(), draws: 0 });
        } else if let Some(largest) =
            niches.iter_mut().max_by_key(|niche| niche.smallest.derivation.size())
            && size < largest.smallest.derivation.size()
        {
            *largest =
                Niche { kind, smallest: specimen(), recent: specimen(), draws: largest.draws / 2 };
        }
    }

    pub fn reach(&self, approach: Approach) -> Reach {
        self.by_approach.get(&approach).map_or_else(Reach::default, |elites| elites[0].reach)
    }

    pub fn keep_only(&mut self, watched: &[RuleId]) {
        self.by_approach.retain(|approach, _| match approach {
            Approach::Match { rule, .. } => watched.contains(rule),
            Approach::Firings => true,
        });
    }

    /// Mostly one that has come far, or has not been tried much since it came there.
    pub fn draw(&mut self, random: &mut Rng) -> Option<&Specimen> {
        const RIVALS: usize = 8;
        self.draws += 1;
        // All of them may stem from one false start, and getting this far again takes less time.
        if self.draws > PATIENCE + 3 * self.last_gain {
            *self = Elites::default();
        }
        let count = Some(self.by_approach.len()).filter(|&count| count > 0)?;
        let rival = |_| {
            let approach = random.usize(..count);
            let elites = &self.by_approach[approach];
            let rank = (random.u32(..).trailing_zeros() as usize).min(elites.len() - 1);
            let Elite { reach, niches } = &elites[rank];
            let niche = random.usize(..niches.len());
            let merit = (1 + reach.parts + 2 * usize::from(reach.nearness.is_some())).pow(3);
            (((niches[niche].draws + 8) << (20 + rank)) / merit, approach, rank, niche)
        };
        let (_, approach, rank, niche) = (0..RIVALS).map(rival).min()?;
        let niche = &mut self.by_approach[approach][rank].niches[niche];
        niche.draws += 1;
        Some(if random.bool() { &niche.smallest } else { &niche.recent })
    }
}
