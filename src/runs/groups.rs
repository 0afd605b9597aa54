//! Splits the net of a phase into parts that cannot affect each other.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::factors::Factor;
use super::net::{Net, TransitionId};

/// Components of the net, and the factors that tie them together.
#[derive(Default)]
pub struct Group {
    /// Component after component. No component writes a place that another looks at.
    pub transitions: Vec<TransitionId>,
    /// Where each component ends.
    ends: Vec<usize>,
    pub factors: Vec<usize>,
}

impl Group {
    /// Tells the group from all others, and changes whenever its part of the net grows.
    pub fn version(&self, net: &Net) -> [usize; 3] {
        let transitions = self.transitions.iter().map(|&id| net.transition(id));
        let size = transitions.map(|it| 1 + it.growth + it.inhibitors.len()).sum();
        [self.transitions.iter().min().map_or(0, |&id| id as usize), size, self.factors.len()]
    }

    pub fn component(&self, number: usize) -> Option<&[TransitionId]> {
        let start = number.checked_sub(1).map_or(Some(0), |it| self.ends.get(it).copied())?;
        Some(&self.transitions[start..*self.ends.get(number)?])
    }
}

/// A factor that no transition looks at is in no group. With `is_indivisible` there is only one
/// component.
pub fn groups(net: &Net, factors: &[Factor], is_indivisible: bool) -> Vec<Group> {
    let count = net.transitions.len();
    let mut sets = UnionFind::<u32>::new(count + factors.len());
    for (id, transition) in (0..).zip(&net.transitions) {
        if is_indivisible {
            sets.union(0, id);
        }
        for site in transition.writes().map(|place| net.site(place)) {
            site.guards.first().map(|&(first, _)| sets.union(id, net.guard(first).transition));
        }
    }
    for guard in &net.guards {
        for site in guard.arcs.iter().map(|&(place, _)| net.site(place)) {
            site.takers.first().or(site.makers.first()).map(|&it| sets.union(it, guard.transition));
        }
    }
    let components = (0..count as u32).map(|id| sets.find_mut(id)).collect_vec();
    for (number, factor) in (count as u32..).zip(factors) {
        for guard in factor.tokens().flat_map(|(place, _)| net.guards_on(place)) {
            sets.union(number, guard.transition);
        }
    }
    let mut groups: Vec<Group> = Vec::new();
    let mut numbers = vec![None; count + factors.len()];
    let in_order = (0..count as u32).sorted_by_key(|&id| components[id as usize]).collect_vec();
    for component in in_order.chunk_by(|&a, &b| components[a as usize] == components[b as usize]) {
        let number = *numbers[sets.find_mut(component[0]) as usize].get_or_insert_with(|| {
            groups.push(Group::default());
            groups.len() - 1
        });
        let group = &mut groups[number];
        group.transitions.extend(component);
        group.ends.push(group.transitions.len());
    }
    for factor in 0..factors.len() {
        if let Some(number) = numbers[sets.find_mut((count + factor) as u32) as usize] {
            groups[number].factors.push(factor);
        }
    }
    groups
}
