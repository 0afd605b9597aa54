//! Turns a plan with no open need into steps on real edges.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::decision::Decision;
use super::state::{Plan, Role, StepId};
use crate::graph::EdgeId;
use crate::rewrite::{Step, Trace};

impl Plan<'_> {
    /// `None` if no values were found for the open choices. The plan is left as it was.
    pub fn sketch(&mut self) -> Option<Trace> {
        let mark = self.mark();
        let sketch = self.make_choices().and_then(|()| self.steps_in_order());
        self.undo(mark);
        sketch
    }

    /// Gives each choice its first value that brings no threat, or else its first that fits.
    fn make_choices(&mut self) -> Option<()> {
        while let Some(mut guesses) = self.remaining_guesses() {
            guesses.retain(|guess| matches!(guess, Decision::Bind(..)));
            let (mark, mut fitting) = (self.mark(), None);
            for guess in guesses {
                if self.refine(guess).is_ok() {
                    self.find_threats();
                    if matches!(self.tightest_threat(), Ok(None)) {
                        fitting = Some(guess);
                        self.undo(mark);
                        break;
                    }
                    fitting.get_or_insert(guess);
                }
                self.undo(mark);
            }
            self.refine(fitting?).ok()?;
            self.find_threats();
        }
        Some(())
    }

    fn steps_in_order(&self) -> Option<Trace> {
        if !self.steps.iter().all(|step| step.is_settled) {
            return None;
        }
        let mut waiting: Vec<_> = self.steps.iter().map(|step| step.leaders).collect();
        // Later steps were added for the sake of earlier ones, so they go first.
        let entry = |step: StepId| (Reverse(self.steps[step].stage), step);
        let mut ready: BinaryHeap<_> =
            (0..waiting.len()).filter(|&it| waiting[it] == 0).map(entry).collect();
        let mut edges: Vec<EdgeId> = (0..self.places.len() as EdgeId).collect();
        let mut next_edge = self.problem.start_graph().edges.len() as EdgeId..;
        let mut trace = Trace { start: self.problem.start, steps: Vec::new() };
        while let Some((_, id)) = ready.pop() {
            let step = &self.steps[id];
            for &follower in &step.followers {
                waiting[follower] -= 1;
                ready.extend((waiting[follower] == 0).then(|| entry(follower)));
            }
            if step.role == Role::Fire {
                let places = self.needs[step.needs.clone()].iter().filter_map(|need| need.place);
                trace.steps.push(Step {
                    rule: step.rule,
                    edges: places.map(|place| edges[place as usize]).collect(),
                    choices: self.binding(id)[self.rule(id).chosen.clone()].into(),
                });
                step.places
                    .clone()
                    .zip(&mut next_edge)
                    .for_each(|(place, edge)| edges[place as usize] = edge);
            }
        }
        Some(trace)
    }
}
