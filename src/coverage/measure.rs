//! Asks every goal of every input.

use std::sync::Arc;

use rayon::prelude::*;

use super::derived::{Derived, names_generating_rule};
use super::{Coverage, Measured, Sample, Standing};
use crate::budget::Budget;
use crate::grammar::{Goal, GoalSet};
use crate::rewrite::Rulebook;
use crate::runs::{Examiner, Input};

const LEAST_WORK: u64 = 2_000_000;
const WORK_PER_EDGE: u64 = 10_000;

impl Coverage {
    /// Each input gets `effort` times the usual work, so the answers depend on no clock.
    pub fn measure(
        book: &Rulebook,
        goals: Vec<Goal>,
        inputs: Vec<Sample>,
        effort: u32,
    ) -> Coverage {
        let (generating, translating): (Vec<_>, Vec<_>) =
            (0..goals.len()).partition(|&goal| names_generating_rule(book.grammar, &goals[goal]));
        let sets =
            [&generating, &translating].map(|it| GoalSet::new(it.iter().map(|&it| &goals[it])));
        let derived = (!generating.is_empty()).then(|| Derived::new(book, &sets[0]));
        let examiner = Examiner::new(book, &sets[1]);
        let measure = |Sample { name, graph }| {
            let work = LEAST_WORK.max(WORK_PER_EDGE * graph.edges.len() as u64);
            let budget = Budget::new(work.saturating_mul(effort.into()), &Arc::default());
            let answers = examiner.ask(Input::Graph(&graph), &mut budget.clone());
            let mut meetings = vec![None; goals.len()];
            answers.goals.iter().for_each(|&(goal, it)| meetings[translating[goal]] = Some(it));
            let origin = derived.as_ref().map(|derived| {
                let (origin, answers) = derived.ask(&graph, &budget);
                generating.iter().zip(answers).for_each(|(&goal, it)| meetings[goal] = it);
                origin
            });
            Measured { name, graph, meetings, outputs: answers.outputs, origin }
        };
        let inputs: Vec<_> = inputs.into_par_iter().with_max_len(1).map(measure).collect();
        let best = |goal| inputs.iter().map(|it| it.standing(goal)).max().unwrap_or(Standing::None);
        let standings = (0..goals.len()).into_par_iter().map(best).collect();
        Coverage { goals, standings, inputs }
    }
}
