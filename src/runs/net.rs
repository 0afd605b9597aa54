//! The ground net of one phase, with a marking that steps forward and back.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::chains::Fronts;
use super::events::{Event, Events};
use super::factors::Tokens;
use super::places::{Place, Places};
use super::querying::Query;
use super::splits::Split;
use super::sweeping::Sweeps;
use super::views::Views;
use crate::budget::{Budget, Within};
use crate::grammar::RuleId;
use crate::graph::{Label, Term};
use crate::rewrite::{Matcher, Rulebook};

pub type TransitionId = u32;
pub type GuardId = u32;
pub type Transitions = SmallVec<TransitionId, 2>;

pub struct Net<'a> {
    pub book: &'a Rulebook<'a>,
    pub events: &'a Events,
    /// By rule.
    pub splits: &'a [Option<Split>],
    pub level: usize,
    pub places: Places,
    /// By place.
    pub sites: Vec<Site>,
    pub transitions: Vec<Transition>,
    pub guards: Vec<Guard>,
    /// The terms of each transition's matched and chosen variables.
    pub bindings: Vec<Term>,
    /// By rule, for those with a NAC.
    pub guarded: Vec<Vec<TransitionId>>,
    /// The transitions that have become enabled since this was last emptied.
    pub woken: Vec<TransitionId>,
    pub views: Views,
    pub has_queries: bool,
    /// The transitions whose predicates must be asked again.
    pub stale: IndexSet<TransitionId, FxBuildHasher>,
    /// What the actions have changed on the way to this marking, by step that has any.
    pub swept: Vec<Tokens>,
    /// Rises whenever a firing or a marking adds to the net.
    pub growth: usize,
    /// Stands for the marking, and for how often each maker of nodes has fired.
    pub digest: u128,
}

/// A place's tokens and arcs.
#[derive(Clone, Default)]
pub struct Site {
    pub tokens: i32,
    /// The tokens that it may begin with, and one for each arc that leads to it.
    pub supply: i32,
    /// Whether the tokens that it begins with depend on how earlier phases went.
    pub is_uncertain: bool,
    /// Each with the tokens that it asks for.
    pub guards: SmallVec<(GuardId, i32), 2>,
    /// A transition counts as a taker or maker only once it has fired.
    pub takers: Transitions,
    pub makers: Transitions,
}

/// A ground match.
pub struct Transition {
    pub rule: RuleId,
    pub rank: usize,
    /// The places that it takes, then those that it keeps.
    pub edges: SmallVec<Place, 4>,
    pub taken: usize,
    /// Where its terms begin in [`Net::bindings`].
    pub binding: usize,
    pub need: GuardId,
    pub inhibitors: SmallVec<GuardId, 2>,
    pub view: Option<GuardId>,
    /// If its rule calls a predicate. Then this stands for all NACs, and it has no inhibitors.
    pub query: Option<Box<Query>>,
    /// Whether something in its view has changed since its query was answered.
    pub is_outdated: bool,
    /// Whether the predicates that it keeps hold in every marking.
    pub is_certain: bool,
    /// If its rule has actions.
    pub sweeps: Option<Box<Sweeps>>,
    /// How often it has added to the net.
    pub growth: usize,
    /// The inhibitors that are full, 1 if its need is not, and 1 if its query stops it.
    pub obstacles: u32,
    pub makes_nodes: bool,
    /// How often it has fired on the way to this marking, if it makes nodes. That names them.
    pub firings: usize,
    /// What it makes, by `firings`.
    pub made: SmallVec<SmallVec<Place, 4>, 1>,
    /// What each firing does, whatever the marking.
    pub events: SmallVec<Event, 2>,
}

/// Tokens that matter to a transition.
pub struct Guard {
    pub transition: TransitionId,
    pub role: Role,
    pub arcs: SmallVec<(Place, i32), 3>,
    /// How many of the places have too few.
    pub lacking: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Need,
    /// They block it, as an occurrence of this NAC.
    Nac(u32),
    /// Its actions or predicates look at them, however many there are.
    View,
}

const FIRING_WORK: usize = 12;

