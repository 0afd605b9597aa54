//! Best-first search over plans.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::cause::Cause;
use super::decision::Decision;
use super::flaws::{First, Flaw};
use super::schema::Schemas;
use super::state::{Mark, Plan};
use crate::analysis::{Analysis, Cost, Estimate, links_from};
use crate::budget::{Budget, Exhausted, Within};
use crate::grammar::{Bounds, Clause, Goal};
use crate::graph::Graph;
use crate::rewrite::Trace;

/// How a search leans. No one style suits every grammar, and each loses no test.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub first: First,
    /// How much more the estimate counts than the cost so far, in percent.
    pub greed_percent: Cost,
    /// The share of its estimate that a loose need pays to use an edge that is there already.
    pub reuse_percent: Cost,
    /// Whether threats wait until only loose nonterminals are needed.
    pub defers_threats: bool,
}

pub struct Problem<'p> {
    pub(super) analysis: &'p Analysis<'p>,
    pub(super) schemas: &'p Schemas,
    pub(super) estimate: &'p Estimate,
    pub(super) start: usize,
    pub(super) goal: &'p Goal,
    pub(super) bounds: Bounds,
    pub(super) style: Style,
    /// For each `reaches` clause, by its index: the links from its first rule to each other.
    pub(super) links: Vec<Vec<Option<usize>>>,
    last_level: usize,
    levels_to_end: usize,
}

pub enum Outcome {
    Test(Trace),
    /// Proved. The causes stand with the most frequent first.
    NoTest {
        within_bounds_only: bool,
        causes: Vec<Cause>,
    },
    /// Every plan was tried, but some could be neither completed nor refuted.
    Undecided,
}

impl<'p> Problem<'p> {
    /// `estimate` is that of the start graph with the index `start`.
    pub fn new(
        (analysis, schemas): (&'p Analysis<'p>, &'p Schemas),
        (start, estimate): (usize, &'p Estimate),
        goal: &'p Goal,
        bounds: Bounds,
        style: Style,
    ) -> Problem<'p> {
        let links = goal.clauses.iter().map(|clause| match *clause {
            Clause::Reaches(source, _) => links_from(analysis.book, source),
            _ => Vec::new(),
        });
        let (links, grammar) = (links.collect(), analysis.book.grammar);
        let (last_level, levels_to_end) = (goal.last_level(grammar), goal.levels_to_end(grammar));
        Problem {
            analysis,
            schemas,
            estimate,
            start,
            goal,
            bounds,
            style,
            links,
            last_level,
            levels_to_end,
        }
    }

    pub(super) fn start_graph(&self) -> &'p Graph {
        &self.analysis.book.grammar.starts[self.start].graph
    }

    pub(super) fn last_level(&self) -> usize {
        self.last_level
    }

    /// Whether the goal is met only after no rule of this level applies.
    pub(super) fn must_end(&self, level: usize) -> bool {
        level < self.levels_to_end && !self.analysis.book.grammar.levels[level].partial
    }
}

/// Keeps a search to a few hundred megabytes.
const MAX_NODES: usize = 3_000_000;

