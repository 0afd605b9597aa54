//! Runs the net of a phase until it holds every step of every run.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::events::Event;
use super::explorer::Explorer;
use super::factors::Factor;
use super::groups::{Group, groups};
use super::net::{Net, TransitionId};
use super::paths::Paths;
use crate::budget::{Budget, Exhausted, Within};

/// Random runs are given up after so many in a row have added nothing to the net.
const FRUITLESS_RUNS: usize = 12;

/// The paths of each group, from a pass that has added nothing to the net.
pub fn unfold(
    net: &mut Net,
    explorer: &mut Explorer,
    factors: &[Factor],
    budget: &mut Budget,
) -> Within<Vec<(Paths, Group)>> {
    // Where one component ends early, no step of a later rank may have fired in another.
    let is_indivisible = explorer.may_end_early && net.book.grammar.levels[net.level].ordered;
    let (mut known, mut random) = (FxHashMap::default(), Rng::with_seed(0));
    loop {
        net.refresh(budget)?;
        budget.spend(4 * net.guards.len())?;
        let (growth, work) = (net.growth, budget.left());
        let groups = groups(net, factors, is_indivisible);
        for group in &groups {
            if let Entry::Vacant(unknown) = known.entry(group.version(net)) {
                unknown.insert(explorer.explore(net, group, factors, budget)?);
            }
        }
        if net.growth == growth {
            let with_paths = |group: Group| Some((known.remove(&group.version(net))?, group));
            return Ok(groups.into_iter().filter_map(with_paths).collect());
        }
        // Single runs find most of what is missing, and may save a whole pass.
        let until = budget.left().saturating_sub((work - budget.left()) / 2);
        let mut fruitless = 0;
        while budget.left() > until && fruitless < FRUITLESS_RUNS {
            let growth = net.growth;
            let run = run_once(net, factors, Some(&mut random), explorer.most_steps, budget)?;
            run.undo(net);
            fruitless = if net.growth == growth { fruitless + 1 } else { 0 };
        }
    }
}

/// One run of a phase, to its end.
pub struct SingleRun {
    steps: Vec<TransitionId>,
    pub events: Vec<Event>,
}

impl SingleRun {
    pub fn undo(&self, net: &mut Net) {
        self.steps.iter().rev().for_each(|&id| net.undo(id));
    }
}

/// From one alternative of each factor. Without `random`, the first of everything is chosen. The
/// marking is left changed by the steps alone.
pub fn run_once(
    net: &mut Net,
    factors: &[Factor],
    mut random: Option<&mut Rng>,
    most_steps: usize,
    budget: &mut Budget,
) -> Within<SingleRun> {
    let mut draw = || random.as_mut().map_or(0, |random| random.u32(..) as usize);
    let chosen = factors.iter().flat_map(|it| &it.0[draw() % it.0.len()].tokens).collect_vec();
    budget.spend(chosen.len() + net.transitions.len())?;
    chosen.iter().for_each(|&&(place, count)| net.add_tokens(place, count));
    net.refresh(budget)?;
    let all = 0..net.transitions.len() as TransitionId;
    let events = all.clone().filter_map(|id| net.blocking(id)).collect();
    net.woken = all.collect();
    let mut run = SingleRun { steps: Vec::new(), events };
    let (mut waiting, mut loops) = (BinaryHeap::new(), Loops::default());
    loop {
        for id in net.woken.drain(..).filter(|&id| net.transitions[id as usize].is_enabled()) {
            waiting.push(Reverse((net.transitions[id as usize].rank, draw(), id)));
        }
        let Some(Reverse((.., id))) = waiting.pop() else { break };
        if net.transition(id).is_enabled() {
            loops.visit(net.digest)?;
            if run.steps.len() >= most_steps {
                return Err(Exhausted);
            }
            net.fire(id, &mut run.events, budget)?;
            run.steps.push(id);
            net.woken.push(id);
        }
    }
    chosen.iter().for_each(|&&(place, count)| net.add_tokens(place, -count));
    Ok(run)
}

/// Notices that a sequence repeats, in constant space, as Brent's algorithm does.
#[derive(Default)]
pub struct Loops {
    count: usize,
    remembered: Option<u128>,
}

impl Loops {
    /// A run that repeats counts as too much work.
    pub fn visit(&mut self, digest: u128) -> Within<()> {
        if self.remembered == Some(digest) {
            return Err(Exhausted);
        }
        self.count += 1;
        if self.count.is_power_of_two() {
            self.remembered = Some(digest);
        }
        Ok(())
    }
}
