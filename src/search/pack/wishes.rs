//! What the goals still want of further tests.

use super::standing::Standing;
use crate::grammar::{ClauseId, GoalSet};
use crate::graph::BitSet;
use crate::search::Settings;

#[derive(Clone)]
pub struct Wishes<'a> {
    set: &'a GoalSet,
    tests_per_goal: usize,
    only_forced: bool,
    /// While it is set, any test will do for a goal, and forcing it can wait.
    pub are_urgent: bool,
    /// By goal.
    tallies: Vec<Tally>,
    /// By clause: the goals with it that are worked on now, and want a test.
    holders: Vec<Vec<u32>>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    tests: u32,
    forcing: u32,
    /// The least of any of its tests.
    surcharge: Option<usize>,
    /// Whether it makes do with a test that only allows it.
    is_resigned: bool,
}

/// By clause: how many goals would gain a test if it were met, or lose one if it were not.
pub struct Margins {
    pub gains: Vec<u32>,
    pub losses: Vec<u32>,
    pub work: usize,
}

impl<'a> Wishes<'a> {
    pub fn new(set: &'a GoalSet, settings: &Settings) -> Wishes<'a> {
        Wishes {
            set,
            tests_per_goal: settings.tests_per_goal,
            only_forced: settings.only_forced,
            are_urgent: false,
            tallies: vec![Tally::default(); set.goal_count()],
            holders: vec![Vec::new(); set.clauses.len()],
        }
    }

    pub fn work_on(&mut self, goals: impl Iterator<Item = usize>) {
        self.holders.iter_mut().for_each(Vec::clear);
        for goal in goals {
            if self.wants_test(goal) {
                self.set.clauses_of(goal).for_each(|it| self.holders[it].push(goal as u32));
            }
        }
    }

    pub fn wants_test(&self, goal: usize) -> bool {
        let Tally { tests, forcing, .. } = self.tallies[goal];
        let counted = if self.only_forced { forcing } else { tests };
        (counted as usize) < self.tests_per_goal || forcing == 0 && self.wants_forcing(goal)
    }

    /// Whether a test is of use to it only if that forces it.
    pub fn wants_forcing(&self, goal: usize) -> bool {
        let Tally { forcing, is_resigned, .. } = self.tallies[goal];
        self.only_forced || forcing == 0 && !is_resigned && !self.are_urgent
    }

    /// Whether each of its tests has dearer rules than one with this surcharge.
    pub fn pays_more(&self, goal: usize, surcharge: usize) -> bool {
        self.tallies[goal].surcharge > Some(surcharge)
    }

    pub fn has_no_test(&self, goal: usize) -> bool {
        self.tallies[goal].tests == 0
    }

    pub fn is_forced(&self, goal: usize) -> bool {
        self.tallies[goal].forcing > 0
    }

    pub fn resign(&mut self, goal: usize) {
        self.tallies[goal].is_resigned = true;
    }

    /// How many goals with this clause want a test.
    pub fn demand(&self, clause: ClauseId) -> usize {
        self.holders[clause].len()
    }

    /// Whether a goal that asks for nothing else wants a test.
    pub fn want_alone(&self, clause: ClauseId) -> bool {
        self.holders[clause].iter().any(|&goal| self.set.clauses_of(goal as usize).len() == 1)
    }

    /// The goals that a test with this standing would serve.
    pub fn served_by(&self, standing: &Standing) -> impl Iterator<Item = usize> {
        let with_first = standing
            .met
            .iter()
            .flat_map(|clause| self.holders[clause].iter().map(move |&it| (clause, it as usize)));
        let served = with_first.filter(|&(first, goal)| {
            let has = if self.wants_forcing(goal) { &standing.forced } else { &standing.met };
            let mut clauses = self.set.clauses_of(goal);
            clauses.next() == Some(first)
                && has.contains(first)
                && clauses.all(|it| has.contains(it))
        });
        served.map(|(_, goal)| goal)
    }

    pub fn margins(&self, met: &BitSet) -> Margins {
        let mut margins = Margins {
            gains: vec![0; self.holders.len()],
            losses: vec![0; self.holders.len()],
            work: self.holders.len() / 16,
        };
        for clause in met.iter() {
            margins.work += self.holders[clause].len();
            for &goal in &self.holders[clause] {
                let mut lacking =
                    self.set.clauses_of(goal as usize).filter(|&it| !met.contains(it));
                match (lacking.next(), lacking.next()) {
                    (None, _) => margins.losses[clause] += 1,
                    // It is seen from each of its other clauses, and counts at the first of them.
                    (Some(only), None)
                        if self.set.clauses_of(goal as usize).find(|&it| it != only)
                            == Some(clause) =>
                    {
                        margins.gains[only] += 1;
                    }
                    _ => {}
                }
            }
        }
        margins
    }

    pub fn grant(&mut self, standing: &Standing, surcharge: usize) {
        for goal in self.set.met_by(&standing.met) {
            let is_forced = self.set.clauses_of(goal).all(|it| standing.forced.contains(it));
            self.tallies[goal].tests += 1;
            self.tallies[goal].surcharge =
                self.tallies[goal].surcharge.into_iter().chain([surcharge]).min();
            self.tallies[goal].forcing += u32::from(is_forced);
        }
        for clause in standing.met.iter() {
            let mut holders = std::mem::take(&mut self.holders[clause]);
            holders.retain(|&goal| self.wants_test(goal as usize));
            self.holders[clause] = holders;
        }
    }
}
