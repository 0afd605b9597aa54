//! Random short runs of a small input, for the goals that its analysis leaves undecided.
//!
//! A goal is met where a run gets to it, even if that run has no end. The test that a search makes
//! for such a goal would otherwise be measured as undecided.

use fastrand::Rng;
use itertools::Itertools;

use super::{Answers, Input, Meeting, Questions};
use crate::budget::{Budget, Within};
use crate::grammar::{Goal, GoalSet};
use crate::rewrite::{Flow, Frame, Replay, Rulebook, Step, marked};

const SMALL_INPUT: usize = 64;
/// Runs take these numbers of steps in turn.
const LENGTHS: [usize; 4] = [4, 8, 16, 48];
/// Each run gives each rule one of these, since an even mix seldom holds a rule back for long.
const WEIGHTS: [usize; 3] = [1, 8, 64];
const LEAST_RUNS: u64 = 64;
const WORK_PER_RUN: usize = 200;
/// A replay has no meter, and repeats each join about so often for the clauses that it watches.
const JOINS_PER_STEP: u64 = 4;

/// [`Questions`], with the random runs added.
pub struct Examiner<'a> {
    book: &'a Rulebook<'a>,
    goals: &'a GoalSet,
    questions: Questions<'a>,
}

impl<'a> Examiner<'a> {
    pub fn new(book: &'a Rulebook<'a>, goals: &'a GoalSet) -> Examiner<'a> {
        Examiner { book, goals, questions: Questions::new(book, goals) }
    }

    /// The random runs get half as much work again.
    pub fn ask(&self, input: Input, budget: &mut Budget) -> Answers {
        let extra = budget.with_work(budget.left() / 2);
        let mut answers = self.questions.ask(input, budget);
        probe(self.book, self.goals, input, &mut answers, extra);
        answers
    }
}

fn probe(
    book: &Rulebook,
    goals: &GoalSet,
    input: Input,
    answers: &mut Answers,
    mut budget: Budget,
) {
    let is_small = match input {
        Input::Graph(graph) => graph.edges.len() <= SMALL_INPUT,
        Input::Derived(trace) => trace.steps.len() <= SMALL_INPUT,
    };
    let undecided = answers.goals.iter_mut().filter(|it| is_small && it.1 == Meeting::Undecided);
    let open = undecided.map(|(goal, meeting)| {
        (Goal::unnamed(goals.clauses_of(*goal).map(|it| goals.clauses[it].clone())), meeting)
    });
    let mut prober = Prober { book, open: open.collect(), random: Rng::with_seed(0) };
    let (mut lengths, share) = (LENGTHS.into_iter().cycle(), budget.left() / LEAST_RUNS);
    while !prober.open.is_empty() && budget.spend(WORK_PER_RUN + prober.open.len()).is_ok() {
        let (mut replay, length) = (prober.begin(input), lengths.next().expect("they cycle"));
        // A run that is cut short is still a run.
        let _ = budget.lend(share, |budget| prober.run(&mut replay, length, budget));
        let met = prober.open.extract_if(.., |(goal, _)| replay.meets_here(goal));
        met.for_each(|(_, meeting)| *meeting = Meeting::AtLeastOnce);
    }
}

struct Prober<'a> {
    book: &'a Rulebook<'a>,
    open: Vec<(Goal, &'a mut Meeting)>,
    random: Rng,
}

impl<'a> Prober<'a> {
    fn begin(&self, input: Input) -> Replay<'a> {
        let (book, goals) = (self.book, self.open.iter().map(|(goal, _)| goal));
        match input {
            Input::Graph(graph) => {
                Replay::at_input(book, &marked(book.grammar, graph.clone()), goals)
            }
            Input::Derived(trace) => {
                let mut replay = Replay::begin(book, trace.start, goals);
                trace.steps.iter().for_each(|step| _ = replay.step(step));
                replay
            }
        }
    }

    fn run(&mut self, replay: &mut Replay, mut length: usize, budget: &mut Budget) -> Within<()> {
        let grammar = self.book.grammar;
        let weights = grammar.rules.iter().map(|_| WEIGHTS[self.random.u8(..3) as usize]);
        let weights = weights.collect_vec();
        while length > 0 {
            let level = replay.machine.level();
            let ends = level == 0 || grammar.levels[level].partial && self.random.u8(..4) == 0;
            let mut steps = if ends { Vec::new() } else { self.draw_steps(replay, budget)? };
            steps.sort_by_cached_key(|step| self.random.u32(..) as usize / weights[step.rule]);
            if steps.iter().any(|step| replay.step(step).is_some()) {
                length -= 1;
            } else if level == grammar.last_level() || !replay.advance_to(level + 1) {
                break;
            }
        }
        Ok(())
    }

    /// One applicable match of each rule that has any.
    fn draw_steps(&mut self, replay: &Replay, budget: &mut Budget) -> Within<Vec<Step>> {
        let (store, mut steps) = (replay.machine.store(), Vec::new());
        for rule in self.book.grammar.levels[replay.machine.level()].rules.clone() {
            let (matcher, mut count, mut drawn) = (&self.book[rule], 0, None);
            let mut frame = Frame { fuel: budget.left(), ..matcher.frame() };
            let _ = matcher.matches(store, &mut frame, None, |frame| {
                if !matcher.is_blocked(store, frame) {
                    count += 1;
                    if self.random.u32(..count) == 0 {
                        drawn = Some(Step::at(self.book, rule, frame));
                    }
                }
                Flow::Continue(())
            });
            budget
                .spend((1 + budget.left() - frame.fuel).saturating_mul(JOINS_PER_STEP) as usize)?;
            steps.extend(drawn);
        }
        Ok(steps)
    }
}