/// Hands each promising plan to `complete`, until that makes a test of one.
pub fn plan(
    problem: &Problem,
    budget: &mut Budget,
    mut complete: impl FnMut(&Trace, &mut Budget) -> Within<Option<Trace>>,
) -> Within<Outcome> {
    let Some(size) = problem.analysis.closing.debt_of(problem.analysis.book, problem.start_graph())
    else {
        return Ok(Outcome::NoTest { within_bounds_only: false, causes: Vec::new() });
    };
    let mut search = Search {
        plan: Plan::new(problem, size),
        nodes: Vec::new(),
        queue: BinaryHeap::new(),
        path: Vec::new(),
        causes: IndexMap::default(),
        is_proof: true,
    };
    search.plan.find_threats();
    search.branch(Flaw::new(vec![Decision::Begin], Cause::Clash), budget)?;
    while let Some((_, node)) = search.queue.pop() {
        if search.nodes.len() > MAX_NODES {
            return Err(Exhausted);
        }
        search.go_to(node);
        match search.plan.next_flaw() {
            Err(cause) => search.blame(cause),
            Ok(Some(flaw)) => search.branch(flaw, budget)?,
            Ok(None) => {
                if let Some(sketch) = search.plan.sketch()
                    && let Some(test) = complete(&sketch, budget)?
                {
                    return Ok(Outcome::Test(test));
                }
                let is_last = search.plan.totals.is_thorough;
                let options = vec![if is_last { Decision::Abandon } else { Decision::BeThorough }];
                search.branch(Flaw::new(options, Cause::Clash), budget)?;
            }
        }
        budget.spend(20 + search.plan.work.take())?;
    }
    Ok(search.conclusion())
}

struct Search<'p> {
    plan: Plan<'p>,
    nodes: Vec<Node>,
    /// Among equally promising nodes, the newest goes first.
    queue: BinaryHeap<(Reverse<Cost>, usize)>,
    /// The nodes whose decisions the plan holds, each with the state before it.
    path: Vec<(usize, Mark)>,
    causes: IndexMap<Cause, usize, FxBuildHasher>,
    is_proof: bool,
}

struct Node {
    parent: usize,
    /// The length of the path up to its parent.
    depth: usize,
    decision: Decision,
}

impl Search<'_> {
    fn go_to(&mut self, target: usize) {
        let mut route = vec![target];
        loop {
            let Node { parent, depth, .. } = self.nodes[route[route.len() - 1]];
            if depth == 0 || self.path.get(depth - 1).is_some_and(|&(node, _)| node == parent) {
                if let Some(&(_, mark)) = self.path.get(depth) {
                    self.plan.undo(mark);
                }
                self.path.truncate(depth);
                break;
            }
            route.push(parent);
        }
        for node in route.into_iter().rev() {
            self.path.push((node, self.plan.mark()));
            self.plan
                .refine(self.nodes[node].decision)
                .expect("it was possible when it was queued");
            self.plan.find_threats();
        }
    }

    fn branch(&mut self, flaw: Flaw, budget: &mut Budget) -> Within<()> {
        let (mark, known_nodes) = (self.plan.mark(), self.nodes.len());
        let parent = self.path.last().map_or(0, |&(node, _)| node);
        for decision in flaw.options.into_iter().rev() {
            if matches!(decision, Decision::Abandon) {
                self.is_proof = false;
                continue;
            }
            match self.plan.refine(decision) {
                Ok(()) => {
                    self.queue.push((Reverse(self.priority()), self.nodes.len()));
                    self.nodes.push(Node { parent, depth: self.path.len(), decision });
                }
                Err(cause) => self.blame(cause),
            }
            self.plan.undo(mark);
            budget.spend(10 + self.plan.work.take())?;
        }
        if let Some(need) = flaw.need {
            self.plan.note_branching(need, self.nodes.len() - known_nodes);
        }
        if self.nodes.len() == known_nodes
            || matches!(flaw.cause, Cause::Pending(_) | Cause::Inhibited(..))
        {
            self.blame(flaw.cause);
        }
        Ok(())
    }

    fn priority(&self) -> Cost {
        let outstanding = self.plan.totals.outstanding + self.plan.demand_cost();
        100 * self.plan.totals.cost + self.plan.problem.style.greed_percent * outstanding
    }

    fn blame(&mut self, cause: Cause) {
        *self.causes.entry(cause).or_default() += 1;
    }

    fn conclusion(mut self) -> Outcome {
        if !self.is_proof {
            return Outcome::Undecided;
        }
        self.causes.sort_by_key(|_, &count| Reverse(count));
        let within_bounds_only = self.causes.contains_key(&Cause::Bound);
        Outcome::NoTest { within_bounds_only, causes: self.causes.into_keys().collect() }
    }
}
