//! Meets the need for a counter by following back the token that it travels with.

use super::state::{NeedId, PlaceId, Plan};

pub enum Escort {
    /// The token has not been followed back far enough.
    Waits,
    /// The only place that can meet the need, if there is one.
    Comes(Option<PlaceId>),
}

impl Plan<'_> {
    /// `None` unless the need is for such a counter, and its step takes the token.
    pub fn escort(&self, need: NeedId) -> Option<Escort> {
        let (label, mut step) = (self.needs[need].label, self.needs[need].step);
        let token = self.problem.analysis.escorts.leader_of(label)?;
        let fits = |&place: &PlaceId| self.place(place).label == label;
        loop {
            self.charge(2);
            let needs = &self.needs[self.steps[step].needs.clone()];
            let held = needs.iter().find(|it| it.takes && token.contains(&it.label))?;
            let Some(place) = held.place else { return Some(Escort::Waits) };
            let Some(earlier) = self.place(place).producer else {
                let at_start = 0..self.problem.start_graph().edges.len() as PlaceId;
                return Some(Escort::Comes(at_start.into_iter().find(fits)));
            };
            if let Some(made) = self.steps[earlier].places.clone().find(fits) {
                return Some(Escort::Comes(Some(made)));
            }
            step = earlier;
        }
    }
}