impl Transition {
    /// With no guards yet.
    pub fn new((rule, matcher): (RuleId, &Matcher), edges: &[Place], binding: usize) -> Transition {
        Transition {
            rule,
            rank: matcher.rule.rank,
            edges: SmallVec::from(edges),
            taken: matcher.rule.taken,
            binding,
            need: 0,
            inhibitors: SmallVec::new(),
            view: None,
            query: None,
            is_certain: false,
            is_outdated: true,
            sweeps: (!matcher.rule.actions.is_empty()).then(Box::default),
            growth: 0,
            obstacles: 0,
            makes_nodes: !matcher.rule.fresh.is_empty(),
            firings: 0,
            made: SmallVec::new(),
            events: SmallVec::new(),
        }
    }

    pub fn takes(&self) -> &[Place] {
        &self.edges[..self.taken]
    }

    /// What its actions have removed or moved in any firing.
    pub fn emptied(&self) -> &[Place] {
        self.sweeps.as_ref().map_or(&[], |it| &it.emptied)
    }

    /// What it takes, what it has emptied, and then what any of its firings has made.
    pub fn writes(&self) -> impl Iterator<Item = Place> {
        self.takes().iter().chain(self.emptied()).copied().chain(self.makes())
    }

    pub fn makes(&self) -> impl Iterator<Item = Place> {
        let filled = self.sweeps.as_ref().map_or(&[][..], |it| &it.filled);
        self.made.iter().flatten().chain(filled).copied()
    }

    /// What its next firing takes and makes, where its actions make this change.
    pub fn next_writes(&self, sweep: &[(Place, i32)]) -> impl Iterator<Item = Place> {
        let own = self.takes().iter().chain(&self.made[self.firings]);
        own.copied().chain(sweep.iter().map(|&(place, _)| place))
    }

    pub fn is_local(&self) -> bool {
        self.query.is_none() && self.sweeps.is_none()
    }

    pub fn is_scout(&self) -> bool {
        matches!(self.query.as_deref(), Some(Query::Scout(_)))
    }

    pub fn is_enabled(&self) -> bool {
        self.obstacles == 0
    }
}

