//! The goals of a search, with the simpler goals that many of them imply.
//!
//! `a and b` implies `a`. Settling that first decides or helps all the goals that it is part of.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::lookout::Lookout;
use super::prepared::Prepared;
use crate::grammar::{Bounds, Clause, Goal, GoalSet};

pub struct Subject<'a> {
    pub prepared: &'a Prepared<'a>,
    pub asked: Vec<&'a Goal>,
    /// They are numbered after those that were asked for.
    implied: Vec<Goal>,
    /// By goal: some that it implies.
    pub parts: Vec<SmallVec<u32, 4>>,
    pub lookout: Lookout<'a>,
}

/// A part of fewer goals is not worth a search of its own.
const MIN_SHARERS: usize = 4;
/// The most levels of parts: three clauses, two, one, and a rule of that.
pub const MAX_DEPTH: usize = 3;

impl<'a> Subject<'a> {
    pub fn new(prepared: &'a Prepared<'a>, asked: Vec<&'a Goal>, bounds: Bounds) -> Subject<'a> {
        let mut numbers: IndexMap<Vec<Clause>, usize, FxBuildHasher> = IndexMap::default();
        let simple = asked.iter().enumerate().filter(|(_, goal)| goal.clauses.len() < 3);
        numbers.extend(simple.map(|(number, goal)| (goal.clauses.clone(), number)));
        let mut implied: Vec<Goal> = Vec::new();
        let mut sharers = IndexMap::<Vec<Clause>, usize, FxBuildHasher>::default();
        for number in 0.. {
            let Some(goal) =
                asked.get(number).copied().or(implied.get(number.saturating_sub(asked.len())))
            else {
                break;
            };
            for part in parts_of(&goal.clauses) {
                if numbers.contains_key(&part) {
                    continue;
                }
                let count = sharers.entry(part.clone()).or_default();
                *count += 1;
                if *count == MIN_SHARERS {
                    numbers.insert(part.clone(), asked.len() + implied.len());
                    implied.push(Goal::of(prepared.basics.book.grammar, part));
                }
            }
        }
        let goals = || asked.iter().copied().chain(&implied);
        let numbered = |goal: &Goal| {
            parts_of(&goal.clauses).iter().filter_map(|it| Some(*numbers.get(it)? as u32)).collect()
        };
        let parts = goals().map(numbered).collect();
        let lookout = Lookout::new(prepared.basics.book, GoalSet::new(goals()), bounds);
        Subject { prepared, asked, implied, parts, lookout }
    }

    pub fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.asked.iter().copied().chain(&self.implied)
    }

    pub fn parts_of(&self, goal: usize) -> impl Iterator<Item = usize> {
        self.parts[goal].iter().map(|&part| part as usize)
    }

    /// How many levels of parts it has.
    pub fn depth(&self, goal: usize) -> usize {
        self.parts_of(goal).map(|part| 1 + self.depth(part)).max().unwrap_or(0)
    }
}

fn parts_of(clauses: &[Clause]) -> Vec<Vec<Clause>> {
    match clauses {
        [Clause::Fires { times: 1, .. }] => Vec::new(),
        [only] => {
            only.firings().into_iter().map(|(rule, _)| vec![Clause::fires(rule)]).unique().collect()
        }
        [_, _, _] => clauses.iter().cloned().combinations(2).collect(),
        _ => clauses.iter().map(|clause| vec![clause.clone()]).collect(),
    }
}
