//! Sets of places that must not all be marked at some moment: an occurrence of a NAC, or a match
//! that would hold up its phase.
//!
//! Only what holds whatever the unknowns become is a threat. Overlooking one loses no test.

use itertools::Itertools;
use smallvec::SmallVec;

use super::cause::{Cause, Refined};
use super::state::{Need, NeedId, PlaceId, Plan, Role, Stage, StepId, Undo};
use super::view::View;
use crate::grammar::{Expr, RuleId};
use crate::graph::{Label, Term, Terms};
use crate::rewrite::{Flow, Frame};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Threat {
    pub places: SmallVec<PlaceId, 4>,
    pub moment: Moment,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Of the NAC with this index, at the step of the moment.
    Occurrence(usize),
    /// Of this rule, with these chosen values.
    Match(RuleId, SmallVec<Term, 2>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    Before(StepId),
    End(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Open,
    Answered,
    /// The plan counts on the rule's arithmetic having no value.
    Waived,
}

/// For one search among the places.
pub const FUEL: u64 = 5000;

impl Plan<'_> {
    /// Looks for the threats that the latest refinement may have brought.
    pub fn find_threats(&mut self) {
        let mut steps = std::mem::take(&mut self.touched);
        steps.sort_unstable();
        steps.dedup();
        let mut places = std::mem::take(&mut self.used);
        places.extend(steps.iter().flat_map(|&step| self.steps[step].places.clone()));
        places.sort_unstable();
        places.dedup();
        let (mut found, mut nacs) = (Vec::new(), Vec::new());
        for &step in &steps {
            let own = 0..self.rule(step).nacs.len();
            nacs.extend(own.filter(|&nac| self.steps[step].role.obeys(nac)).map(|nac| (step, nac)));
        }
        for &place in &places {
            nacs.extend(self.threatened_by(self.place(place).label, &self.terms_of(place)));
            self.find_matches(place, &mut found);
        }
        nacs.sort_unstable();
        nacs.into_iter()
            .dedup()
            .for_each(|(step, nac)| self.find_occurrences(step, nac, &mut found));
        found.into_iter().for_each(|threat| self.note(threat));
    }

    /// Notes the matches that need no place.
    pub fn find_constant_threats(&mut self) {
        let mut found = Vec::new();
        let rules = 0..self.book.grammar.rules.len();
        for rule in rules.filter(|&rule| self.book[rule].rule.left.atoms.is_empty()) {
            self.find_matches_of(rule, None, &mut found);
        }
        found.into_iter().for_each(|threat| self.note(threat));
    }

    fn note(&mut self, threat: Threat) {
        if let indexmap::map::Entry::Vacant(entry) = self.threats.entry(threat) {
            entry.insert(Standing::Open);
            self.trail.push(Undo::Threat);
        }
    }

    /// The steps and NACs with an atom that such an edge surely fits.
    pub fn threatened_by(
        &self,
        label: Label,
        terms: &[Term],
    ) -> impl Iterator<Item = (StepId, usize)> {
        self.charge(self.fears[label].len());
        self.fears[label].iter().filter_map(move |&(step, nac, atom)| {
            let fits = |(wanted, &term): (&Expr, &Term)| match *wanted {
                Expr::Var(var) if self.rule(step).matches_variable(var) => {
                    self.classes.resolve(self.unknown(step, var)) == term
                }
                Expr::Value(value) => value == term,
                _ => true,
            };
            atom.terms.iter().zip(terms).all(fits).then_some((step, nac))
        })
    }

    /// Fails if the edge that meets the need, whichever it is, will stay and block a later step.
    pub fn check_not_feared(&self, need: NeedId) -> Refined {
        let Need { label, terms, step, .. } = &self.needs[need];
        let terms: Terms = terms.iter().map(|&term| self.classes.resolve(term)).collect();
        let stage = self.steps[*step].stage;
        for (victim, nac) in self.threatened_by(*label, &terms) {
            let (rule, pattern) = (self.rule(victim), &self.rule(victim).nacs[nac]);
            let is_plain = matches!(&pattern.atoms[..], [atom] if atom.variables().all_unique());
            if is_plain
                && pattern.conditions.is_empty()
                && self.steps[victim].stage > stage
                && rule.left.atoms.iter().all(|atom| atom.label != *label)
                && self.book.taking(*label, stage / 2..rule.level + 1).next().is_none()
            {
                return Err(Cause::Inhibited(self.steps[victim].rule, nac));
            }
        }
        Ok(())
    }

    fn find_occurrences(&self, step: StepId, nac: usize, found: &mut Vec<Threat>) {
        let (rule, needs) = (self.rule(step), &self.needs[self.steps[step].needs.clone()]);
        let matched = &needs[..rule.left.atoms.len()];
        let in_nac = |label| rule.nacs[nac].atoms.iter().any(|atom| atom.label == label);
        // Such a need may yet be linked to the very place that seems to block it.
        if matched.iter().any(|need| need.place.is_none() && in_nac(need.label)) {
            return;
        }
        let edges = matched.iter().filter_map(|need| need.place).collect();
        let mut frame = Frame { binding: self.binding(step), edges, fuel: FUEL };
        let view = View { plan: self, stage: self.steps[step].stage };
        let _ = self.book[self.steps[step].rule].occurrences(&view, &mut frame, nac, |places| {
            if places.iter().all(|&place| self.place(place).producer != Some(step)) {
                let (moment, kind) = (Moment::Before(step), Kind::Occurrence(nac));
                found.push(Threat { places: places.into(), moment, kind });
            }
            Flow::Continue(())
        });
    }

    fn find_matches(&self, place: PlaceId, found: &mut Vec<Threat>) {
        let label = self.place(place).label;
        let last_stage = self.place(place).taker.map_or(usize::MAX, |it| self.steps[it].stage);
        let last_level = self.problem.last_level().min(last_stage / 2);
        let terms = self.terms_of(place);
        for level in (self.place_stage(place) / 2).max(1)..=last_level {
            let ends = self.problem.must_end(level) && 2 * level < last_stage;
            if ends || self.book.grammar.levels[level].ordered {
                for used in self.book.matching(label, level..level + 1) {
                    if self.book[used.rule].rule.left.atoms[used.atom].may_fit(&terms) {
                        self.find_matches_of(used.rule, Some((used.atom, place)), found);
                    }
                }
            }
        }
        for pattern in self.book.forbidden().filter(|_| self.place_stage(place) == 0) {
            for atom in self.book[pattern].rule.left.atoms.iter().positions(|it| it.label == label)
            {
                self.find_matches_of(pattern, Some((atom, place)), found);
            }
        }
    }

    fn find_matches_of(&self, id: RuleId, seed: Option<(usize, PlaceId)>, found: &mut Vec<Threat>) {
        let (matcher, rule) = (&self.book[id], &self.book[id].rule);
        if !rule.is_binding() {
            return;
        }
        let ends = self.problem.must_end(rule.level) || self.book.forbidden().contains(&id);
        let view = View { plan: self, stage: 2 * rule.level };
        self.charge(4);
        let _ =
            matcher.matches(&view, &mut Frame { fuel: FUEL, ..matcher.frame() }, seed, |frame| {
                let users = frame.edges.iter().map(|&it| self.place(it));
                let users = users.flat_map(|place| place.taker.iter().chain(&place.readers));
                let outranked = users.filter(|&&it| {
                    self.steps[it].role == Role::Fire
                        && self.steps[it].stage == view.stage
                        && self.rule(it).rank > rule.rank
                });
                let end = ends.then_some(Moment::End(rule.level));
                for moment in outranked.map(|&step| Moment::Before(step)).chain(end) {
                    let kind = Kind::Match(id, frame.binding[rule.chosen.clone()].into());
                    found.push(Threat { places: frame.edges[..].into(), moment, kind });
                    self.charge(10);
                }
                Flow::Continue(())
            });
    }

    pub fn terms_of(&self, place: PlaceId) -> Terms {
        self.place(place).terms.iter().map(|&term| self.classes.resolve(term)).collect()
    }

    pub fn threat(&self, index: usize) -> &Threat {
        self.threats.get_index(index).expect("it was noted").0
    }

    pub fn set_standing(&mut self, threat: usize, standing: Standing) {
        self.trail.push(Undo::Standing(threat, self.threats[threat]));
        self.threats[threat] = standing;
    }

    pub fn stage_of(&self, moment: Moment) -> Stage {
        match moment {
            Moment::Before(step) => self.steps[step].stage,
            Moment::End(level) => 2 * level + 1,
        }
    }

    pub fn cause_of(&self, threat: usize) -> Cause {
        match self.threat(threat) {
            Threat { kind: Kind::Match(rule, _), .. } => Cause::Pending(*rule),
            Threat { kind: Kind::Occurrence(nac), moment: Moment::Before(step), .. } => {
                Cause::Inhibited(self.steps[*step].rule, *nac)
            }
            _ => Cause::Clash,
        }
    }
}
