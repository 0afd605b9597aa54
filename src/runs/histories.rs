//! Sets of runs, as a graph of choices and joins that is labelled with their events.

use smallvec::SmallVec;

use super::events::{Demand, Event};
use crate::budget::{Budget, Within};
use crate::graph::BitSet;

/// A set of runs, or of parts of runs. It refers only to lower numbers.
pub type History = usize;

/// One run out of each of some histories, and then further events.
#[derive(Default)]
pub struct Way {
    pub after: SmallVec<History, 2>,
    pub events: Vec<Event>,
}

#[derive(Default)]
pub struct Histories(Vec<Node>);

pub struct Node {
    /// At least one, with sorted events.
    ways: Vec<Way>,
    /// The events of some run, and of every run.
    pub in_some: BitSet,
    pub in_all: BitSet,
}

/// By demand: how often its event has happened, up to as often as matters.
type Counts = SmallVec<usize, 3>;

impl Way {
    fn count(&self, event: Event) -> usize {
        let before = |bound| self.events.partition_point(|&it| it < bound);
        before(event + 1) - before(event)
    }
}

impl Histories {
    pub fn get(&self, history: History) -> &Node {
        &self.0[history]
    }

    pub fn add(&mut self, mut ways: Vec<Way>) -> History {
        let (mut in_some, mut in_all) = (BitSet::default(), None::<BitSet>);
        for way in &mut ways {
            way.events.sort_unstable();
            let mut sure = BitSet::default();
            way.events.iter().rev().for_each(|&event| sure.insert(event));
            in_some.unite(&sure);
            for earlier in way.after.iter().map(|&it| &self.0[it]) {
                sure.unite(&earlier.in_all);
                in_some.unite(&earlier.in_some);
            }
            in_all.iter().for_each(|others| sure.intersect(others));
            in_all = Some(sure);
        }
        self.0.push(Node { ways, in_some, in_all: in_all.unwrap_or_default() });
        self.0.len() - 1
    }

    pub fn any_of(&mut self, histories: &[History]) -> History {
        let way = |&history| Way { after: SmallVec::from([history]), events: Vec::new() };
        if let [only] = *histories { only } else { self.add(histories.iter().map(way).collect()) }
    }

    /// Whether some run meets the demand, and whether all do.
    pub fn standing(
        &self,
        history: History,
        demand: &Demand,
        budget: &mut Budget,
    ) -> Within<[bool; 2]> {
        let Node { in_some, in_all, .. } = self.get(history);
        let (some, all) = (in_some.contains(demand.event), in_all.contains(demand.event));
        Ok(match demand.times {
            0 => [!all, !some],
            times if times > 1 && some => {
                self.range(history, demand.event, budget)?.map(|it| it >= times)
            }
            _ => [some, all],
        })
    }

    /// The most and the fewest times that the event happens in a run.
    fn range(&self, history: History, event: Event, budget: &mut Budget) -> Within<[usize; 2]> {
        let mut ranges: Vec<[usize; 2]> = Vec::new();
        for node in &self.0[..=history] {
            budget.spend(node.ways.len())?;
            let total = |way: &Way, end: usize| {
                way.count(event) + way.after.iter().map(|&it| ranges[it][end]).sum::<usize>()
            };
            let totals = |end| node.ways.iter().map(move |way| total(way, end));
            ranges.push([totals(0).max(), totals(1).min()].map(Option::unwrap_or_default));
        }
        Ok(ranges[history])
    }

    /// Whether one run meets all of the demands.
    pub fn meet_together(
        &self,
        history: History,
        demands: &[Demand],
        budget: &mut Budget,
    ) -> Within<bool> {
        budget.spend(history / 4)?;
        // Sorted, for the histories that have any of the events: the counts that no run betters.
        let mut best: Vec<(History, Vec<Counts>)> = Vec::new();
        for (number, node) in self.0[..=history].iter().enumerate() {
            if !demands.iter().any(|it| node.in_some.contains(it.event)) {
                continue;
            }
            let mut of_node = Vec::new();
            for way in &node.ways {
                budget.spend(8 + way.after.len())?;
                let mut sums = Vec::from_iter(capped(demands, |at| way.count(demands[at].event)));
                let known = |earlier| best.binary_search_by_key(earlier, |it| it.0).ok();
                for earlier in way.after.iter().filter_map(known).map(|at| &best[at].1) {
                    for (ours, theirs) in itertools::iproduct!(std::mem::take(&mut sums), earlier) {
                        budget.spend(2 + sums.len())?;
                        let sum = capped(demands, |at| ours[at] + theirs[at]);
                        sum.into_iter().for_each(|sum| keep_best(&mut sums, sum));
                    }
                }
                sums.into_iter().for_each(|sum| keep_best(&mut of_node, sum));
            }
            best.push((number, of_node));
        }
        let wanted: Counts = demands.iter().map(|it| it.times).collect();
        Ok(match best.last() {
            Some((last, counts)) if *last == history => counts.contains(&wanted),
            _ => demands.iter().all(Demand::is_ban),
        })
    }
}

/// `None` if a ban is broken.
fn capped(demands: &[Demand], count: impl Fn(usize) -> usize) -> Option<Counts> {
    let cap = |(at, demand): (usize, &Demand)| match count(at) {
        1.. if demand.is_ban() => None,
        count => Some(count.min(demand.times)),
    };
    demands.iter().enumerate().map(cap).collect()
}

fn keep_best(best: &mut Vec<Counts>, new: Counts) {
    let covers = |a: &Counts, b: &Counts| a.iter().zip(b).all(|(a, b)| a >= b);
    if !best.iter().any(|old| covers(old, &new)) {
        best.retain(|old| !covers(&new, old));
        best.push(new);
    }
}
