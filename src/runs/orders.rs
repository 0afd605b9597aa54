//! Settles the clauses that depend on the order of steps which commute.
//!
//! The first exploration of a group follows few orders. A second one keeps all orders around some
//! matches, which is dear, so it is made only for what the first leaves open.

use super::events::Event;
use super::explorer::Explorer;
use super::factors::Factor;
use super::groups::Group;
use super::histories::Histories;
use super::net::Net;
use super::watching::Stake;
use crate::budget::{Budget, Exhausted, Within};
use crate::graph::BitSet;

/// What is known of the events that depend on the order.
#[derive(Default)]
pub struct Orders {
    /// Those of which some orders were left out.
    pub doubted: BitSet,
    /// Those of every run, in any order.
    pub certain: BitSet,
    seen: BitSet,
}

/// One group gets at most this part of the work that is left.
const SHARE: u64 = 6;

impl Orders {
    pub fn is_exact_for(&self, event: Event) -> bool {
        !self.doubted.contains(event) || self.certain.contains(event)
    }

    pub fn stakes(&self, net: &Net, group: &Group) -> Vec<Stake> {
        if !net.events.watched_levels.contains(net.level) {
            return Vec::new();
        }
        let has_twins = net.may_have_twins(&group.transitions);
        let steps = group.transitions.iter().filter(|&&id| !net.transition(id).is_scout());
        let stakes = steps.flat_map(|&id| net.stakes(id, has_twins));
        stakes.filter(|stake| !self.certain.contains(stake.event)).collect()
    }

    /// Adds the runs in further orders to the `ends` of a group.
    pub fn settle(
        &mut self,
        mut stakes: Vec<Stake>,
        ends: &mut Factor,
        (net, explorer, histories): (&mut Net, &mut Explorer, &mut Histories),
        (group, factors): (&Group, &[Factor]),
        budget: &mut Budget,
    ) -> Within<()> {
        let runs = ends.history(histories);
        let runs = histories.get(runs);
        self.seen.unite(&runs.in_some);
        stakes.retain(|&Stake { event, is_plain, .. }| {
            let is_impossible = is_plain && !runs.in_some.contains(event);
            // Some run meets it, and this group does not make all of them do so.
            let is_answered = self.seen.contains(event)
                && !runs.in_all.contains(event)
                && !net.events.in_conjunctions.contains(event);
            if is_answered && !is_impossible {
                self.doubted.insert(event);
            }
            !is_impossible && !is_answered
        });
        if stakes.is_empty() {
            return Ok(());
        }
        stakes.iter().for_each(|it| explorer.stubborn.watched.insert(it.transition as usize));
        let growth = net.growth;
        let paths =
            budget.lend(budget.left() / SHARE, |it| explorer.explore(net, group, factors, it));
        explorer.stubborn.watched.clear();
        if net.growth != growth {
            return Err(Exhausted);
        }
        let events = stakes.iter().map(|stake| stake.event);
        let Some(paths) = paths? else {
            events.for_each(|event| self.doubted.insert(event));
            return Ok(());
        };
        let further = paths.into_factor(histories);
        let runs = further.history(histories);
        let runs = histories.get(runs);
        self.seen.unite(&runs.in_some);
        events.filter(|&it| runs.in_all.contains(it)).for_each(|it| self.certain.insert(it));
        ends.0.extend(further.0);
        Ok(())
    }
}
