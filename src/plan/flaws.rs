//! Picks the flaw of a plan to settle next.

use super::cause::{Cause, Refined};
use super::decision::Decision;
use super::escorting::Escort;
use super::state::{NeedId, PlaceId, Plan};
use super::threats::Moment;
use crate::graph::ByLabel;

pub struct Flaw {
    pub options: Vec<Decision>,
    /// What to blame if no option leads anywhere.
    pub cause: Cause,
    /// Where the flaw is an open need.
    pub need: Option<NeedId>,
}

impl Flaw {
    pub fn new(options: Vec<Decision>, cause: Cause) -> Flaw {
        Flaw { options, cause, need: None }
    }
}

/// Which needs go first, after those that leave no choice.
#[derive(Clone, Copy, Debug)]
pub enum First {
    /// What earlier levels leave goes before what a phase passes around, as it soonest shows that
    /// a plan is doomed.
    Data,
    /// Each phase is followed back to its start before the one before it is.
    LatePhases,
    /// Nearest to the goal, so that no endless chain keeps a contradiction there from being seen.
    NearGoal,
}

/// For the anchored and the loose needs of each label: how many were settled, and how many plans
/// came of that.
pub type Branching = ByLabel<[(usize, usize); 2]>;

/// Loose needs are at first forced only because the plan is still small.
const EVIDENCE: usize = 8;
const FORCED: usize = 0;
const LOOSE_NONTERMINAL: usize = 1 << 20;

/// More threats than these are not compared, as listing a threat's answers takes time.
const THREATS_COMPARED: usize = 6;

impl Plan<'_> {
    /// `None` if the plan has gone as far as it means to.
    pub fn next_flaw(&mut self) -> Refined<Option<Flaw>> {
        let unblamed = |options| Flaw::new(options, Cause::Clash);
        if self.robs_itself() {
            return Err(Cause::Clash);
        }
        if let Some(options) = self.ways_to_meet_demand() {
            return Ok(Some(unblamed(options)));
        }
        if let Some(flaw) = self.preempted_step() {
            return Ok(Some(flaw));
        }
        let threat = self.tightest_threat()?;
        if threat.as_ref().is_some_and(|threat| threat.options.is_empty()) {
            return Ok(threat);
        }
        let need = self.most_urgent_need();
        // A counter that is known to come may spare a guess.
        let brings_values =
            need.is_some_and(|need| matches!(self.escort(need), Some(Escort::Comes(_))));
        if !brings_values && let Some(options) = self.urgent_guesses() {
            return Ok(Some(unblamed(options)));
        }
        Ok(match (need, threat) {
            (Some(need), Some(threat)) if self.yields_to(need, &threat) => Some(threat),
            (Some(need), _) => Some(Flaw {
                options: self.ways_to_meet(need),
                cause: self.why_unmet(need),
                need: Some(need),
            }),
            (None, Some(threat)) => Some(threat),
            (None, None) if !self.totals.is_thorough => None,
            (None, None) => {
                self.open_nonterminal().or_else(|| self.remaining_guesses().map(unblamed))
            }
        })
    }

    /// A loose need gains options with each place of its label, so they are counted again.
    fn most_urgent_need(&mut self) -> Option<NeedId> {
        loop {
            let need = self.open_needs().rev().min_by_key(|&need| self.urgency(need))?;
            if !self.needs[need].outlook.is_loose() || !self.recount_options(need) {
                return Some(need);
            }
        }
    }

    /// Lowest first.
    fn urgency(&self, need: NeedId) -> (usize, usize) {
        match self.escort(need) {
            Some(Escort::Waits) => return (usize::MAX, 0),
            Some(Escort::Comes(_)) => return (FORCED, 0),
            None => {}
        }
        let (need, step) = (&self.needs[need], &self.steps[self.needs[need].step]);
        let (level, loose) = (step.stage / 2, usize::from(need.outlook.is_loose()));
        let last_maker =
            || self.book.making(need.label, 0..level + 1).last().map_or(0, |it| it.level);
        let (settled, plans) = self.branching[need.label][loose];
        let is_forced = need.outlook.options <= 1 || settled > EVIDENCE * loose && plans <= settled;
        let class = match self.problem.style.first {
            First::NearGoal => 2 * step.depth + if is_forced { FORCED } else { 1 + 2 * loose },
            _ if is_forced => FORCED,
            _ if loose == 1 && self.book.is_nonterminal(need.label) => LOOSE_NONTERMINAL,
            First::Data if need.outlook.is_at_hand => 1,
            First::Data => 1 + loose + 2 * usize::from(level > 0 && last_maker() == level),
            First::LatePhases => 1 + loose + 2 * (self.book.grammar.levels.len() - last_maker()),
        };
        (class, 2 * need.outlook.options + loose)
    }

    /// Learns which needs leave a single plan or none, whatever their options seemed to be.
    pub fn note_branching(&mut self, need: NeedId, options: usize) {
        let need = &self.needs[need];
        let (settled, plans) =
            &mut self.branching[need.label][usize::from(need.outlook.is_loose())];
        (*settled, *plans) = (*settled + 1, *plans + options);
    }

    fn yields_to(&self, need: NeedId, threat: &Flaw) -> bool {
        match self.problem.style.defers_threats {
            true => self.urgency(need).0 == LOOSE_NONTERMINAL,
            false => {
                (usize::from(threat.options.len() > 1), 2 * threat.options.len())
                    < self.urgency(need)
            }
        }
    }

    pub fn tightest_threat(&mut self) -> Refined<Option<Flaw>> {
        let mut compared = Vec::new();
        self.charge(self.threats.len() / 4);
        for threat in 0..self.threats.len() {
            if self.is_pressing(threat)? {
                compared.push(Flaw::new(self.answers_to(threat), self.cause_of(threat)));
                if compared.len() == THREATS_COMPARED {
                    break;
                }
            }
        }
        Ok(compared.into_iter().min_by_key(|flaw| flaw.options.len()))
    }

    fn open_nonterminal(&self) -> Option<Flaw> {
        let is_open = |&id: &PlaceId| {
            let place = self.place(id);
            place.taker.is_none()
                && self.place_stage(id) == 0
                && self.book.is_nonterminal(place.label)
        };
        let place = (0..self.places.len() as PlaceId).find(is_open)?;
        let mut options = Vec::new();
        self.ways_to_clear(place, Moment::End(0), None, &mut options);
        Some(Flaw::new(options, Cause::Unclosed(self.place(place).label)))
    }
}
