//! Checks that a list of steps is a derivation and a run, and tells which goals it meets.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::causality::reached_from;
use super::{Causality, Flow, Frame, Machine, Rulebook, Step, chain_ends, visible};
use crate::grammar::{Bounds, Clause, Goal, RuleId};
use crate::graph::Graph;

/// A derivation and then a run, with edges numbered as a [`Machine`] numbers them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Trace {
    /// Which of the grammar's start graphs.
    pub start: usize,
    pub steps: Vec<Step>,
}

impl Trace {
    /// The number of generating steps.
    pub fn size(&self, book: &Rulebook) -> usize {
        self.steps.partition_point(|step| book[step.rule].rule.level == 0)
    }

    /// The sum of their costs.
    pub fn cost(&self, book: &Rulebook) -> usize {
        self.steps[..self.size(book)].iter().map(|step| book[step.rule].rule.cost).sum()
    }

    /// What its steps cost beyond 1 each.
    pub fn surcharge(&self, book: &Rulebook) -> usize {
        self.cost(book) - self.size(book)
    }

    /// The graph that the generating steps leave, as users see it.
    pub fn input(&self, book: &Rulebook) -> Graph {
        let start = &book.grammar.starts[self.start].graph;
        visible(
            book.grammar,
            Machine::after(book, start, &self.steps[..self.size(book)]).graph(start),
        )
    }
}

/// The step of a trace that the grammar does not allow, or its length if the input is not one.
#[derive(Debug)]
pub struct Illegal(pub usize);

/// What happened in a legal trace.
#[derive(Clone)]
pub struct Replay<'b> {
    pub machine: Machine<'b>,
    pub size: usize,
    /// Whether the last phase may end where the trace does.
    pub complete: bool,
    rules: Vec<RuleId>,
    feeders: Vec<SmallVec<usize, 4>>,
    firings: FxHashMap<RuleId, Vec<usize>>,
    /// For each edge, the step that made it.
    makers: Vec<Option<usize>>,
    /// The clauses about states, each with the number of steps after which it was first met.
    watched: IndexMap<Clause, Option<usize>, FxBuildHasher>,
    /// How many more edges may be tried in looking for them.
    fuel: u64,
}

