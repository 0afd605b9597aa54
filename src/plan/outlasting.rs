//! Edges that a rule needs together, though an earlier phase cannot end while they are there.
//!
//! One of them must be made after that phase. Asking which saves following each back through it.

use smallvec::SmallVec;

use super::cause::Cause;
use super::decision::Decision;
use super::flaws::Flaw;
use super::state::{PlaceId, Plan, StepId};
use super::view::surely_holds;
use crate::analysis::Analysis;
use crate::grammar::{Condition, Expr, Rule, RuleId};
use crate::graph::{EdgeId, Label, Store, Term};
use crate::rewrite::{Flow, Frame, Host};

/// Some atoms of a rule, in which a rule of an earlier phase surely applies.
pub struct Preemption {
    by: RuleId,
    atoms: SmallVec<[EdgeId; 8]>,
}

const FUEL: u64 = 1000;

pub fn preemptions(analysis: &Analysis, rule: &Rule) -> Vec<Preemption> {
    let (book, mut found) = (analysis.book, Vec::new());
    if rule.level < 2 {
        return found;
    }
    let mut frozen = Frozen(book.empty_store());
    let unknowns: Vec<_> = (0..rule.variables.len() as u32).map(Term::unknown).collect();
    rule.left
        .atoms
        .iter()
        .for_each(|atom| _ = frozen.0.add(atom.label, &atom.instantiate(&unknowns)));
    for edge in frozen.0.present() {
        for used in
            book.matching(frozen.0.label(edge), 1..rule.level).iter().filter(|it| it.atom == 0)
        {
            let matcher = &book[used.rule];
            let is_sure = matcher.rule.nacs.is_empty()
                && !book.grammar.levels[used.level].partial
                && analysis.ranges.always_defines(&matcher.rule);
            if is_sure {
                let mut frame = Frame { fuel: FUEL, ..matcher.frame() };
                let _ = matcher.matches(&frozen, &mut frame, Some((0, edge)), |frame| {
                    found.push(Preemption { by: used.rule, atoms: frame.edges.clone() });
                    Flow::Break(())
                });
            }
        }
    }
    found
}

/// A rule's left side as a graph, with an unknown term for each variable.
struct Frozen(Store);

impl Host for Frozen {
    fn candidates(
        &self,
        label: Label,
        known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = EdgeId> {
        self.0.narrowed(label, known)
    }

    fn terms(&self, edge: EdgeId) -> impl AsRef<[Term]> {
        self.0.terms(edge)
    }

    fn holds(&self, condition: &Condition, binding: &[Term]) -> bool {
        surely_holds(condition, binding)
    }

    fn defines(&self, _: &Expr, _: &[Term]) -> bool {
        true
    }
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
