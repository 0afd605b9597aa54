//! Sets of places that must not all be marked at some moment: an occurrence of a NAC, or a match
//! that would hold up its phase.
//!
//! Only what holds whatever the unknowns become is a threat. Overlooking one loses no test.

use itertools::Itertools;
use smallvec::SmallVec;

use super::cause::{Cause, Refined};
use super::decision::Decision;
use super::state::{Need, NeedId, PlaceId, Plan, Role, Stage, StepId, Undo};
use crate::grammar::{Comparison, Condition, Expr, RuleId};
use crate::graph::{Label, Term, Terms};
use crate::rewrite::{Flow, Frame, Host};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Threat {
    pub places: SmallVec<[PlaceId; 4]>,
    pub moment: Moment,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Of the NAC with this index, at the step of the moment.
    Occurrence(usize),
    /// Of this rule, with these chosen values.
    Match(RuleId, SmallVec<[Term; 2]>),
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
const FUEL: u64 = 5000;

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
    fn threatened_by(&self, label: Label, terms: &[Term]) -> impl Iterator<Item = (StepId, usize)> {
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

    fn terms_of(&self, place: PlaceId) -> Terms {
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
        let blocks = |made: &crate::grammar::Atom| {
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
        rule.arithmetic().all(|term| term.evaluate(&frame.binding).is_some())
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

/// The places that may be marked at some time of a stage.
struct View<'a, 'p> {
    plan: &'a Plan<'p>,
    stage: Stage,
}

impl View<'_, '_> {
    fn shows(&self, place: PlaceId) -> bool {
        let taker = self.plan.place(place).taker;
        self.plan.place_stage(place) <= self.stage
            && taker.is_none_or(|taker| self.plan.steps[taker].stage >= self.stage)
    }
}

impl Host for View<'_, '_> {
    fn candidates(
        &self,
        label: Label,
        mut known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = PlaceId> {
        let (plan, key) = (self.plan, known.next());
        plan.charge(2 + plan.places_by_label[label].len() / 2);
        plan.places_by_label[label].iter().copied().filter(move |&place| {
            key.is_none_or(|(at, term)| plan.classes.resolve(plan.place(place).terms[at]) == term)
                && self.shows(place)
        })
    }

    fn terms(&self, place: PlaceId) -> impl AsRef<[Term]> {
        self.plan.terms_of(place)
    }

    fn holds(&self, condition: &Condition, binding: &[Term]) -> bool {
        surely_holds(condition, binding)
    }

    fn defines(&self, term: &Expr, binding: &[Term]) -> bool {
        term.variables().any(|&var| binding[var].is_unknown()) || term.evaluate(binding).is_some()
    }
}

/// Whether the condition holds whatever its unknown terms turn out to be.
pub fn surely_holds(condition: &Condition, binding: &[Term]) -> bool {
    let is_doubtful = matches!(condition, Condition::Compare(Comparison::NotEqual, ..))
        && condition.variables().any(|&var| binding[var].is_unknown());
    !is_doubtful && condition.holds(binding)
}
