//! Links from needs to places, and the order of steps that follows from them.

use bitvec::vec::BitVec;
use smallvec::SmallVec;

use super::cause::{Cause, Refined};
use super::state::{NeedId, PlaceId, Plan, StepId, Undo};
use crate::graph::Term;

impl Plan<'_> {
    /// False only if the place cannot meet the need, whoever else uses it.
    pub fn fits(&self, need: NeedId, place: PlaceId) -> bool {
        let (need, made) = (&self.needs[need], self.place_stage(place));
        let (step, classes) = (&self.steps[need.step], &self.classes);
        let mut terms = need.terms.iter().zip(&self.place(place).terms);
        made <= step.stage
            && terms.all(|(&a, &b)| classes.may_unify(classes.value(a), classes.value(b)))
            && self.place(place).producer != Some(need.step)
            && !(made == 0 && step.stage > 0 && self.book.is_nonterminal(need.label))
    }

    /// Whether a use of the place so far rules out this one.
    pub fn rival(&self, need: NeedId, place: PlaceId) -> Option<StepId> {
        let (need, place) = (&self.needs[need], self.place(place));
        let stage = self.steps[need.step].stage;
        let excludes = |&it: &StepId| need.takes || it == need.step || self.steps[it].stage < stage;
        let outlasts = |&it: &StepId| it == need.step || need.takes && self.steps[it].stage > stage;
        place.taker.filter(excludes).or_else(|| place.readers.iter().copied().find(outlasts))
    }

    pub fn can_link(&self, need: NeedId, place: PlaceId) -> bool {
        self.rival(need, place).is_none() && self.fits(need, place)
    }

    pub fn link(&mut self, need: NeedId, place: PlaceId) -> Refined {
        if !self.can_link(need, place) {
            return Err(Cause::Clash);
        }
        let (step, takes) = (self.needs[need].step, self.needs[need].takes);
        self.unify_all(&self.needs[need].terms.clone(), &self.place(place).terms.clone())?;
        self.needs[need].place = Some(place);
        self.totals.outstanding -= self.needs[need].outlook.cost;
        let linked = &mut self.places[place as usize];
        if takes {
            linked.taker = Some(step);
        } else {
            linked.readers.push(step);
        }
        let (producer, taker) = (linked.producer, linked.taker);
        let readers = if takes { linked.readers.clone() } else { SmallVec::from([step]) };
        self.trail.push(Undo::Link(need));
        self.touched.push(step);
        self.used.push(place);
        producer.map_or(Ok(()), |producer| self.order(producer, step))?;
        if let Some(taker) = taker {
            readers.into_iter().try_for_each(|reader| self.order(reader, taker))?;
        }
        let twins = self.twins.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let twins: Vec<_> = twins.filter(|&(own, _)| own == need).collect();
        twins.into_iter().try_for_each(|(_, twin)| self.share(twin, place))
    }

    pub fn unlink(&mut self, need: NeedId) {
        let place = self.needs[need].place.take().expect("it was linked");
        let place = &mut self.places[place as usize];
        if self.needs[need].takes {
            place.taker = None;
        } else {
            place.readers.pop();
        }
    }

    /// Requires one place to meet both needs.
    pub fn pair(&mut self, old: NeedId, new: NeedId) -> Refined {
        self.twins.push((old, new));
        self.trail.push(Undo::Twin);
        self.unify_all(&self.needs[old].terms.clone(), &self.needs[new].terms.clone())?;
        self.needs[old].place.map_or(Ok(()), |place| self.share(new, place))
    }

    fn share(&mut self, need: NeedId, place: PlaceId) -> Refined {
        match self.needs[need].place {
            Some(own) => (own == place).then_some(()).ok_or(Cause::Clash),
            None => self.link(need, place),
        }
    }

    pub fn unify_all(&mut self, first: &[Term], second: &[Term]) -> Refined {
        let classes = &mut self.classes;
        first
            .iter()
            .zip(second)
            .try_for_each(|(&a, &b)| classes.unify(classes.value(a), classes.value(b)))
    }

    pub fn order(&mut self, first: StepId, second: StepId) -> Refined {
        if self.steps[first].stage < self.steps[second].stage
            || self.steps[first].followers.contains(&second)
        {
            return Ok(());
        }
        if first == second || self.precedes(second, first) {
            return Err(Cause::Clash);
        }
        self.steps[first].followers.push(second);
        self.steps[second].leaders += 1;
        self.trail.push(Undo::Order(first));
        Ok(())
    }

    /// Whether the first step is known to come before the second.
    pub fn precedes(&self, first: StepId, second: StepId) -> bool {
        if self.steps[first].stage != self.steps[second].stage {
            return self.steps[first].stage < self.steps[second].stage;
        }
        let followers = self.steps[first].followers.iter().copied();
        self.steps[second].leaders > 0
            && self.visit(followers, &mut self.visited.borrow_mut(), Some(second))
    }

    /// Marks the given steps and all that follow them in their stages, until `target` is met.
    pub fn visit(
        &self,
        roots: impl Iterator<Item = StepId>,
        visited: &mut BitVec,
        target: Option<StepId>,
    ) -> bool {
        let mut pending: SmallVec<StepId, 32> = roots.collect();
        visited.resize(self.steps.len(), false);
        visited.as_raw_mut_slice().fill(0);
        while let Some(step) = pending.pop() {
            if Some(step) == target {
                return true;
            }
            if !visited.replace(step, true) {
                self.charge(1);
                pending.extend(&self.steps[step].followers);
            }
        }
        false
    }
}
