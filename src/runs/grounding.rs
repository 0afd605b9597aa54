//! Grows the net: it always holds every match and NAC occurrence among the places seen so far.

use smallvec::SmallVec;

use super::Questions;
use super::chains::{Front, Fronts};
use super::events::Event;
use super::net::{Guard, GuardId, Net, Role, Site, Transition, TransitionId};
use super::places::{Place, Places};
use super::querying::Query;
use super::views::Views;
use crate::budget::{Budget, Exhausted, Within};
use crate::grammar::{Atom, Expr, RuleId};
use crate::graph::{Edge, Term};
use crate::rewrite::{Flow, Frame, Renaming, Use};

const PLACE_WORK: usize = 15;
const JOIN_WORK: usize = 4;
const GUARD_WORK: u64 = 25;

impl<'a> Net<'a> {
    pub fn new(questions: &'a Questions<'a>, nodes: usize, room: usize) -> Net<'a> {
        let Questions { book, events, splits, .. } = questions;
        Net {
            book,
            events,
            splits,
            level: 0,
            places: Places::new(book.empty_store(), nodes, room),
            sites: Vec::with_capacity(room),
            transitions: Vec::new(),
            guards: Vec::new(),
            bindings: Vec::new(),
            guarded: Vec::new(),
            woken: Vec::new(),
            views: Views::default(),
            has_queries: false,
            stale: Default::default(),
            swept: Vec::new(),
            growth: 0,
            digest: 0,
        }
    }

    /// Begins the net of a phase. Besides the marking, places may hold the `possible` tokens.
    pub fn enter(
        &mut self,
        level: usize,
        possible: impl Iterator<Item = (Place, i32)>,
        budget: &mut Budget,
    ) -> Within<()> {
        self.level = level;
        if !self.transitions.is_empty() || level == 1 {
            self.clear(possible, budget)?;
        }
        for rule in self.book.grammar.levels[level].rules.clone() {
            let is_there = |atom: &Atom| self.places.store.with_label(atom.label).len() > 0;
            if self.book[rule].rule.left.atoms.iter().all(is_there) {
                self.add_matches(rule, None, budget)?;
            }
        }
        Ok(())
    }

    fn clear(
        &mut self,
        possible: impl Iterator<Item = (Place, i32)>,
        budget: &mut Budget,
    ) -> Within<()> {
        self.transitions.clear();
        self.guards.clear();
        self.bindings.clear();
        self.woken.clear();
        self.views = Views::default();
        self.has_queries = false;
        self.stale.clear();
        self.swept.clear();
        self.guarded.iter_mut().for_each(Vec::clear);
        let present: Vec<Place> = self.places.store.present().collect();
        for &place in &present {
            let site = &mut self.sites[place as usize];
            *site = Site { tokens: site.tokens, supply: site.tokens, ..Site::default() };
        }
        for (place, count) in possible {
            self.sites[place as usize].supply += count;
            self.sites[place as usize].is_uncertain = true;
        }
        for &place in &present {
            if self.site(place).supply == 0 {
                self.places.store.remove(place);
            }
        }
        budget.spend(present.len())
    }

    pub(super) fn note_growth(&mut self, cause: TransitionId) {
        self.growth += 1;
        self.transitions[cause as usize].growth += 1;
    }

    /// Finds what the next firing of a transition makes, and all that those places add.
    pub(super) fn ground_firing(&mut self, id: TransitionId, budget: &mut Budget) -> Within<()> {
        self.note_growth(id);
        let transition = self.transition(id);
        let (rule, is_first) = (&self.book[transition.rule].rule, transition.made.is_empty());
        let mut events = SmallVec::from([transition.rule]);
        let fronts = self.fronts_of(id, |event| events.push(event));
        let mut frame = self.frame_of(id);
        frame.binding[rule.fresh.clone()].fill_with(|| self.places.store.add_node());
        let binding = &frame.binding;
        let mut made = SmallVec::new();
        for edge in Renaming::of(rule, binding).made(rule, binding, &[], &self.places.store) {
            made.push(self.add_made(id, &edge, &fronts, budget)?);
        }
        if is_first {
            frame.edges[..rule.taken]
                .iter()
                .for_each(|&it| self.sites[it as usize].takers.push(id));
        }
        let transition = &mut self.transitions[id as usize];
        transition.made.push(made);
        transition.events = events;
        Ok(())
    }

    /// Those of the edges that the transition makes. Tells `met` of the clauses that it completes.
    pub(super) fn fronts_of(&self, id: TransitionId, met: impl FnMut(Event)) -> Fronts {
        let transition = self.transition(id);
        let fed = transition.edges.iter().flat_map(|&place| self.places.fronts(place)).copied();
        self.events.chains.step(transition.rule, fed, met)
    }

    /// The place of an edge that the transition makes.
    pub(super) fn add_made(
        &mut self,
        id: TransitionId,
        edge: &Edge,
        fronts: &[Front],
        budget: &mut Budget,
    ) -> Within<Place> {
        budget.spend(PLACE_WORK + fronts.len())?;
        let (place, is_new) = self.place((edge.label, &edge.terms), fronts, self.level);
        self.sites[place as usize].makers.push(id);
        self.sites[place as usize].supply += 1;
        if is_new {
            self.show(place, budget)?;
            self.join(place, &edge.terms, budget)?;
        }
        Ok(place)
    }

    pub fn binding_of(&self, id: TransitionId) -> &[Term] {
        let transition = self.transition(id);
        &self.bindings[transition.binding..][..self.book[transition.rule].rule.chosen.end]
    }

    pub(super) fn frame_of(&self, id: TransitionId) -> Frame {
        let (mut frame, binding) =
            (self.book[self.transition(id).rule].frame(), self.binding_of(id));
        frame.binding[..binding.len()].copy_from_slice(binding);
        frame.edges.extend(&self.transition(id).edges);
        frame
    }

    fn join(&mut self, place: Place, terms: &[Term], budget: &mut Budget) -> Within<()> {
        let (book, label) = (self.book, self.places.store.label(place));
        let levels = self.level..self.level + 1;
        for &(nac, Use { rule, atom, .. }) in book.blocking(label, levels.clone()) {
            let count = self.guarded.get(rule).map_or(0, Vec::len);
            budget.spend(count / 2)?;
            let (atoms, own) = (&book[rule].rule.nacs[nac].atoms, ..atom);
            for at in 0..count {
                let id = self.guarded[rule][at];
                let fits = |it: &Atom| it.label == label && agrees(it, self.binding_of(id), terms);
                // The first atom that fits finds the occurrences for all of them.
                if fits(&atoms[atom]) && !atoms[own].iter().any(fits) {
                    self.add_inhibitors(id, nac, Some(place), budget)?;
                }
            }
        }
        for &Use { rule, atom, .. } in book.matching(label, levels) {
            if book[rule].rule.left.atoms[atom].may_fit(terms) {
                self.add_matches(rule, Some((atom, place)), budget)?;
            }
        }
        Ok(())
    }

    /// With a seed, only the matches in which that atom is the first to have that place.
    fn add_matches(
        &mut self,
        rule: RuleId,
        seed: Option<(usize, Place)>,
        budget: &mut Budget,
    ) -> Within<()> {
        let (split, first) = (self.splits[rule].as_ref(), self.transitions.len());
        let matcher = split.map_or(&self.book[rule], |it| &it.edges);
        let mut frame = matcher.frame();
        let fuel = budget.fuel();
        frame.fuel = fuel;
        let flow = matcher.matches(&self.places, &mut frame, seed, |frame| {
            if seed.is_none_or(|(atom, place)| !frame.edges[..atom].contains(&place)) {
                frame.fuel = frame.fuel.saturating_sub(GUARD_WORK);
                self.transitions.push(Transition::new(
                    (rule, matcher),
                    &frame.edges,
                    self.bindings.len(),
                ));
                self.bindings.extend_from_slice(&frame.binding[..matcher.rule.chosen.end]);
            }
            Flow::Continue(())
        });
        pay(budget, fuel - frame.fuel, flow)?;
        for id in first as TransitionId..self.transitions.len() as TransitionId {
            self.add_need(id);
            match split {
                Some(_) => self.add_query(id, Query::Scout(Default::default())),
                None if matcher.has_calls() => self.add_query(id, Query::Failed),
                None => self.add_nacs(id, budget)?,
            }
            if self.transition(id).is_enabled() {
                self.woken.push(id);
            }
        }
        Ok(())
    }

    /// Adds the match that has the edges of a scout, and this binding.
    pub(super) fn add_scouted(
        &mut self,
        scout: TransitionId,
        (binding, is_certain): (&[Term], bool),
        budget: &mut Budget,
    ) -> Within<()> {
        let (id, Transition { rule, edges, .. }) =
            (self.transitions.len() as TransitionId, self.transition(scout));
        self.transitions.push(Transition::new(
            (*rule, &self.book[*rule]),
            edges,
            self.bindings.len(),
        ));
        self.bindings.extend_from_slice(binding);
        self.transitions[id as usize].is_certain = is_certain;
        self.add_need(id);
        self.add_query(id, Query::Failed);
        budget.spend(GUARD_WORK as usize)
    }

    fn add_need(&mut self, id: TransitionId) {
        let edges = self.transition(id).edges.clone();
        self.transitions[id as usize].need = self.add_guard(id, Role::Need, &edges);
    }

    fn add_nacs(&mut self, id: TransitionId, budget: &mut Budget) -> Within<()> {
        let rule = self.transition(id).rule;
        let count = self.book[rule].rule.nacs.len();
        if count > 0 {
            self.guarded.resize_with(self.guarded.len().max(rule + 1), Vec::new);
            self.guarded[rule].push(id);
        }
        (0..count).try_for_each(|nac| self.add_inhibitors(id, nac, None, budget))
    }

    /// With a new place, only the occurrences that hold it.
    fn add_inhibitors(
        &mut self,
        id: TransitionId,
        nac: usize,
        new: Option<Place>,
        budget: &mut Budget,
    ) -> Within<()> {
        let (matcher, mut frame) = (&self.book[self.transition(id).rule], self.frame_of(id));
        let fuel = budget.fuel();
        frame.fuel = fuel;
        let mut found = SmallVec::<SmallVec<Place, 4>, 4>::new();
        let flow = matcher.occurrences(&self.places, &mut frame, nac, |further| {
            if new.is_none_or(|place| further.contains(&place)) {
                found.push(SmallVec::from(further));
            }
            if found.len() as u64 * GUARD_WORK < fuel {
                Flow::Continue(())
            } else {
                Flow::Break(())
            }
        });
        pay(budget, fuel - frame.fuel + found.len() as u64 * GUARD_WORK, flow)?;
        for mut places in found {
            // The tokens of an occurrence come on top of those of the match, unless it may overlap.
            let matched = frame
                .edges
                .iter()
                .filter(|&it| places.contains(it) && !matcher.rule.nacs[nac].overlaps);
            places.extend(matched.copied().collect::<SmallVec<Place, 4>>());
            let guard = self.add_guard(id, Role::Nac(nac as u32), &places);
            self.transitions[id as usize].inhibitors.push(guard);
        }
        Ok(())
    }

    pub(super) fn add_guard(&mut self, id: TransitionId, role: Role, tokens: &[Place]) -> GuardId {
        let number = self.guards.len() as GuardId;
        let mut guard = Guard { transition: id, role, arcs: SmallVec::new(), lacking: 0 };
        for (at, &place) in tokens.iter().enumerate() {
            if !tokens[..at].contains(&place) {
                let least = tokens.iter().filter(|&&it| it == place).count() as i32;
                let site = &mut self.sites[place as usize];
                site.guards.push((number, least));
                guard.lacking += u32::from(site.tokens < least);
                guard.arcs.push((place, least));
            }
        }
        self.transitions[id as usize].obstacles += u32::from(match role {
            Role::Need => guard.lacking > 0,
            Role::Nac(_) => guard.lacking == 0,
            Role::View => false,
        });
        self.guards.push(guard);
        number
    }
}

/// A join that broke off has left the net incomplete.
fn pay(budget: &mut Budget, burnt: u64, flow: Flow) -> Within<()> {
    budget.spend(JOIN_WORK + burnt as usize)?;
    flow.continue_value().ok_or(Exhausted)
}

/// Whether an atom can fit the terms, given those of the rule's first variables.
fn agrees(atom: &Atom, binding: &[Term], terms: &[Term]) -> bool {
    let known = |wanted: &Expr| wanted.as_var().and_then(|&var| binding.get(var));
    atom.terms.iter().zip(terms).all(|(wanted, term)| known(wanted).is_none_or(|it| it == term))
        && atom.may_fit(terms)
}
