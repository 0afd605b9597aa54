//! Makes one test serve more goals, by taking in what the donors of their clauses are kept for.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::drafts::{Draft, Drafter};
use super::wishes::{Margins, Wishes};
use crate::budget::{Budget, Within};
use crate::explore::{Change, Specimen};
use crate::grammar::ClauseId;

pub struct Climb<'a> {
    pub drafter: Drafter<'a>,
    pub wishes: &'a Wishes<'a>,
    /// By clause, for those that have one at this start graph.
    pub donors: &'a FxHashMap<ClauseId, Specimen>,
    /// The fingerprints of inputs that are of no use again.
    pub used_up: &'a FxHashSet<u64>,
    /// The clauses that the test is begun for, and must go on serving.
    pub pinned: &'a [ClauseId],
    pub max_size: usize,
    /// Whether to ask at each step what is forced, or to hope for the best.
    pub is_careful: bool,
}

/// A draft, with how many goals it serves, and how many it would if all were forced.
pub struct Rung {
    pub draft: Draft,
    pub worth: usize,
    hope: usize,
}

/// So many tries in a row may gain nothing.
const PATIENCE: usize = 48;
/// More donors offer more exchanges, and get up to so many tries more.
const MAX_MORE_PATIENCE: usize = 200;
/// Where goals are urgent, a donor is given up after so many tries.
const MOST_SETBACKS: u64 = 16;
/// A derivation this near to the limit has room only where something else goes.
const NEARLY_FULL: usize = 4;

