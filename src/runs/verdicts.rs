//! Puts together what all findings say about each goal.

use smallvec::SmallVec;

use super::Meeting;
use super::events::{Demand, Events};
use super::finding::Finding;
use crate::budget::Budget;
use crate::grammar::GoalSet;
use crate::graph::BitSet;

pub struct Evidence<'a> {
    pub events: &'a Events,
    /// The runs in which partial phases go on as long as they can.
    pub eager: Finding,
    /// Also those in which they end early, if a clause may gain by that.
    pub free: Option<Finding>,
    /// Single eager runs.
    pub witnesses: Vec<Finding>,
}

impl Evidence<'_> {
    pub fn meetings(&self, goals: &GoalSet, budget: &mut Budget) -> Vec<(usize, Meeting)> {
        let demands = &self.events.demands;
        let (mut possible, mut forced) = (self.unrefuted_clauses(), BitSet::default());
        for clause in possible.clone().iter() {
            match self.meeting(&[demands[clause]], budget) {
                None => possible.remove(clause),
                // Only a complete run meets a ban, and that need not be the run of another clause.
                Some(Meeting::Always) if self.eager.is_complete || !demands[clause].is_ban() => {
                    forced.insert(clause)
                }
                Some(_) => {}
            }
        }
        let mut meetings = Vec::new();
        for goal in goals.met_by(&possible) {
            let clauses = goals.clauses_of(goal);
            let meeting = match clauses.clone().all(|clause| forced.contains(clause)) {
                true => Some(Meeting::Always),
                false => {
                    self.meeting(&clauses.map(|it| demands[it]).collect::<SmallVec<_, 3>>(), budget)
                }
            };
            meetings.extend(meeting.map(|it| (goal, it)));
        }
        meetings.sort_unstable_by_key(|&(goal, _)| goal);
        meetings
    }

    /// Found without a look at every clause, where all runs are known.
    fn unrefuted_clauses(&self) -> BitSet {
        let (widest, mut clauses) = (self.free.as_ref().unwrap_or(&self.eager), BitSet::default());
        if widest.is_complete {
            let events = widest.seen().iter().chain(widest.orders.doubted.iter());
            let of_events = events.flat_map(|event| self.events.clauses_of(event));
            of_events.chain(self.events.bans.iter().copied()).for_each(|it| clauses.insert(it));
        } else {
            (0..self.events.demands.len()).for_each(|clause| clauses.insert(clause));
        }
        clauses
    }

    /// `None` if no run meets all the demands.
    fn meeting(&self, demands: &[Demand], budget: &mut Budget) -> Option<Meeting> {
        let eager_runs = || [&self.eager].into_iter().chain(&self.witnesses);
        if !eager_runs().chain(&self.free).any(|it| it.shows(demands, budget)) {
            let is_refuted =
                self.eager.refutes(demands, |it| !self.events.gains_by_early_ends(it), budget)
                    || self.free.iter().any(|free| free.refutes(demands, |_| true, budget));
            return (!is_refuted).then_some(Meeting::Undecided);
        }
        Some(if demands.iter().all(|it| self.eager.forces(it, budget)) {
            Meeting::Always
        } else if eager_runs().any(|runs| demands.iter().any(|it| runs.avoids(it, budget))) {
            Meeting::Sometimes
        } else {
            Meeting::AtLeastOnce
        })
    }
}
