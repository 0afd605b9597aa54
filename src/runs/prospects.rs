//! Finds the transitions that can never fire again, even if no token were ever taken.

use super::net::{Net, Role, TransitionId};
use crate::budget::{Budget, Within};
use crate::graph::BitSet;

/// Room that is used again at each marking.
#[derive(Default)]
pub struct Prospects {
    /// By transition: how many of its places have no prospect yet. All are 0 between uses.
    lacking: Vec<u32>,
    live: Vec<TransitionId>,
    /// The places that a live transition makes.
    supplied: BitSet,
}

impl Prospects {
    pub fn add_dead(
        &mut self,
        net: &Net,
        component: &[TransitionId],
        dead: &mut BitSet,
        budget: &mut Budget,
    ) -> Within<()> {
        self.lacking.resize(net.transitions.len(), 0);
        self.supplied.clear();
        for &id in component.iter().filter(|&&id| !dead.contains(id as usize)) {
            match net.guard(net.transition(id).need).lacking {
                0 => self.live.push(id),
                lacking => self.lacking[id as usize] = lacking,
            }
        }
        let mut work = component.len() / 4;
        while let Some(id) = self.live.pop() {
            for place in net.transition(id).makes() {
                let site = net.site(place);
                work += 1;
                if self.supplied.contains(place as usize) {
                    continue;
                }
                self.supplied.insert(place as usize);
                work += site.guards.len() / 2;
                for &(guard, least) in &site.guards {
                    let guard = net.guard(guard);
                    let lacking = &mut self.lacking[guard.transition as usize];
                    if guard.role == Role::Need && site.tokens < least && *lacking > 0 {
                        *lacking -= 1;
                        self.live.extend((*lacking == 0).then_some(guard.transition));
                    }
                }
            }
        }
        for &id in component {
            if std::mem::take(&mut self.lacking[id as usize]) > 0 {
                dead.insert(id as usize);
            }
        }
        budget.spend(work * 2 / 3)
    }
}
