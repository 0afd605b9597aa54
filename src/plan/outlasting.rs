//! Edges that a rule needs together, though an earlier phase cannot end while they are there.
//!
//! One of them must be made after that phase. Asking which saves following each back through it.

use smallvec::SmallVec;

use super::cause::Cause;
use super::decision::Decision;
use super::flaws::Flaw;
use super::state::{PlaceId, Plan, StepId};
use crate::analysis::{Analysis, Frozen};
use crate::grammar::{Rule, RuleId};
use crate::graph::EdgeId;

/// Some atoms of a rule, in which a rule of an earlier phase surely applies.
pub struct Preemption {
    by: RuleId,
    atoms: SmallVec<EdgeId, 8>,
}

pub fn preemptions(analysis: &Analysis, rule: &Rule) -> Vec<Preemption> {
    let book = analysis.book;
    if rule.level < 2 {
        return Vec::new();
    }
    let edges = rule.left_with_unknowns();
    let frozen = Frozen::new(book, edges.iter().map(|it| (it.label, &it.terms[..])));
    let matches = frozen.sure_matches(analysis, 1..rule.level);
    let binding = matches.filter(|&(by, _)| !book.grammar.levels[book[by].rule.level].partial);
    binding.map(|(by, atoms)| Preemption { by, atoms }).collect()
}

impl Plan<'_> {
    pub fn preempted_step(&self) -> Option<Flaw> {
        self.charge(self.steps.len() / 8);
        (0..self.steps.len()).find_map(|step| {
            let preemptions = &self.problem.schemas.of(self.steps[step].rule).preemptions;
            preemptions.iter().find_map(|preemption| self.ways_to_outlast(step, preemption))
        })
    }

    fn ways_to_outlast(&self, step: StepId, Preemption { by, atoms }: &Preemption) -> Option<Flaw> {
        let level = self.book[*by].rule.level;
        let is_late = |place: PlaceId| self.place_stage(place) > 2 * level;
        let needs = atoms.iter().map(|&atom| self.steps[step].needs.start + atom as usize);
        if needs.clone().any(|need| self.needs[need].place.is_some_and(is_late)) {
            return None;
        }
        let open = needs.filter(|&need| self.needs[need].place.is_none());
        let options = open.flat_map(|need| self.ways_to_meet(need)).filter(|way| match *way {
            Decision::Link { place, .. } => is_late(place),
            Decision::Produce { rule, .. } => self.book[rule].rule.level > level,
            _ => true,
        });
        Some(Flaw::new(options.collect(), Cause::Pending(*by)))
    }
}
