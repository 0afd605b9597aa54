//! Answers the goals that name a generating rule, by the derivations of an input.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Origin;
use super::parsing::{Derivation, Orders, Parser};
use crate::budget::Budget;
use crate::grammar::{Clause, Goal, GoalSet, Grammar};
use crate::graph::{BitSet, Graph};
use crate::rewrite::{Causality, Flow, Replay, Rulebook, Trace, chain_ends};
use crate::runs::{Examiner, Input, Meeting};

/// The runs of all derivations together get this many times the work of one.
const DERIVATIONS_IN_FULL: u64 = 8;
const WORK_PER_REPLAYED_STEP: usize = 16;

pub struct Derived<'a> {
    book: &'a Rulebook<'a>,
    goals: &'a GoalSet,
    examiner: Examiner<'a>,
    parser: Parser<'a>,
    /// By clause: itself as a goal, if the derivation alone decides it.
    of_derivation: Vec<Option<Goal>>,
    /// The generating part of each chain that goes on into the run.
    chain_heads: Vec<Clause>,
    /// The goals that may be met by some orders of the same generating steps and not by others.
    order_bound: Vec<usize>,
}

pub fn names_generating_rule(grammar: &Grammar, goal: &Goal) -> bool {
    goal.clauses.iter().flat_map(Clause::rules).any(|rule| grammar[rule].level == 0)
}

impl<'a> Derived<'a> {
    pub fn new(book: &'a Rulebook<'a>, goals: &'a GoalSet) -> Derived<'a> {
        let generates = |rule: &usize| book.grammar[*rule].level == 0;
        let alone = |clause: &Clause| {
            let is_generating = clause.rules().iter().all(generates);
            is_generating.then(|| Goal::of(book.grammar, vec![clause.clone()]))
        };
        let of_derivation = goals.clauses.iter().map(alone).collect_vec();
        let into_run = goals.clauses.iter().zip(&of_derivation).filter(|(_, it)| it.is_none());
        let heads = into_run.flat_map(|(clause, _)| match *clause {
            Clause::Feeds(ref chain) if generates(&chain[0]) => {
                vec![Clause::Feeds(chain.iter().copied().take_while(generates).collect())]
            }
            Clause::Reaches(source, _) if generates(&source) => {
                let further = book.grammar.levels[0].rules.clone();
                let further = further.map(|rule| Clause::Reaches(source, rule));
                further.chain([Clause::Feeds(vec![source])]).collect()
            }
            _ => Vec::new(),
        });
        let is_about_states = |clause: usize| {
            matches!(goals.clauses[clause], Clause::Blocked { .. } | Clause::Disables(..))
                && of_derivation[clause].is_some()
        };
        let is_order_bound = |&goal: &usize| goals.clauses_of(goal).any(is_about_states);
        Derived {
            book,
            goals,
            examiner: Examiner::new(book, goals),
            parser: Parser::new(book),
            chain_heads: heads.unique().collect(),
            order_bound: (0..goals.goal_count()).filter(is_order_bound).collect(),
            of_derivation,
        }
    }

    /// By goal: the best that any derivation does.
    pub fn ask(&self, input: &Graph, budget: &Budget) -> (Origin, Vec<Option<Meeting>>) {
        let mut inquiry = Inquiry {
            derived: self,
            meetings: vec![None; self.goals.goal_count()],
            seen: FxHashSet::default(),
            asked: FxHashSet::default(),
            work_for_one: budget.left(),
            for_runs: budget.with_work(budget.left().saturating_mul(DERIVATIONS_IN_FULL)),
        };
        let has_seen_all = inquiry.go_through(input, Orders::One, budget);
        let origin = match (inquiry.seen.is_empty(), has_seen_all) {
            (false, _) => Origin::Derived,
            (true, true) => Origin::Underivable,
            (true, false) => Origin::Undecided,
        };
        let is_open = |&goal: &usize| inquiry.meetings[goal] != Some(Meeting::Always);
        if origin == Origin::Derived
            && self.order_bound.iter().any(is_open)
            && !inquiry.go_through(input, Orders::All, budget)
        {
            self.order_bound.iter().for_each(|&goal| inquiry.record(goal, Meeting::Undecided));
        }
        if !has_seen_all {
            (0..self.goals.goal_count()).for_each(|goal| inquiry.record(goal, Meeting::Undecided));
        }
        (origin, inquiry.meetings)
    }

    /// The goals that the derivation leaves to the run, or meets by itself.
    fn within_reach(&self, replay: &Replay) -> Vec<usize> {
        let is_met = |goal: &Goal| match goal.clauses[0] {
            Clause::Never(rule) => replay.steps_of(rule).is_empty(),
            _ => replay.meets_within(goal, Default::default()).is_some(),
        };
        let mut clauses = BitSet::default();
        let possible = self.of_derivation.iter().positions(|it| it.as_ref().is_none_or(is_met));
        possible.for_each(|clause| clauses.insert(clause));
        self.goals.met_by(&clauses).collect()
    }

    /// All that a run can tell of the derivation: which chains lead to each edge of the input.
    fn legacy(&self, Derivation { trace, edges }: &Derivation, replay: &Replay) -> u64 {
        let mut makers = vec![None; self.book.grammar.starts[trace.start].graph.edges.len()];
        for (number, step) in trace.steps.iter().enumerate() {
            makers.extend(self.book[step.rule].rule.make.iter().map(|_| Some(number)));
        }
        let reached = |head| {
            let ends = chain_ends(head, replay);
            let is_end = |step| ends.binary_search(&step).is_ok();
            edges.iter().positions(|&edge| makers[edge as usize].is_some_and(is_end)).collect_vec()
        };
        FxBuildHasher.hash_one(self.chain_heads.iter().map(reached).collect_vec())
    }
}

/// What is known so far about one input.
struct Inquiry<'a> {
    derived: &'a Derived<'a>,
    meetings: Vec<Option<Meeting>>,
    /// The hashes of the traces.
    seen: FxHashSet<u64>,
    /// Goals, each with a legacy under which its answer is known.
    asked: FxHashSet<(usize, u64)>,
    work_for_one: u64,
    for_runs: Budget,
}

