//! Which generating rules can be nested in which, as far as the facts tell.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::abstraction::{Abstraction, Erased, WideChoices};
use super::saturation::{Saturation, Summed};
use super::{Analysis, links_from};
use crate::budget::{Budget, Within};
use crate::grammar::{Grammar, RuleId};
use crate::graph::{BitSet, Edge, Graph};

/// By two generating rules: no chain of links from the first to the second is shorter.
pub struct Nesting(Vec<Vec<Option<usize>>>);

/// Which facts the steps of each rule use and make.
#[derive(Default)]
pub struct Links {
    facts: IndexSet<Edge, FxBuildHasher>,
    /// A fact, a rule that uses it, and a fact which that step makes. `None` stands for any.
    links: IndexSet<(Option<usize>, RuleId, Option<usize>), FxBuildHasher>,
}

const WIDTH: usize = 32;

impl Links {
    /// Erases more positions until no step is missed, if that can be had.
    fn of(analysis: &Analysis, start: &Graph, budget: &mut Budget) -> Within<Option<Links>> {
        let mut erased = Erased::default();
        loop {
            let abstraction =
                Abstraction::new(analysis, erased.clone(), WIDTH, WideChoices::Forget);
            let saturation =
                Saturation::of_generator(analysis, &abstraction, &Summed, start, WIDTH, budget)?;
            if !saturation.crowded.iter().fold(false, |grew, &it| erased.insert(it) | grew) {
                return Ok(saturation.into_links());
            }
        }
    }

    pub fn note(&mut self, used: Vec<Edge>, rule: RuleId, made: Vec<Edge>) {
        let mut numbers = |edges: Vec<Edge>| {
            let numbers = edges.into_iter().map(|it| Some(self.facts.insert_full(it).0));
            numbers.chain([None]).collect_vec()
        };
        let (used, made) = (numbers(used), numbers(made));
        self.links.extend(itertools::iproduct!(used, [rule], made));
    }
}

impl Nesting {
    /// A predicate of the `real` grammar feeds nothing.
    pub fn new(
        analysis: &Analysis,
        real: &Grammar,
        start: &Graph,
        budget: &mut Budget,
    ) -> Within<Nesting> {
        let rules = real.levels[0].rules.clone();
        let Some(Links { facts, links }) = Links::of(analysis, start, budget)? else {
            return Ok(Nesting(rules.map(|rule| links_from(analysis.book, rule)).collect()));
        };
        let (mut made_by, mut uses) =
            (FxHashMap::<_, Vec<_>>::default(), vec![Vec::new(); facts.len()]);
        for (used, rule, made) in links {
            match used {
                None => made_by.entry(rule).or_default().extend(made),
                Some(fact) if real.predicates.group(facts[fact].label).is_some() => {}
                Some(fact) => uses[fact].push((rule, made)),
            }
        }
        let from = |source: RuleId| {
            let mut distances = vec![None; analysis.book.grammar.rules.len()];
            let mut front = made_by.get(&source).cloned().unwrap_or_default();
            let mut seen: BitSet = front.iter().copied().collect();
            for distance in 1.. {
                for &(rule, made) in std::mem::take(&mut front).into_iter().flat_map(|it| &uses[it])
                {
                    distances[rule].get_or_insert(distance);
                    if let Some(made) = made.filter(|&it| !seen.contains(it)) {
                        seen.insert(made);
                        front.push(made);
                    }
                }
                if front.is_empty() {
                    break;
                }
            }
            distances
        };
        Ok(Nesting(rules.map(from).collect()))
    }

    /// `None` if no chain leads there.
    pub fn distance(&self, source: RuleId, target: RuleId) -> Option<usize> {
        self.0[source][target]
    }
}
