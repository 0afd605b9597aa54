//! Keeps the transitions whose rules call predicates in step with the marking.
//!
//! A predicate may hold for lack of an edge, so the places seen so far do not tell what it can
//! choose. A match of the edges alone is therefore a *scout*. It never fires, and adds a transition
//! for each choice that some marking allows.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::marking::Marking;
use super::net::{Guard, Net, Role, TransitionId};
use super::places::Place;
use super::splits::Split;
use crate::budget::{Budget, Exhausted, Within};
use crate::graph::Terms;
use crate::rewrite::{Flow, Frame, Matcher};

/// What the predicates said when the transition last had the tokens that it needs.
pub enum Query {
    /// With the bindings for which it has added a transition.
    Scout(FxHashSet<Terms>),
    /// One that it keeps does not hold.
    Failed,
    /// They hold, and these NACs block it.
    Held(SmallVec<usize, 2>),
}

const QUERY_WORK: usize = 20;

impl Query {
    fn is_obstacle(&self) -> bool {
        !matches!(self, Query::Held(blockers) if blockers.is_empty())
    }
}

impl Net<'_> {
    pub(super) fn add_query(&mut self, id: TransitionId, query: Query) {
        let transition = &mut self.transitions[id as usize];
        transition.obstacles += u32::from(query.is_obstacle());
        transition.query = Some(Box::new(query));
        self.has_queries = true;
        self.stale.insert(id);
    }

    pub(super) fn outdate_queries(&mut self, place: Place) {
        for &(guard, _) in &self.sites[place as usize].guards {
            let Guard { transition: id, role, .. } = self.guards[guard as usize];
            let transition = &mut self.transitions[id as usize];
            transition.is_outdated |= role == Role::View;
            if transition.query.is_some() && transition.is_outdated {
                self.stale.insert(id);
            }
        }
    }

    /// Asks the predicates again where tokens have changed. Only [`Net::fire`] does so by itself.
    #[inline]
    pub fn refresh(&mut self, budget: &mut Budget) -> Within<()> {
        while let Some(id) = self.stale.pop() {
            if self.guard(self.transition(id).need).lacking == 0 {
                self.ask(id, budget).inspect_err(|_| _ = self.stale.insert(id))?;
                self.transitions[id as usize].is_outdated = false;
            }
        }
        Ok(())
    }

    fn ask(&mut self, id: TransitionId, budget: &mut Budget) -> Within<()> {
        let (transition, marking) = (self.transition(id), Marking::new(self));
        let (matcher, split) = (&self.book[transition.rule], self.splits[transition.rule].as_ref());
        let (fuel, edges) = (budget.fuel(), marking.tokens(&transition.edges).collect());
        let mut frame = Frame { fuel, edges, ..self.frame_of(id) };
        let (mut bindings, mut answer) = (Vec::new(), None);
        match split.filter(|_| transition.is_scout()) {
            Some(split) => bindings = choices(matcher, split, &marking, &mut frame),
            None => {
                answer = Some(test(
                    matcher,
                    split.filter(|_| !transition.is_certain),
                    &marking,
                    &mut frame,
                ))
            }
        }
        budget.spend(QUERY_WORK + (fuel - frame.fuel) as usize)?;
        if frame.fuel == 0 {
            return Err(Exhausted);
        }
        let lookups = marking.into_lookups();
        let is_certain = lookups.is_empty();
        self.widen_view(id, lookups, budget)?;
        answer.into_iter().for_each(|answer| self.set_answer(id, answer));
        bindings
            .into_iter()
            .try_for_each(|binding| self.add_choice(id, (binding, is_certain), budget))
    }

    fn set_answer(&mut self, id: TransitionId, answer: Query) {
        let transition = &mut self.transitions[id as usize];
        let query = transition.query.as_deref_mut().expect("it was asked");
        transition.obstacles += u32::from(answer.is_obstacle());
        transition.obstacles -= u32::from(std::mem::replace(query, answer).is_obstacle());
        self.woken.extend(transition.is_enabled().then_some(id));
    }

    fn add_choice(
        &mut self,
        id: TransitionId,
        (binding, is_certain): (Terms, bool),
        budget: &mut Budget,
    ) -> Within<()> {
        if let Some(Query::Scout(known)) = self.transitions[id as usize].query.as_deref_mut()
            && known.insert(binding.clone())
        {
            self.note_growth(id);
            self.add_scouted(id, (&binding, is_certain), budget)?;
        }
        Ok(())
    }
}

fn choices(matcher: &Matcher, split: &Split, marking: &Marking, frame: &mut Frame) -> Vec<Terms> {
    let mut bindings = Vec::new();
    let _ = matcher.run(&split.choices, marking, frame, None, |frame| {
        bindings.push(Terms::from(&frame.binding[..matcher.rule.chosen.end]));
        Flow::Continue(())
    });
    bindings
}

fn test(matcher: &Matcher, split: Option<&Split>, marking: &Marking, frame: &mut Frame) -> Query {
    let holds =
        |it: &Split| matcher.run(&it.test, marking, frame, None, |_| Flow::Break(())).is_break();
    match split.is_none_or(holds) {
        true => Query::Held(matcher.blockers(marking, frame).collect()),
        false => Query::Failed,
    }
}
