//! Picks the flaw of a plan to settle next.

use super::cause::{Cause, Refined};
use super::decision::Decision;
use super::state::{NeedId, PlaceId, Plan};
use super::threats::Moment;

pub struct Flaw {
    pub options: Vec<Decision>,
    /// What to blame if no option leads anywhere.
    pub cause: Cause,
}

/// More threats than these are not compared, as listing a threat's answers takes time.
const THREATS_COMPARED: usize = 6;

impl Plan<'_> {
    /// `None` if the plan has gone as far as it means to.
    pub fn next_flaw(&mut self) -> Refined<Option<Flaw>> {
        let unblamed = |options| Flaw { options, cause: Cause::Clash };
        if self.robs_itself() {
            return Err(Cause::Clash);
        }
        if let Some(options) = self.ways_to_meet_demand() {
            return Ok(Some(unblamed(options)));
        }
        let threat = self.tightest_threat()?;
        if threat.as_ref().is_some_and(|threat| threat.options.is_empty()) {
            return Ok(threat);
        }
        if let Some(options) = self.urgent_guesses() {
            return Ok(Some(unblamed(options)));
        }
        let need = self.open_needs().rev().min_by_key(|&need| self.urgency(need));
        Ok(match (need, threat) {
            (Some(need), Some(threat)) if self.yields_to(need, &threat) => Some(threat),
            (Some(need), _) => {
                Some(Flaw { options: self.ways_to_meet(need), cause: self.why_unmet(need) })
            }
            (None, Some(threat)) => Some(threat),
            (None, None) if !self.totals.is_thorough => None,
            (None, None) => {
                self.open_nonterminal().or_else(|| self.remaining_guesses().map(unblamed))
            }
        })
    }

    /// Lowest first: forced needs, then those for what earlier levels leave, then those for what
    /// the step's own phase passes around, and last the nonterminals that could be anywhere. Data
    /// goes before tokens since it shows soonest that a plan is doomed.
    fn urgency(&self, need: NeedId) -> (usize, usize) {
        let (need, step) = (&self.needs[need], &self.steps[self.needs[need].step]);
        let level = step.stage / 2;
        let is_passed_around =
            level > 0 && !self.book.making(need.label, level..level + 1).is_empty();
        let class = match need.outlook {
            outlook if outlook.options <= 1 => 0,
            outlook if outlook.is_at_hand => 1,
            outlook if !outlook.is_anchored && self.book.is_nonterminal(need.label) => 5,
            outlook => 1 + usize::from(!outlook.is_anchored) + 2 * usize::from(is_passed_around),
        };
        (class + step.depth / self.problem.style.patience, need.outlook.options)
    }

    fn yields_to(&self, need: NeedId, threat: &Flaw) -> bool {
        (usize::from(threat.options.len() > 1), threat.options.len()) < self.urgency(need)
    }

    pub fn tightest_threat(&mut self) -> Refined<Option<Flaw>> {
        let mut compared = Vec::new();
        self.charge(self.threats.len() / 4);
        for threat in 0..self.threats.len() {
            if self.is_pressing(threat)? {
                compared
                    .push(Flaw { options: self.answers_to(threat), cause: self.cause_of(threat) });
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
        Some(Flaw { options, cause: Cause::Unclosed(self.place(place).label) })
    }
}