impl<'b> Replay<'b> {
    /// Only `goals` can be asked about afterwards.
    pub fn of<'a>(
        book: &'b Rulebook<'b>,
        trace: &Trace,
        goals: impl IntoIterator<Item = &'a Goal>,
    ) -> Result<Replay<'b>, Illegal> {
        Replay::with_fuel(book, trace, goals, &mut { u64::MAX })
    }

    /// As [`Replay::of`], but a step also counts as illegal once watching for the goals has burnt the fuel.
    pub(crate) fn with_fuel<'a>(
        book: &'b Rulebook<'b>,
        trace: &Trace,
        goals: impl IntoIterator<Item = &'a Goal>,
        fuel: &mut u64,
    ) -> Result<Replay<'b>, Illegal> {
        let mut replay = Replay { fuel: *fuel, ..Replay::begin(book, trace.start, goals) };
        for (number, step) in trace.steps.iter().enumerate() {
            let is_legal = replay.step(step).is_some();
            *fuel = replay.fuel;
            (is_legal && *fuel > 0).then_some(()).ok_or(Illegal(number))?;
        }
        let has_input = replay.has_input();
        replay.complete =
            replay.advance_to(book.grammar.last_level()) && replay.machine.may_end_level();
        if has_input && replay.fuel > 0 { Ok(replay) } else { Err(Illegal(trace.steps.len())) }
    }

    pub(crate) fn begin<'a>(
        book: &'b Rulebook<'b>,
        start: usize,
        goals: impl IntoIterator<Item = &'a Goal>,
    ) -> Replay<'b> {
        Replay::over(Machine::new(book, &book.grammar.starts[start].graph), goals)
    }

    /// In the first phase, with no derivation.
    pub(crate) fn at_input<'a>(
        book: &'b Rulebook<'b>,
        input: &Graph,
        goals: impl IntoIterator<Item = &'a Goal>,
    ) -> Replay<'b> {
        let mut machine = Machine::new(book, input);
        machine.enter(1);
        Replay::over(machine, goals)
    }

    fn over<'a>(machine: Machine<'b>, goals: impl IntoIterator<Item = &'a Goal>) -> Replay<'b> {
        let watched = (goals.into_iter().flat_map(|goal| &goal.clauses))
            .filter(|clause| matches!(clause, Clause::Blocked { .. } | Clause::Disables(..)));
        let mut replay = Replay {
            makers: vec![None; machine.store().next_id() as usize],
            machine,
            size: 0,
            complete: false,
            fuel: u64::MAX,
            rules: Vec::new(),
            feeders: Vec::new(),
            firings: FxHashMap::default(),
            watched: watched.map(|clause| (clause.clone(), None)).collect(),
        };
        replay.look_for_blocked();
        replay
    }

    fn has_input(&mut self) -> bool {
        self.machine.level() > 0 || self.machine.may_end_level()
    }

    /// Whether the steps so far are a test for the goal, with no further level ended.
    pub(crate) fn meets_here(&mut self, goal: &Goal) -> bool {
        let is_last = self.machine.level() == self.machine.book.grammar.last_level();
        self.complete = is_last && goal.banned().next().is_some() && self.machine.may_end_level();
        self.meets_within(goal, Bounds::default()).is_some() && self.has_input()
    }

    /// All that the past means for the goal: how far each clause has come, and for each edge a
    /// number that tells which chains of `feeds` or `reaches` it would continue.
    pub(crate) fn standing(&self, goal: &Goal) -> (Vec<usize>, Vec<usize>) {
        let mut standing = vec![self.machine.level()];
        let mut fronts = Vec::new();
        for clause in &goal.clauses {
            let is_met = self.met_after(clause).is_some();
            match *clause {
                Clause::Never(_) => continue,
                _ if is_met => {}
                Clause::Fires { rule, .. } => standing.push(self.steps_of(rule).len()),
                Clause::Feeds(ref chain) => {
                    fronts
                        .extend((1..chain.len()).map(|links| {
                            chain_ends(&Clause::Feeds(chain[..links].to_vec()), self)
                        }));
                }
                Clause::Reaches(source, _) => {
                    let reached = reached_from(source, self.step_count(), self);
                    fronts.push(reached.iter_ones().merge(self.steps_of(source)).collect());
                }
                _ => {}
            }
            standing.push(if is_met { usize::MAX } else { 0 });
        }
        let continued = |maker: &Option<usize>| {
            fronts
                .iter()
                .positions(|front| maker.is_some_and(|step| front.contains(&step)))
                .collect_vec()
        };
        let continued = self.makers.iter().map(continued).collect_vec();
        let present = self.machine.store().present().map(|edge| &continued[edge as usize]);
        let kinds = present.sorted().dedup().collect_vec();
        standing.extend(kinds.iter().flat_map(|kind| kind.iter().copied().chain([usize::MAX])));
        (standing, continued.iter().map(|own| kinds.partition_point(|&kind| kind < own)).collect())
    }

    /// The number of translating steps after which the goal is met, if it is within the bounds.
    pub fn meets_within(&self, goal: &Goal, bounds: Bounds) -> Option<usize> {
        let mut met = goal.clauses.iter().map(|clause| self.met_after(clause));
        let translating = met.fold_options(self.size, usize::max)? - self.size;
        bounds.admit(self.size, translating).then_some(translating)
    }

    pub(crate) fn met_after(&self, clause: &Clause) -> Option<usize> {
        match clause {
            Clause::Fires { rule, times } => Some(self.firings.get(rule)?.get(times - 1)? + 1),
            Clause::Feeds(_) | Clause::Reaches(..) => Some(chain_ends(clause, self).first()? + 1),
            Clause::Blocked { .. } | Clause::Disables(..) => *self.watched.get(clause)?,
            Clause::Never(rule) => {
                (self.complete && !self.firings.contains_key(rule)).then_some(self.rules.len())
            }
        }
    }

    pub(crate) fn advance_to(&mut self, level: usize) -> bool {
        while self.machine.level() < level && self.machine.may_end_level() {
            self.machine.enter(self.machine.level() + 1);
            self.look_for_blocked();
        }
        self.machine.level() == level
    }

    pub(crate) fn step(&mut self, step: &Step) -> Option<()> {
        let level = self.machine.book[step.rule].rule.level;
        if !self.advance_to(level) || self.machine.outranking(step.rule).is_some() {
            return None;
        }
        let mut frame = self.machine.applicable(step)?;
        let at_risk = self.matches_at_risk(step.rule, &frame);
        let number = self.rules.len();
        self.size += usize::from(level == 0);
        self.rules.push(step.rule);
        self.feeders.push(step.edges.iter().filter_map(|&it| self.makers[it as usize]).collect());
        self.firings.entry(step.rule).or_default().push(number);
        self.machine.fire(step.rule, &mut frame);
        self.makers.resize(self.machine.store().next_id() as usize, Some(number));
        for (clause, victim) in at_risk {
            if self.machine.applicable(&victim).is_none() {
                self.watched[clause] = Some(number + 1);
            }
        }
        self.look_for_blocked();
        Some(())
    }

    /// The applicable matches whose loss in this step would meet a clause, each with that clause.
    fn matches_at_risk(&mut self, rule: RuleId, own: &Frame) -> Vec<(usize, Step)> {
        let book = self.machine.book;
        let mut at_risk = Vec::new();
        for (index, (clause, met)) in self.watched.iter().enumerate() {
            let &Clause::Disables(culprit, victim) = clause else { continue };
            if culprit == rule && met.is_none() && book[victim].rule.level == self.machine.level() {
                let (matcher, store) = (&book[victim], self.machine.store());
                let mut frame = Frame { fuel: self.fuel, ..matcher.frame() };
                let _ = matcher.matches(store, &mut frame, None, |frame| {
                    let is_own = victim == rule && own.is_same_match(frame, &matcher.rule);
                    if !is_own && !matcher.is_blocked(store, frame) {
                        at_risk.push((index, Step::at(book, victim, frame)));
                    }
                    Flow::Continue(())
                });
                self.fuel = frame.fuel;
            }
        }
        at_risk
    }

    fn look_for_blocked(&mut self) {
        let (store, level) = (self.machine.store(), self.machine.level());
        for (clause, met) in &mut self.watched {
            let &Clause::Blocked { rule, nac } = clause else { continue };
            let matcher = &self.machine.book[rule];
            let only_that_nac = |frame: &mut Frame| match matcher.blockers(store, frame).eq([nac]) {
                true => Flow::Break(()),
                false => Flow::Continue(()),
            };
            if met.is_none() && matcher.rule.level == level {
                let mut frame = Frame { fuel: self.fuel, ..matcher.frame() };
                *met = matcher
                    .matches(store, &mut frame, None, only_that_nac)
                    .is_break()
                    .then_some(self.rules.len());
                self.fuel = frame.fuel;
            }
        }
    }
}

impl Causality for Replay<'_> {
    fn step_count(&self) -> usize {
        self.rules.len()
    }

    fn rule_of(&self, step: usize) -> RuleId {
        self.rules[step]
    }

    fn feeders(&self, step: usize) -> impl Iterator<Item = usize> {
        self.feeders[step].iter().copied()
    }

    fn steps_of(&self, rule: RuleId) -> Vec<usize> {
        self.firings.get(&rule).cloned().unwrap_or_default()
    }
}