impl Net<'_> {
    pub fn transition(&self, id: TransitionId) -> &Transition {
        &self.transitions[id as usize]
    }

    pub fn guard(&self, id: GuardId) -> &Guard {
        &self.guards[id as usize]
    }

    pub fn site(&self, place: Place) -> &Site {
        &self.sites[place as usize]
    }

    pub fn guards_on(&self, place: Place) -> impl Iterator<Item = &Guard> {
        self.site(place).guards.iter().map(|&(guard, _)| self.guard(guard))
    }

    pub fn inhibitors_of(&self, id: TransitionId) -> impl Iterator<Item = &Guard> {
        self.transition(id).inhibitors.iter().map(|&guard| self.guard(guard))
    }

    pub fn view_of(&self, id: TransitionId) -> Option<&Guard> {
        self.transition(id).view.map(|guard| self.guard(guard))
    }

    /// The places that keep a guard from being full.
    pub fn lacking<'s>(&'s self, guard: &'s Guard) -> impl Iterator<Item = Place> {
        guard.arcs.iter().filter(|&&(place, least)| self.site(place).tokens < least).map(|it| it.0)
    }

    /// The place of an edge that appears at a level, and whether it is new.
    pub fn place(&mut self, edge: (Label, &[Term]), fronts: &[u32], level: usize) -> (Place, bool) {
        let fronts = match fronts {
            [] => Fronts::new(),
            _ => self.events.chains.of_use(fronts, self.book, edge, level),
        };
        let (place, is_new) = self.places.find_or_add(edge.0, edge.1, fronts);
        if is_new {
            self.sites.push(Site::default());
        }
        (place, is_new)
    }

    pub fn add_tokens(&mut self, place: Place, count: i32) {
        if self.has_queries {
            self.outdate_queries(place);
        }
        let site = &mut self.sites[place as usize];
        let before = site.tokens;
        site.tokens += count;
        self.digest = self.digest.wrapping_add(scattered(place.into()).wrapping_mul(count as u128));
        for &(guard, least) in &site.guards {
            if (before < least) == (site.tokens < least) {
                continue;
            }
            let guard = &mut self.guards[guard as usize];
            let was_full = guard.lacking == 0;
            guard.lacking = guard.lacking.wrapping_add_signed(-count.signum());
            if was_full != (guard.lacking == 0) {
                let obstacles = &mut self.transitions[guard.transition as usize].obstacles;
                let is_freed = was_full != (guard.role == Role::Need);
                *obstacles = if is_freed { *obstacles - 1 } else { *obstacles + 1 };
                if *obstacles == 0 {
                    self.woken.push(guard.transition);
                }
            }
        }
    }

    /// Fires an enabled transition, and lists what happens. A failure leaves the marking as it was.
    pub fn fire(
        &mut self,
        id: TransitionId,
        happened: &mut Vec<Event>,
        budget: &mut Budget,
    ) -> Within<()> {
        if self.transition(id).firings == self.transition(id).made.len() {
            self.ground_firing(id, budget)?;
        }
        let has_actions = self.transition(id).sweeps.is_some();
        let sweep = if has_actions { self.sweep_of(id, budget)? } else { Tokens::new() };
        let transition = self.transition(id);
        let written = transition.next_writes(&sweep);
        budget.spend(FIRING_WORK + written.map(|it| self.site(it).guards.len()).sum::<usize>())?;
        happened.extend_from_slice(&transition.events);
        if self.events.watched_levels.contains(self.level) {
            self.fire_watched(id, sweep, happened, budget)
        } else {
            self.advance(id, sweep, budget)
        }
    }

    pub(super) fn advance(
        &mut self,
        id: TransitionId,
        sweep: Tokens,
        budget: &mut Budget,
    ) -> Within<()> {
        self.move_tokens(id, 1);
        if self.transition(id).sweeps.is_some() {
            sweep.iter().for_each(|&(place, count)| self.add_tokens(place, count));
            self.swept.push(sweep);
        }
        self.refresh(budget).inspect_err(|_| self.undo(id))
    }

    /// Takes back the last firing.
    pub fn undo(&mut self, id: TransitionId) {
        if self.transition(id).sweeps.is_some() {
            let sweep = self.swept.pop().expect("it has fired");
            sweep.iter().rev().for_each(|&(place, count)| self.add_tokens(place, -count));
        }
        self.move_tokens(id, -1);
    }

    /// Forward for 1, and back for -1.
    fn move_tokens(&mut self, id: TransitionId, direction: i32) {
        let transition = &mut self.transitions[id as usize];
        let before = transition.firings;
        if transition.makes_nodes {
            transition.firings = before.wrapping_add_signed(direction as isize);
            let counter = scattered(!u64::from(id)).wrapping_mul(direction as u128);
            self.digest = self.digest.wrapping_add(counter);
        }
        let firing = before.min(transition.firings);
        for at in 0..transition.taken {
            self.add_tokens(self.transition(id).edges[at], -direction);
        }
        for at in 0..self.transition(id).made[firing].len() {
            self.add_tokens(self.transition(id).made[firing][at], direction);
        }
    }

    /// Whether no transition can stop another, so that all complete runs have the same steps.
    pub fn is_free_of_conflict(&self) -> bool {
        self.guards.iter().all(|guard| self.foes(guard).all(|it| it == guard.transition))
    }

    /// The transitions that can turn a guard against its own, or change what a view shows.
    pub fn foes<'s>(&'s self, guard: &'s Guard) -> impl Iterator<Item = TransitionId> {
        let sites = guard.arcs.iter().map(|&(place, _)| self.site(place));
        let foes = |site: &'s Site| match guard.role {
            Role::Need => site.takers.iter().chain(&[]),
            Role::Nac(_) => site.makers.iter().chain(&[]),
            Role::View => site.takers.iter().chain(&site.makers[..]),
        };
        sites.flat_map(foes).copied()
    }
}

/// Two rounds of SplitMix64. Sums of these are equal only for equal terms, in all likelihood.
fn scattered(number: u64) -> u128 {
    let half = |stream: u64| {
        let bits = (number << 1 | stream).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        u128::from(bits ^ bits >> 31)
    };
    half(0) << 64 | half(1)
}
