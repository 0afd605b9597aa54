//! What a state remembers of its past, in order to tell whether a clause is met.

use itertools::Itertools;
use ruleprobe::grammar::{Clause, Purpose, RuleId};
use ruleprobe::graph::Edge;

use super::matching::{Match, applicable, blockers, matches};
use super::state::{State, Step, World};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Progress {
    /// How often the clause's event has happened, up to as often as matters.
    count: usize,
    /// By edge. Bit `n` says that its maker can stand at position `n` of the clause's chain.
    marks: Vec<u8>,
}

impl Progress {
    pub fn new(edges: usize) -> Progress {
        Progress { count: 0, marks: vec![0; edges] }
    }

    pub fn reordered(&self, order: &[usize]) -> Progress {
        Progress { count: self.count, marks: order.iter().map(|&it| self.marks[it]).collect() }
    }

    pub fn after(&self, world: World, clause: &Clause, step: &Step, graphs: [&[Edge]; 2]) -> Self {
        let fed = step.at.edges.iter().fold(0, |marks, &edge| marks | self.marks[edge]);
        let (happens, mark) = match *clause {
            Clause::Fires { rule, .. } | Clause::Never(rule) => (step.rule == rule, 0),
            Clause::Feeds(ref chain) => {
                let own: u8 = chain.iter().positions(|&it| it == step.rule).map(|n| 1 << n).sum();
                let reached = own & (fed << 1 | 1);
                (reached >> (chain.len() - 1) == 1, reached)
            }
            Clause::Reaches(from, to) => {
                (step.rule == to && fed == 1, fed | u8::from(step.rule == from))
            }
            Clause::Disables(culprit, victim) => {
                (step.rule == culprit && disables(world, step, victim, graphs), 0)
            }
            Clause::Blocked { .. } => (false, 0),
        };
        let made = vec![mark; world.made_count(step)];
        Progress {
            count: (self.count + usize::from(happens)).min(times(clause)),
            marks: world.replaced(&self.marks, step, made),
        }
    }
}

impl World<'_> {
    /// Notes the clauses that the graph itself meets.
    pub(super) fn observed(self, mut state: State) -> State {
        for (clause, progress) in self.clauses.iter().zip(&mut state.progress) {
            let &Clause::Blocked { rule, nac } = clause else { continue };
            let rule = &self.grammar[rule];
            if rule.level == state.level && rule.purpose != Purpose::Check {
                let graph = &self.scene(&state.edges);
                progress.count |= usize::from(
                    matches(rule, graph).iter().any(|it| blockers(rule, graph, it) == [nac]),
                );
            }
        }
        state
    }

    /// Notes what has survived the phase that ends in this state, though that eliminates it.
    pub(super) fn ended(self, mut state: State) -> State {
        for (clause, progress) in self.clauses.iter().zip(&mut state.progress) {
            let check = &self.grammar[clause.rules()[0]];
            if check.purpose == Purpose::Check && check.level == state.level + 1 {
                progress.count = usize::from(!matches(check, &self.scene(&state.edges)).is_empty());
            }
        }
        state
    }

    pub fn is_met(self, state: &State) -> bool {
        let holds = |(clause, progress): (&Clause, &Progress)| match clause {
            Clause::Never(_) => progress.count == 0 && self.is_complete(state),
            _ => progress.count == times(clause),
        };
        state.level > 0 && self.clauses.iter().zip(&state.progress).all(holds)
    }

    /// Whether a banned rule has fired, or the phases of a clause have ended without meeting it.
    pub fn is_lost(self, state: &State) -> bool {
        let is_over = |&rule: &RuleId| self.grammar[rule].level < state.level;
        self.clauses.iter().zip(&state.progress).any(|(clause, progress)| match clause {
            Clause::Never(_) => progress.count > 0,
            _ => progress.count < times(clause) && clause.rules().iter().all(is_over),
        })
    }
}

fn times(clause: &Clause) -> usize {
    if let Clause::Fires { times, .. } = *clause { times } else { 1 }
}

fn disables(world: World, step: &Step, victim: RuleId, [before, after]: [&[Edge]; 2]) -> bool {
    let rule = &world.grammar[victim];
    let survivors = world.survivors(before.len(), step).collect_vec();
    let still_applies = |found: &Match| {
        let moved = found.edges.iter().map(|edge| survivors.iter().position(|it| it == edge));
        moved.collect::<Option<Vec<_>>>().is_some_and(|edges| {
            applicable(rule, &world.scene(after))
                .iter()
                .any(|it| it.edges == edges && it.binding == found.binding)
        })
    };
    let is_own = |found: &Match| victim == step.rule && found.is_same(&step.at);
    rule.level == world.grammar[step.rule].level
        && applicable(rule, &world.scene(before)).iter().any(|it| !is_own(it) && !still_applies(it))
}
