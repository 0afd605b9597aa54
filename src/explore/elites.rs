//! The derivations that have come nearest to one goal: for each trait, the best that has it.
//!
//! The best of all is often a dead end, such as a loop whose code resembles that of the branch
//! that is wanted. A rare trait keeps a line of its own alive, though it lags behind.

use std::cmp::Reverse;
use std::sync::Arc;

use fastrand::Rng;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::derivation::Derivation;
use super::library::{Focus, Specimen};
use super::likeness::Lack;
use crate::grammar::RuleId;

/// How far one line of approach to a goal has come. Further is greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reach {
    pub parts: usize,
    /// How nearly the integers of the other parts fit.
    pub nearness: Option<Reverse<u64>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Approach {
    /// A match of the rule.
    Match(RuleId),
    /// The firings that the goal asks for.
    Firings,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Trait {
    /// Just these parts are right.
    Parts(u64),
    /// The atom has an edge that this rule made, from what that generating rule made.
    Edge { atom: usize, maker: Option<u32>, source: Option<RuleId> },
}

/// How near one run came.
pub struct Progress {
    pub approach: Approach,
    pub reach: Reach,
    pub traits: SmallVec<Trait, 8>,
    pub focus: Focus,
    pub lack: Option<Lack>,
}

#[derive(Default)]
pub struct Elites {
    by_approach: IndexMap<Approach, Niches, FxBuildHasher>,
    draws: usize,
    /// The draws that it took until some approach last got further.
    last_gain: usize,
    /// Whether they have been given up before.
    pub has_stalled: bool,
    /// For each rule, the nearest that any run has come, and what it lacked.
    pub nearest: FxHashMap<RuleId, (Reach, Option<Lack>)>,
}

#[derive(Default)]
struct Niches {
    furthest: Reach,
    by_trait: IndexMap<Trait, Niche, FxBuildHasher>,
    met_atoms: FxHashSet<usize>,
}

struct Niche {
    reach: Reach,
    smallest: Specimen,
    /// Not much larger. What it has besides may be what the next step needs.
    recent: Specimen,
    /// How often it was drawn or its trait was seen, since it got so far.
    wear: u64,
}

const SLACK: usize = 10;
const PATIENCE: usize = 4000;
const RIVALS: usize = 24;

impl Elites {
    pub fn offer(&mut self, progress: &Progress, derivation: &Arc<Derivation>, random: &mut Rng) {
        let Progress { approach, reach, ref traits, ref focus, lack } = *progress;
        let specimen = || Specimen { derivation: Arc::clone(derivation), focus: focus.clone() };
        let niches = self.by_approach.entry(approach).or_default();
        if reach > niches.furthest {
            (niches.furthest, self.last_gain) = (reach, self.draws);
            if let Approach::Match(rule) = approach
                && self.nearest.get(&rule).is_none_or(|known| known.0 < reach)
            {
                self.nearest.insert(rule, (reach, lack));
            }
        }
        let fresh = || Niche { reach, smallest: specimen(), recent: specimen(), wear: 0 };
        for &own in traits {
            let niche = niches.by_trait.entry(own).or_insert_with(|| {
                if let Trait::Edge { atom, .. } = own {
                    niches.met_atoms.insert(atom);
                }
                fresh()
            });
            let (size, least) = (derivation.cost, niche.smallest.derivation.cost);
            niche.wear += 1;
            if reach > niche.reach {
                *niche = fresh();
            } else if reach == niche.reach && size < least {
                niche.smallest = specimen();
            } else if reach == niche.reach && size <= least + random.usize(..=SLACK) {
                niche.recent = specimen();
            }
        }
    }

    /// Whether some run has had an edge for that atom of the rule.
    pub fn has_met(&self, rule: RuleId, atom: usize) -> bool {
        self.by_approach.get(&Approach::Match(rule)).is_some_and(|it| it.met_atoms.contains(&atom))
    }

    pub fn keep_only(&mut self, watched: &[RuleId]) {
        self.by_approach.retain(|approach, _| match approach {
            Approach::Match(rule) => watched.contains(rule),
            Approach::Firings => true,
        });
    }

    /// Mostly one that has come far, or has a trait that is seldom seen.
    pub fn draw(&mut self, random: &mut Rng) -> Option<&Specimen> {
        self.draws += 1;
        // All of them may stem from one false start, and getting this far again takes less time.
        if self.draws > PATIENCE + 3 * self.last_gain {
            *self = Elites {
                has_stalled: true,
                nearest: std::mem::take(&mut self.nearest),
                ..Elites::default()
            };
        }
        let approach = random.choice(0..self.by_approach.len())?;
        let Niches { furthest, by_trait, .. } = &mut self.by_approach[approach];
        let cost = |&at: &usize| {
            let Niche { reach, wear, .. } = &by_trait[at];
            let behind = furthest.parts - reach.parts + usize::from(reach < furthest);
            (0..behind.min(40)).fold(wear + 8, |cost, _| cost + cost / 2)
        };
        let niche = (0..RIVALS).map(|_| random.usize(..by_trait.len())).min_by_key(cost)?;
        let niche = &mut by_trait[niche];
        niche.wear += 1;
        Some(if random.bool() { &niche.smallest } else { &niche.recent })
    }
}
