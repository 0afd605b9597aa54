//! Single runs in the interpreter: up to the input, and on from there where a survey gave up.

use super::chains::Fronts;
use super::events::Event;
use super::finding::Finding;
use super::net::Net;
use super::survey::{Schedule, Survey};
use super::{Input, Outputs, Questions, outputs, with_half};
use crate::budget::{Budget, Exhausted, Within};
use crate::grammar::{Goal, RuleId};
use crate::graph::{EdgeId, Graph};
use crate::rewrite::{Machine, Preference, Replay, Trace, marked, visible};

#[derive(Clone)]
pub struct Run<'a> {
    /// It names the first nodes.
    pub origin: &'a Graph,
    /// In a phase.
    pub most_steps: usize,
    pub happened: Vec<Event>,
    questions: &'a Questions<'a>,
    machine: Machine<'a>,
    /// By edge.
    fronts: Vec<Fronts>,
}

const RUNS_OF_THE_INTERPRETER: usize = 4;
const RUNS_OF_THE_NET: u64 = 2;
const STEP_WORK: usize = 40;

impl<'a> Run<'a> {
    /// At the end of generation.
    pub fn begin(questions: &'a Questions<'a>, input: Input<'a>, most_steps: u64) -> Run<'a> {
        let book = questions.book;
        let origin = match input {
            Input::Graph(graph) => graph,
            Input::Derived(trace) => &book.grammar.starts[trace.start].graph,
        };
        let machine = match input {
            Input::Graph(_) if !book.grammar.node_markers.is_empty() => {
                Machine::new(book, &marked(book.grammar, origin.clone()))
            }
            _ => Machine::new(book, origin),
        };
        let fronts = vec![Fronts::new(); machine.store().next_id() as usize];
        let most_steps = most_steps as usize;
        let mut run = Run { origin, most_steps, happened: Vec::new(), questions, machine, fronts };
        if let Input::Derived(trace) = input {
            for step in &trace.steps[..trace.size(book)] {
                run.machine.repeat(step);
                run.note(step.rule, &step.edges);
            }
            run.happened.extend(watched_while_generating(questions, trace));
        }
        run
    }

    fn note(&mut self, rule: RuleId, edges: &[EdgeId]) {
        self.happened.push(rule);
        let fed = edges.iter().flat_map(|&edge| &self.fronts[edge as usize]).copied();
        let fronts =
            self.questions.events.chains.step(rule, fed, |event| self.happened.push(event));
        self.fronts.resize(self.machine.store().next_id() as usize, fronts);
    }

    /// A net with no transitions, marked with the graph.
    pub fn net(&self) -> Net<'a> {
        let store = self.machine.store();
        let room = 4 * store.present().count();
        let mut net = Net::new(self.questions, store.node_count(), room);
        for edge in store.present() {
            let fronts = &self.fronts[edge as usize];
            let (place, _) = net.place((store.label(edge), store.terms(edge)), fronts, 1);
            net.add_tokens(place, 1);
        }
        net
    }

    fn finish(&mut self, number: usize, budget: &mut Budget) -> Within<Graph> {
        let grammar = self.machine.book.grammar;
        for (level, phase) in grammar.levels.iter().enumerate().skip(1) {
            self.machine.enter(level);
            self.machine.preference = match number {
                1 => Preference {
                    first: phase.rules.clone().rev().collect(),
                    ..Preference::default()
                },
                _ => Preference {
                    rotation: number * phase.rules.len() / (RUNS_OF_THE_INTERPRETER + 1),
                    ..Preference::default()
                },
            };
            for steps in 0.. {
                let fuel = budget.fuel();
                self.machine.refuel(fuel);
                let mut next = self.machine.peek();
                if let Some((rule, frame)) = &mut next {
                    self.machine.fire(*rule, frame);
                }
                budget.spend(STEP_WORK + (fuel - self.machine.fuel()) as usize)?;
                if self.machine.fuel() == 0 || steps > self.most_steps {
                    return Err(Exhausted);
                }
                let Some((rule, frame)) = next else { break };
                self.note(rule, &frame.edges);
            }
        }
        Ok(visible(grammar, self.machine.graph(self.origin)))
    }
}

fn watched_while_generating(questions: &Questions, trace: &Trace) -> Vec<Event> {
    let Questions { book, goals, events, .. } = questions;
    if !events.watched_levels.contains(0) {
        return Vec::new();
    }
    let watched = goals.clauses.iter().zip(&events.demands);
    let watched = watched.filter(|(_, demand)| demand.level == 0 && demand.depends_on_order);
    let goal = Goal::unnamed(watched.clone().map(|it| it.0.clone()));
    let mut replay = Replay::begin(book, trace.start, [&goal]);
    trace.steps[..trace.size(book)].iter().for_each(|step| _ = replay.step(step));
    watched.filter(|(clause, _)| replay.met_after(clause).is_some()).map(|it| it.1.event).collect()
}

/// A few runs in different orders, for the levels from `undecided` on, and whether they end apart.
pub fn sample(start: &Run, undecided: usize, budget: &mut Budget) -> (Vec<Finding>, Outputs) {
    let (mut findings, mut ends) = (Vec::new(), Vec::new());
    // Only the net sees the events that depend on the order within a bounded effort.
    if start.questions.events.watched_levels.first_from(undecided).is_some() {
        for seed in 0..RUNS_OF_THE_NET {
            let survey = with_half(budget, |it| Survey::of(start, Schedule::Drawn(seed), it));
            ends.extend(survey.is_complete().then(|| outputs::graph(&survey, [])));
            findings.push(survey.into_finding());
        }
    }
    for number in 0..RUNS_OF_THE_INTERPRETER {
        let mut run = start.clone();
        let end = with_half(budget, |budget| run.finish(number, budget)).ok();
        findings.push(Finding::of_one_run(run.happened, end.is_some()));
        ends.extend(end);
        // Endless runs are dear, and more of them are unlikely to end.
        if number > 0 && ends.is_empty() {
            break;
        }
    }
    (findings, outputs::differing(ends.into_iter(), budget).ok().flatten().unwrap_or_default())
}
