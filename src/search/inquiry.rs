//! What is known so far about one goal.

use itertools::Itertools;

use super::Settings;
use crate::explore::Elites;
use crate::grammar::{Bounds, Goal};
use crate::rewrite::{Rulebook, Trace};

pub struct Inquiry<'g> {
    pub goal: &'g Goal,
    pub best: Option<Best>,
    /// By start graph.
    pub starts: Vec<Knowledge>,
    pub elites: Vec<Elites>,
    pub polish: Polish,
    /// Else it is only a part of those that are.
    pub is_asked: bool,
    pub turn: Turn,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    Due,
    /// One of its parts has no test yet.
    Waiting,
    /// It is a part of no open goal.
    Needless,
}

/// Whether a much smaller test is looked for, though the smallest was not asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Polish {
    Needless,
    /// Exploring or a narrow estimate led to the test, and may have gone a long way round.
    Due,
    Going,
}

#[derive(Clone, Copy)]
pub struct Best {
    pub run: usize,
    pub size: usize,
    pub cost: usize,
}

impl Best {
    pub fn of(run: usize, trace: &Trace, book: &Rulebook) -> Best {
        Best { run, size: trace.size(book), cost: trace.cost(book) }
    }

    pub fn beats(self, other: Option<Best>, settings: &Settings) -> bool {
        let weight =
            |it: Best| if settings.smallest { (it.size, it.cost) } else { (it.cost, it.size) };
        other.is_none_or(|other| weight(self) < weight(other))
    }

    /// Whether it has a step of a rule with a cost.
    pub fn is_dear(self) -> bool {
        self.cost > self.size
    }
}

/// About the tests that begin at one start graph.
#[derive(Clone)]
pub struct Knowledge {
    /// None that is smaller meets the goal within the bound on translating steps.
    pub least_size: usize,
    /// Why there is none at all, once that is proved.
    pub obstacle: Option<String>,
}

/// What one attempt adds.
pub enum Finding {
    Test(Trace),
    /// No test has this many generating steps or fewer, within the bound on translating steps.
    NoneUpTo(Option<usize>),
    Infeasible(String),
}

impl<'g> Inquiry<'g> {
    /// With a lower bound on the size of a test, for each start graph.
    pub fn new(goal: &'g Goal, is_asked: bool, least_sizes: &[usize]) -> Inquiry<'g> {
        let starts = least_sizes.iter().map(|&least_size| Knowledge { least_size, obstacle: None });
        let elites = least_sizes.iter().map(|_| Elites::default()).collect();
        Inquiry {
            goal,
            best: None,
            starts: starts.collect(),
            elites,
            polish: Polish::Needless,
            is_asked,
            turn: Turn::Due,
        }
    }

    /// The bounds on a test from this start that would still be of use, if there can be one.
    pub fn wanted(&self, start: usize, settings: &Settings) -> Option<Bounds> {
        let generate = match self.best {
            Some(best) if self.polish == Polish::Going && best.is_dear() => {
                let most =
                    if settings.smallest { Some(best.size) } else { settings.bounds.generate };
                Some(most.unwrap_or(usize::MAX).min(best.cost - 1))
            }
            Some(best) if self.polish == Polish::Going => Some(best.size * 9 / 10),
            Some(_) if !settings.smallest || !self.is_asked => return None,
            Some(best) => Some(best.size.checked_sub(1)?),
            None => settings.bounds.generate,
        };
        let Knowledge { least_size, obstacle } = &self.starts[start];
        let has_room = *least_size <= generate.unwrap_or(usize::MAX - 1);
        (has_room && obstacle.is_none()).then_some(Bounds { generate, ..settings.bounds })
    }

    pub fn is_open(&self, settings: &Settings) -> bool {
        (0..self.starts.len()).any(|start| self.wanted(start, settings).is_some())
    }

    /// Why the goal is infeasible, if it is so from every start.
    pub fn obstacle(&self) -> Option<String> {
        let obstacles: Option<Vec<_>> =
            self.starts.iter().map(|it| it.obstacle.as_deref()).collect();
        Some(obstacles?.into_iter().unique().join("; "))
    }
}