impl Climb<'_> {
    /// When the budget ends it, the best so far still stands.
    pub fn run(&mut self, first: &Draft, budget: &mut Budget) -> Rung {
        let met = self.drafter.lookout.glance(&first.trace, |it| self.is_of_use(it), budget);
        let mut draft = first.clone();
        draft.standing = super::Standing::at_best(met.unwrap_or_default());
        let mut best = self.rung(draft, self.is_careful, budget);
        let size = best.draft.size();
        let has_work_left = self.ascend(&mut best, budget).is_ok() && !self.wishes.are_urgent;
        if has_work_left && best.draft.size() > size.min(self.max_size) {
            let _ = self.prune(&mut best, budget);
        }
        best
    }

    fn is_of_use(&self, clause: ClauseId) -> bool {
        self.wishes.demand(clause) > 0 || self.pinned.contains(&clause)
    }

    fn rung(&self, draft: Draft, is_judged: bool, budget: &mut Budget) -> Rung {
        let worth = |draft: &Draft| self.wishes.served_by(&draft.standing).count();
        if self.is_used_up(&draft) {
            return Rung { draft, worth: 0, hope: 0 };
        }
        let hope = worth(&draft);
        let draft = if is_judged { self.drafter.judge(draft, budget) } else { draft };
        Rung { worth: if is_judged { worth(&draft) } else { hope }, draft, hope }
    }

    fn is_used_up(&self, draft: &Draft) -> bool {
        !self.used_up.is_empty()
            && self.used_up.contains(&draft.trace.input(self.drafter.lookout.book).fingerprint())
    }

    fn ascend(&mut self, best: &mut Rung, budget: &mut Budget) -> Within<()> {
        let mut setbacks = vec![0; self.drafter.lookout.set.clauses.len()];
        let mut margins = self.margins(best, None, budget)?;
        let mut failures = 0;
        let exchanges = if self.wishes.are_urgent { 0 } else { self.donors.len() };
        while failures < PATIENCE + exchanges.min(MAX_MORE_PATIENCE) {
            failures += 1;
            let room = self.max_size.saturating_sub(best.draft.size());
            let must_swap = self.drafter.shop.random.usize(..NEARLY_FULL) >= room;
            let victim = must_swap.then(|| self.victim(best, &margins)).flatten();
            let without = victim.map(|it| self.margins(best, Some(it), budget)).transpose()?;
            let target = self.target(best, without.as_ref().unwrap_or(&margins), &setbacks);
            if target.is_none() && best.worth > 0 && best.worth == best.hope {
                break;
            }
            let target = target.filter(|_| self.drafter.shop.random.u8(..8) > 0);
            let own = best.draft.specimen(self.drafter.lookout, self.pinned);
            let change = match target {
                Some(target) => {
                    let sources = victim.map(|it| best.draft.source_of(self.drafter.lookout, it));
                    let site = self.drafter.shop.random.choice(sources.unwrap_or_default());
                    self.drafter.shop.transplant(
                        &best.draft.derivation,
                        site.map(|it| it as usize),
                        &self.donors[&target],
                    )
                }
                None => self.drafter.shop.any_change(&own, &own, room),
            };
            let next = self.step(best, change, target, budget)?;
            // A clause that serves no goal yet may do so with the next one.
            let is_in = |next: &Rung| target.is_some_and(|it| next.draft.standing.met.contains(it));
            match next.filter(|next| {
                next.worth > best.worth || is_in(next) || next.draft.size() < best.draft.size()
            }) {
                Some(next) => {
                    failures = if next.worth > best.worth { 0 } else { failures };
                    victim.into_iter().for_each(|it| setbacks[it] += 1);
                    *best = next;
                    margins = self.margins(best, None, budget)?;
                }
                None => target.into_iter().for_each(|it| setbacks[it] += 1),
            }
        }
        Ok(())
    }

    /// The changed draft, if it is no worse.
    fn step(
        &mut self,
        from: &Rung,
        change: Change,
        target: Option<ClauseId>,
        budget: &mut Budget,
    ) -> Within<Option<Rung>> {
        let standing = &from.draft.standing;
        let loose = standing.met.iter().filter(|&it| !standing.forced.contains(it));
        self.drafter.favour(self.pinned.iter().copied().chain(target).chain(loose));
        let (wishes, pinned) = (self.wishes, self.pinned);
        let is_of_use = |clause| wishes.demand(clause) > 0 || pinned.contains(&clause);
        let max_size = self.max_size.max(from.draft.size());
        let draft =
            self.drafter.draft((&from.draft.derivation, change), max_size, is_of_use, budget)?;
        // A dear rule would spoil the test for the goals that can do without it, unless it has one.
        let donor =
            target.filter(|_| from.draft.surcharge() > 0).map(|it| &self.donors[&it].derivation);
        let surcharge = from.draft.surcharge() + donor.map_or(0, |it| it.cost - it.size());
        let Some(draft) = draft.filter(|it| it.meets(pinned) && it.surcharge() <= surcharge) else {
            return Ok(None);
        };
        let next = self.rung(draft, false, budget);
        let is_promising = next.hope > from.hope
            || next.hope >= from.worth
                && (target.is_some() || next.draft.size() < from.draft.size() || from.worth == 0);
        if !is_promising {
            return Ok(None);
        }
        let next = if self.is_careful { self.rung(next.draft, true, budget) } else { next };
        let keeps_pinned = next.draft.forces(pinned) || !from.draft.forces(pinned);
        Ok((next.worth >= from.worth && keeps_pinned).then_some(next))
    }

    fn margins(
        &self,
        rung: &Rung,
        without: Option<ClauseId>,
        budget: &mut Budget,
    ) -> Within<Margins> {
        let met = rung.draft.standing.met.iter().filter(|&it| Some(it) != without);
        let margins = self.wishes.margins(&met.collect());
        budget.spend(margins.work + self.donors.len()).map(|()| margins)
    }

    /// A clause that few goals would miss.
    fn victim(&mut self, rung: &Rung, margins: &Margins) -> Option<ClauseId> {
        let free =
            rung.draft.standing.met.iter().filter(|it| !self.pinned.contains(it)).collect_vec();
        let rivals = (0..3).filter_map(|_| self.drafter.shop.random.choice(&free));
        rivals.copied().min_by_key(|&clause| margins.losses[clause])
    }

    /// A clause that many goals lack, and that has seldom failed to come in.
    fn target(&mut self, rung: &Rung, margins: &Margins, setbacks: &[u64]) -> Option<ClauseId> {
        let is_lacking = |&clause: &ClauseId| {
            self.wishes.demand(clause) > 0 && !rung.draft.standing.met.contains(clause)
        };
        let pays_at_once = |&clause: &ClauseId| {
            setbacks[clause] < MOST_SETBACKS
                && (margins.gains[clause] > 0 || self.wishes.want_alone(clause))
        };
        let is_worth_a_try = |clause: &ClauseId| !self.wishes.are_urgent || pays_at_once(clause);
        let salt = self.drafter.shop.random.usize(..);
        let merit = |&clause: &ClauseId| {
            (
                u64::from(2 * margins.gains[clause] + 1) * 1024 / (6 + setbacks[clause]),
                self.wishes.demand(clause),
                (clause ^ salt) as u8,
            )
        };
        self.donors.keys().copied().filter(is_lacking).filter(is_worth_a_try).max_by_key(merit)
    }

    /// Takes out what serves no goal.
    fn prune(&mut self, best: &mut Rung, budget: &mut Budget) -> Within<()> {
        let mut site = 0;
        while site < best.draft.size() {
            let cuts = Change::cuts(&best.draft.derivation, site).skip(2).take(3);
            let smaller = |cut| {
                Ok(self
                    .step(best, cut, None, budget)?
                    .filter(|it| it.draft.size() < best.draft.size()))
            };
            match cuts.map(smaller).find_map(Within::transpose).transpose()? {
                Some(smaller) => *best = smaller,
                None => site += 1,
            }
        }
        Ok(())
    }
}
