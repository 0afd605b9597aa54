//! Picks the flaw of a plan to settle next.

use super::cause::{Cause, Refined};
use super::decision::Decision;
use super::state::{NeedId, PlaceId, Plan};
use super::threats::Moment;

pub struct Flaw {
    pub options: Vec<Decision>,
    /// What to blame if no option leads anywhere.
    pub cause: Cause,
    pub need: Option<NeedId>,
}

/// More threats than these are not compared, as listing a threat's answers takes time.
const THREATS_COMPARED: usize = 6;

impl Plan<'_> {
    /// `None` if the plan has gone as far as it means to.
    pub fn next_flaw(&mut self) -> Refined<Option<Flaw>> {
        let unblamed = |options| Flaw { options, cause: Cause::Clash, need: None };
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
        if let Some(options) = self.urgent_guesses() {
            return Ok(Some(unblamed(options)));
        }
        let need = self.open_needs().rev().min_by_key(|&need| self.urgency(need));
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

    /// Lowest first.
    fn urgency(&self, need: NeedId) -> (usize, usize) {
        let (need, step) = (&self.needs[need], &self.steps[self.needs[need].step]);
        let (level, outlook, style) = (step.stage / 2, need.outlook, self.problem.style);
        let last_maker = self.book.making(need.label, 0..level + 1).last().map_or(0, |it| it.level);
        let is_loose = !outlook.is_anchored && !outlook.is_at_hand;
        let levels = self.book.grammar.levels.len();
        let class = match style.order {
            _ if outlook.options <= 1 => 0,
            _ if style.learn && self.guide.is_often_fatal(need.label, is_loose) => 0,
            _ if is_loose && self.book.is_nonterminal(need.label) => 2 * levels + 3,
            0 if outlook.is_at_hand => 1,
            0 => 1 + usize::from(is_loose) + 2 * usize::from(level > 0 && last_maker == level),
            1 => 1 + 2 * (levels - last_maker) + usize::from(is_loose),
            2 if !is_loose => 1,
            2 => 1 + (levels - last_maker),
            3 if step.depth == 0 || outlook.is_at_hand => 1,
            3 => 2 + usize::from(is_loose) + 2 * usize::from(level > 0 && last_maker == level),
            _ if step.depth == 0 || outlook.is_at_hand => 1,
            _ => 2 + usize::from(is_loose),
        };
        (class + step.depth / style.patience, outlook.options)
    }

    fn yields_to(&self, need: NeedId, threat: &Flaw) -> bool {
        match self.problem.style.threats {
            0 => (usize::from(threat.options.len() > 1), threat.options.len()) < self.urgency(need),
            1 => self.urgency(need).0 > 2 * self.book.grammar.levels.len() + 2,
            _ => false,
        }
    }

    pub fn tightest_threat(&mut self) -> Refined<Option<Flaw>> {
        let mut compared = Vec::new();
        self.charge(self.threats.len() / 4);
        for threat in 0..self.threats.len() {
            if self.is_pressing(threat)? {
                compared.push(Flaw {
                    options: self.answers_to(threat),
                    need: None,
                    cause: self.cause_of(threat),
                });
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
        Some(Flaw { options, need: None, cause: Cause::Unclosed(self.place(place).label) })
    }
}