impl Inquiry<'_> {
    /// False if a derivation that could matter may have been missed.
    fn go_through(&mut self, input: &Graph, orders: Orders, budget: &Budget) -> bool {
        let parser = &self.derived.parser;
        let ended = parser.each_derivation(input, orders, &mut budget.clone(), |it, budget| {
            self.look_at(&it, budget);
            let is_settled = self.meetings.iter().all(|&it| it == Some(Meeting::Always));
            if is_settled || self.for_runs.left() == 0 {
                Flow::Break(())
            } else {
                Flow::Continue(())
            }
        });
        ended.is_ok() && self.for_runs.left() > 0
    }

    fn look_at(&mut self, derivation: &Derivation, budget: &mut Budget) {
        let (derived, trace) = (self.derived, &derivation.trace);
        if !self.seen.insert(FxBuildHasher.hash_one(trace)) {
            return;
        }
        // Most inputs have one derivation, so the first is asked without being weighed.
        let is_first = self.seen.len() == 1;
        let watched = derived.of_derivation.iter().flatten().filter(|_| !is_first);
        let replay = Replay::of(derived.book, trace, watched).expect("its steps were all checked");
        if is_first || self.is_news(derivation, &replay, budget) {
            self.ask_runs(trace);
        }
    }

    fn is_news(&mut self, derivation: &Derivation, replay: &Replay, budget: &mut Budget) -> bool {
        let derived = self.derived;
        let clauses = derived.of_derivation.len() + derived.chain_heads.len();
        let work = (replay.size + 1) * (WORK_PER_REPLAYED_STEP + clauses / 8);
        // The search notices if that was the last of it.
        let _ = budget.spend(work);
        let legacy = derived.legacy(derivation, replay);
        let mut goals = derived.within_reach(replay);
        goals.retain(|&goal| {
            self.meetings[goal] != Some(Meeting::Always) && self.asked.insert((goal, legacy))
        });
        !goals.is_empty()
    }

    fn ask_runs(&mut self, trace: &Trace) {
        let ask = |share: &mut _| Ok(self.derived.examiner.ask(Input::Derived(trace), share));
        let answers = self.for_runs.lend(self.work_for_one, ask).ok().flatten();
        for (goal, meeting) in answers.expect("asking does not fail").goals {
            self.record(goal, meeting);
        }
    }

    fn record(&mut self, goal: usize, new: Meeting) {
        self.meetings[goal] = Some(match (self.meetings[goal].unwrap_or(new), new) {
            (Meeting::Always, _) | (_, Meeting::Always) => Meeting::Always,
            (old, new) if old == new => new,
            // One is met, and for one it is open whether that is forced.
            _ => Meeting::AtLeastOnce,
        });
    }
}
