//! Builds a changed derivation and runs the translator on it.

use fastrand::Rng;
use itertools::Itertools;

use super::builder::Builder;
use super::derivation::Derivation;
use super::mutation::Change;
use super::trial::Trial;
use crate::analysis::Basics;
use crate::budget::{Budget, Within};
use crate::grammar::{Clause, Goal, RuleId};
use crate::rewrite::{Machine, Trace};

pub struct Workshop<'a> {
    pub basics: &'a Basics<'a>,
    pub start: usize,
    /// After [`Workshop::build`] it holds the input.
    pub machine: Machine<'a>,
    pub trial: Trial,
    pub random: Rng,
}

/// How many steps a derivation may gain besides the spare ones.
const MAX_GROWTH: usize = 60;

impl<'a> Workshop<'a> {
    pub fn new(basics: &'a Basics<'a>, start: usize, seed: u64) -> Workshop<'a> {
        let book = basics.book;
        let machine = Machine::over(book.empty_store(), book, &book.grammar.starts[start].graph);
        Workshop { basics, start, machine, trial: Trial::default(), random: Rng::with_seed(seed) }
    }

    /// Lets the rules of these goals go first where a phase leaves the order open.
    pub fn favour<'g>(&mut self, goals: impl IntoIterator<Item = &'g Goal>) {
        let (grammar, goals) = (self.basics.book.grammar, Vec::from_iter(goals));
        self.machine.preference.first =
            goals.iter().flat_map(|it| it.required()).unique().collect();
        let chains = goals.iter().flat_map(|it| &it.clauses).filter_map(|clause| match clause {
            Clause::Feeds(chain) => Some(chain),
            _ => None,
        });
        let links = chains.flat_map(|chain| chain.iter().copied().tuple_windows());
        self.trial.links =
            links.filter(|&(a, b)| a != b && grammar[a].level == grammar[b].level).collect();
    }

    /// The generating steps among these.
    pub fn derivation_of(&self, trace: &Trace) -> Derivation {
        let book = self.basics.book;
        let start = &book.grammar.starts[self.start].graph;
        let (mut derivation, mut machine) = (Derivation::empty(start), Machine::new(book, start));
        for step in &trace.steps[..trace.size(book)] {
            machine.repeat(step);
            derivation.push(&machine, step.clone());
        }
        derivation
    }

    /// `None` if no input of at most that size comes of it.
    pub fn build(
        &mut self,
        parent: &Derivation,
        change: Change,
        max_size: usize,
        budget: &mut Budget,
    ) -> Within<Option<Derivation>> {
        let start = &self.basics.book.grammar.starts[self.start].graph;
        let max_size = max_size.min(parent.size() + change.spare + MAX_GROWTH);
        let mut builder =
            Builder::new(self.basics, start, &mut self.machine, &mut self.random, max_size);
        builder.vary(parent, change.site, change.mutation);
        budget.spend(200 + 40 * parent.size())?;
        Ok(builder
            .finish(change.spare)
            .map(|built| Derivation { rotation: parent.rotation, ..built }))
    }

    /// Runs what was just built, as [`Trial::run`] says.
    pub fn run(
        &mut self,
        derivation: &Derivation,
        watched: &[RuleId],
        (last_level, max_translating): (usize, usize),
        budget: &mut Budget,
    ) -> Within<()> {
        self.machine.preference.rotation = derivation.rotation;
        self.trial.run(
            self.basics,
            &mut self.machine,
            derivation,
            watched,
            last_level,
            max_translating,
        );
        budget.spend(self.trial.work)
    }

    /// A random input with about so many steps more than the least, and a run of it.
    pub fn random_run(&mut self, spare: usize, budget: &mut Budget) -> Within<Option<Trace>> {
        let empty = self.derivation_of(&Trace::default());
        let change = Change { spare: self.random.usize(..=spare), ..Change::NONE };
        let Some(mut derivation) = self.build(&empty, change, usize::MAX, budget)? else {
            return Ok(None);
        };
        let grammar = self.basics.book.grammar;
        derivation.rotation = self.random.usize(..=grammar.rules.len());
        self.run(&derivation, &[], (grammar.last_level(), usize::MAX), budget)?;
        Ok(Some(self.trace()))
    }

    /// Of the last run.
    pub fn trace(&self) -> Trace {
        Trace { start: self.start, steps: self.trial.steps.clone() }
    }
}
