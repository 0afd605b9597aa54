//! Works out what the actions of a transition do to the present marking.

use rustc_hash::FxHashMap;

use super::factors::Tokens;
use super::net::{Net, TransitionId};
use super::places::{Place, Places};
use crate::budget::{Budget, Within};
use crate::rewrite::{Effect, Renaming};

/// What the actions of a transition have done in any of its firings.
#[derive(Default)]
pub struct Sweeps {
    /// The places that they have emptied, besides those that it takes from.
    pub emptied: Vec<Place>,
    /// Those to which they have moved tokens.
    pub filled: Vec<Place>,
    targets: FxHashMap<Place, Place>,
}

const SWEEP_WORK: usize = 4;

impl Net<'_> {
    /// The tokens that the actions would remove and add now. The net grows to allow for that.
    pub(super) fn sweep_of(&mut self, id: TransitionId, budget: &mut Budget) -> Within<Tokens> {
        let (book, frame) = (self.book, self.frame_of(id));
        let rule = &book[self.transition(id).rule].rule;
        let Net { places: Places { store, incidence, .. }, sites, .. } = self;
        let left = |place: Place| {
            let taken = frame.edges[..rule.taken].iter().filter(|&&it| it == place);
            sites[place as usize].tokens - taken.count() as i32
        };
        let (mut lookups, mut work) = (Vec::new(), 0);
        let Effect { removed, moved } =
            Effect::of(book.grammar, (rule, &frame.binding), store, |lookup| {
                let holders = lookup.edges(store, incidence);
                lookups.push(lookup);
                work += SWEEP_WORK + holders.len();
                holders.into_iter().filter(|&place| left(place) > 0)
            });
        let mut sweep: Tokens = removed.iter().chain(&moved).map(|&it| (it, -left(it))).collect();
        budget.spend(work)?;
        self.widen_view(id, lookups, budget)?;
        sweep.iter().for_each(|&(place, _)| self.add_emptied(id, place));
        for at in removed.len()..sweep.len() {
            let (place, count) = sweep[at];
            sweep.push((self.target(id, place, budget)?, -count));
        }
        Ok(sweep)
    }

    fn sweeps_mut(&mut self, id: TransitionId) -> &mut Sweeps {
        self.transitions[id as usize].sweeps.as_mut().expect("its rule has actions")
    }

    fn add_emptied(&mut self, id: TransitionId, place: Place) {
        if !self.site(place).takers.contains(&id) {
            self.note_growth(id);
            self.sites[place as usize].takers.push(id);
            self.sweeps_mut(id).emptied.push(place);
        }
    }

    /// Where the transition moves the tokens of a place.
    fn target(&mut self, id: TransitionId, source: Place, budget: &mut Budget) -> Within<Place> {
        if let Some(&target) = self.sweeps_mut(id).targets.get(&source) {
            return Ok(target);
        }
        self.note_growth(id);
        let renaming = Renaming::of(&self.book[self.transition(id).rule].rule, self.binding_of(id));
        let edge = renaming.moved(&self.places.store, source);
        let fronts = self.fronts_of(id, |_| {});
        let target = self.add_made(id, &edge, &fronts, budget)?;
        self.sweeps_mut(id).targets.insert(source, target);
        self.sweeps_mut(id).filled.push(target);
        Ok(target)
    }
}
