//! Picks few of the enabled transitions, such that every complete run can begin with one of them
//! once its independent steps are reordered.

use super::closure::{Closure, Room};
use super::net::{Net, TransitionId};
use super::prospects::Prospects;
use crate::budget::{Budget, Within};
use crate::graph::BitSet;

#[derive(Default)]
pub struct Stubborn {
    /// The transitions at which the order of all changes must be kept.
    pub watched: BitSet,
    prospects: Prospects,
    room: Room,
}

const ARCS_PER_WORK: usize = 3;

impl Stubborn {
    /// Narrows down the enabled transitions of the first rank that has any. May add to the `dead`
    /// ones of the component, which never fire again.
    pub fn narrow(
        &mut self,
        net: &Net,
        choices: &mut Vec<TransitionId>,
        (component, dead): (&[TransitionId], &mut BitSet),
        budget: &mut Budget,
    ) -> Within<()> {
        if choices.len() > 1 {
            self.shrink(net, choices, 2, dead, budget)?;
        }
        if choices.len() > 1 {
            self.prospects.add_dead(net, component, dead, budget)?;
            self.shrink(net, choices, choices.len(), dead, budget)?;
        }
        Ok(())
    }

    /// Replaces the choices by the smallest set below the limit that is found.
    fn shrink(
        &mut self,
        net: &Net,
        choices: &mut Vec<TransitionId>,
        limit: usize,
        dead: &BitSet,
        budget: &mut Budget,
    ) -> Within<()> {
        let rank = net.transition(choices[0]).rank;
        let (enabled, tried) = (Vec::new(), &[][..]);
        let Stubborn { room, watched, .. } = self;
        let mut closure =
            Closure { net, room, watched, dead, rank, enabled, limit, tried, work: 0 };
        let mut best = None;
        // The newest go first, so that a choice is followed up before the next is made.
        for (at, &seed) in choices.iter().enumerate().rev() {
            closure.tried = &choices[at + 1..];
            if closure.around(seed).is_some() {
                closure.limit = closure.enabled.len();
                best = Some(std::mem::take(&mut closure.enabled));
            }
            budget.spend(std::mem::take(&mut closure.work) / ARCS_PER_WORK)?;
            if closure.limit == 1 {
                break;
            }
        }
        if let Some(best) = best {
            *choices = best;
        }
        Ok(())
    }
}
