//! Which threats a plan must answer, and how it can.

use super::cause::Refined;
use super::decision::Decision;
use super::state::{PlaceId, Plan, StepId};
use super::threats::{FUEL, Kind, Moment, Standing, Threat};
use super::view::View;
use crate::grammar::{Atom, RuleId};
use crate::rewrite::{Flow, Frame};

impl Plan<'_> {
    /// Whether the plan itself must answer the threat. A match that can fire without harm is left
    /// to the solver, unless the plan is thorough.
    pub fn is_pressing(&mut self, index: usize) -> Refined<bool> {
        let threat = self.threat(index);
        match self.threats[index] {
            Standing::Waived if self.is_defined(threat) => return Err(self.cause_of(index)),
            Standing::Waived | Standing::Answered => return Ok(false),
            Standing::Open => self.charge(3),
        }
        let view = View { plan: self, stage: self.stage_of(threat.moment) };
        let matched = if let Kind::Match(rule, choices) = &threat.kind {
            Some((*rule, choices))
        } else {
            None
        };
        let is_visible = threat.places.iter().all(|&place| view.shows(place));
        if let Some((rule, choices)) = matched.filter(|_| is_visible) {
            let frame =
                || Frame { fuel: FUEL, ..self.book[rule].frame_at(&view, &threat.places, choices) };
            if !(self.totals.is_thorough || self.is_harmful(threat, rule, frame))
                || self.is_excused(threat.moment, rule, frame())
            {
                return Ok(false);
            }
        }
        let is_over =
            !is_visible || threat.places.iter().any(|&it| self.is_absent(it, threat.moment));
        if is_over {
            self.set_standing(index, Standing::Answered);
        }
        Ok(!is_over)
    }

    fn is_absent(&self, place: PlaceId, moment: Moment) -> bool {
        let (Moment::Before(step), place) = (moment, self.place(place)) else { return false };
        place.taker.is_some_and(|taker| taker != step && self.precedes(taker, step))
            || place.producer.is_some_and(|maker| maker == step || self.precedes(step, maker))
    }

    fn is_excused(&self, moment: Moment, rule: RuleId, mut frame: Frame) -> bool {
        let view = View { plan: self, stage: self.stage_of(moment) };
        let is_there = |&place: &PlaceId| !self.is_absent(place, moment);
        let stop_if_there = |places: &[PlaceId]| match places.iter().all(is_there) {
            true => Flow::Break(()),
            false => Flow::Continue(()),
        };
        (0..self.book[rule].rule.nacs.len()).any(|nac| {
            self.book[rule].occurrences(&view, &mut frame, nac, stop_if_there).is_break()
        })
    }

    /// Whether firing the match cannot help, or would take or block what the plan relies on.
    fn is_harmful(&self, threat: &Threat, id: RuleId, frame: impl Fn() -> Frame) -> bool {
        let (rule, stage) = (&self.book[id].rule, self.stage_of(threat.moment));
        let relies = |&user: &StepId| match threat.moment {
            Moment::Before(step) => user == step || self.steps[user].stage > stage,
            Moment::End(_) => self.steps[user].stage > stage,
        };
        let mut taken = threat.places[..rule.taken].iter().map(|&place| self.place(place));
        let blocks = |made: &Atom| {
            self.fears[made.label].iter().any(|(step, ..)| relies(step))
                && self
                    .threatened_by(made.label, &made.instantiate(&frame().binding))
                    .any(|(step, nac)| relies(&step) && self.rule(step).nacs[nac].atoms.len() == 1)
        };
        rule.level == 0
            || !self.guide.can_fire(id)
            || rule.taken == 0 && rule.nacs.is_empty()
            || taken.any(|place| place.taker.iter().chain(&place.readers).any(relies))
            || rule.make.iter().any(blocks)
    }

    fn is_defined(&self, threat: &Threat) -> bool {
        let Kind::Match(rule, choices) = &threat.kind else { return true };
        let frame =
            self.book[*rule].frame_at(&View { plan: self, stage: 0 }, &threat.places, choices);
        let rule = &self.book[*rule].rule;
        rule.computed().all(|term| term.evaluate(&frame.binding).is_some())
            || self.problem.analysis.ranges.always_defines(rule)
    }

    pub fn answers_to(&self, index: usize) -> Vec<Decision> {
        let threat = self.threat(index);
        let mut answers = Vec::new();
        for &place in &threat.places {
            self.ways_to_clear(place, threat.moment, Some(index), &mut answers);
        }
        if let Kind::Match(rule, _) = threat.kind {
            let nacs = 0..self.book[rule].rule.nacs.len();
            answers.extend(nacs.map(|nac| Decision::Excuse { threat: index, nac }));
            answers.extend((!self.is_defined(threat)).then_some(Decision::Waive { threat: index }));
        }
        answers
    }

    /// The ways in which the place can be unmarked at the moment.
    pub fn ways_to_clear(
        &self,
        id: PlaceId,
        moment: Moment,
        threat: Option<usize>,
        ways: &mut Vec<Decision>,
    ) {
        let (place, stage) = (self.place(id), self.stage_of(moment));
        let step = if let Moment::Before(step) = moment { Some(step) } else { None };
        let is_user = |it: &StepId| Some(*it) == step;
        if place.taker.iter().chain(&place.readers).any(is_user) {
            return;
        }
        if let (Some(step), Some(threat)) = (step, threat) {
            let pairs = [place.producer.map(|it| (step, it)), place.taker.map(|it| (it, step))];
            let in_stage = |&(a, b): &(StepId, StepId)| self.steps[a].stage == self.steps[b].stage;
            let pairs = pairs.into_iter().flatten().filter(in_stage);
            ways.extend(pairs.map(|(first, second)| Decision::Order { threat, first, second }));
        }
        if place.taker.is_some() {
            return;
        }
        let last_read = place.readers.iter().map(|&it| self.steps[it].stage).max();
        let first_level = last_read.unwrap_or(self.place_stage(id)).div_ceil(2);
        self.charge(self.needs_by_label[place.label].len() / 2);
        for &need in &self.needs_by_label[place.label] {
            let wanting = &self.needs[need];
            let in_time = self.steps[wanting.step].stage <= stage && !is_user(&wanting.step);
            if wanting.takes && wanting.place.is_none() && in_time && self.can_link(need, id) {
                ways.push(Decision::TakeBy { threat, place: id, need });
            }
        }
        let terms = self.terms_of(id);
        for taker in self.book.taking(place.label, first_level..stage / 2 + 1) {
            let atom = &self.book[taker.rule].rule.left.atoms[taker.atom];
            if self.guide.can_fire(taker.rule) && atom.may_fit(&terms) {
                ways.push(Decision::TakeNew {
                    threat,
                    place: id,
                    rule: taker.rule,
                    atom: taker.atom,
                });
            }
        }
    }
}
