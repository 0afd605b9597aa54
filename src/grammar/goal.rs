//! What a test is asked to do.

use itertools::Itertools;

use super::{Grammar, Purpose, RuleId};
use crate::graph::quote;

/// Clauses that one derivation and run must all meet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    /// As the user spelled it.
    pub text: String,
    pub clauses: Vec<Clause>,
    /// Whether a test for it shows a dead rule to fire, or a check to fail.
    pub must_not_happen: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Clause {
    /// `a`, or `3 times a`.
    Fires { rule: RuleId, times: usize },
    /// `a feeds b feeds c`: two rules or more.
    Feeds(Vec<RuleId>),
    /// `a reaches b`.
    Reaches(RuleId, RuleId),
    /// `a blocked 2`, where `nac` counts from 0.
    Blocked { rule: RuleId, nac: usize },
    /// `a disables b`.
    Disables(RuleId, RuleId),
    /// `not a`.
    Never(RuleId),
}

/// The most generating steps that a test may have, and the most translating steps up to its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub generate: Option<usize>,
    pub translate: Option<usize>,
}

impl Bounds {
    pub fn admit(self, generating: usize, translating: usize) -> bool {
        self.generate.is_none_or(|most| generating <= most)
            && self.translate.is_none_or(|most| translating <= most)
    }
}

impl Goal {
    /// Spelled as a user would.
    pub fn of(grammar: &Grammar, clauses: Vec<Clause>) -> Goal {
        let is_denied = |clause: &Clause| match *clause {
            Clause::Blocked { rule, .. } => grammar[rule].purpose == Purpose::Check,
            _ => clause.firings().iter().any(|&(rule, _)| grammar[rule].purpose == Purpose::Dead),
        };
        let text = clauses.iter().map(|clause| clause.spelled(grammar)).join(" and ");
        Goal { text, must_not_happen: clauses.iter().any(is_denied), clauses }
    }

    /// One that no user sees, so it has no text.
    pub(crate) fn unnamed(clauses: impl IntoIterator<Item = Clause>) -> Goal {
        Goal { text: String::new(), clauses: clauses.into_iter().collect(), must_not_happen: false }
    }

    /// The rules that must have a match, with repeats.
    pub fn required(&self) -> impl Iterator<Item = RuleId> {
        self.clauses.iter().filter(|it| !matches!(it, Clause::Never(_))).flat_map(Clause::rules)
    }

    /// The rules that must not fire.
    pub fn banned(&self) -> impl Iterator<Item = RuleId> {
        self.clauses.iter().filter_map(|clause| match clause {
            Clause::Never(rule) => Some(*rule),
            _ => None,
        })
    }

    /// The last level whose steps matter.
    pub fn last_level(&self, grammar: &Grammar) -> usize {
        if self.banned().next().is_some() {
            return grammar.last_level();
        }
        let rules = self.clauses.iter().flat_map(Clause::rules);
        rules.map(|rule| grammar[rule].level).max().unwrap_or(0)
    }

    /// How many levels must have ended, from level 0 on, for the goal to be met.
    pub fn levels_to_end(&self, grammar: &Grammar) -> usize {
        let complete = self.banned().next().is_some();
        (self.last_level(grammar) + usize::from(complete)).max(1)
    }
}

impl Clause {
    pub fn fires(rule: RuleId) -> Clause {
        Clause::Fires { rule, times: 1 }
    }

    /// That the rule fires or, if it is a check or a probe, that it has a match.
    pub fn about(grammar: &Grammar, rule: RuleId) -> Clause {
        match grammar[rule].purpose {
            Purpose::Check | Purpose::Probe => {
                Clause::Blocked { rule, nac: grammar[rule].nacs.len() - 1 }
            }
            _ => Clause::fires(rule),
        }
    }

    fn spelled(&self, grammar: &Grammar) -> String {
        let name = |&rule: &RuleId| match ["and", "not"].contains(&grammar[rule].name.as_str()) {
            true => quote(&grammar[rule].name),
            false => grammar[rule].spelled().into_owned(),
        };
        match self {
            Clause::Fires { rule, times: 1 } => name(rule),
            Clause::Fires { rule, times } => format!("{times} times {}", name(rule)),
            Clause::Feeds(chain) => chain.iter().map(name).join(" feeds "),
            Clause::Reaches(a, b) => format!("{} reaches {}", name(a), name(b)),
            Clause::Blocked { rule, .. } if *self == Clause::about(grammar, *rule) => name(rule),
            Clause::Blocked { rule, nac } => format!("{} blocked {}", name(rule), nac + 1),
            Clause::Disables(a, b) => format!("{} disables {}", name(a), name(b)),
            Clause::Never(rule) => format!("not {}", name(rule)),
        }
    }
    /// The rules that must fire, each with how often at the least.
    pub fn firings(&self) -> Vec<(RuleId, usize)> {
        match *self {
            Clause::Fires { rule, times } => vec![(rule, times)],
            Clause::Disables(culprit, _) => vec![(culprit, 1)],
            Clause::Blocked { .. } | Clause::Never(_) => Vec::new(),
            Clause::Feeds(_) | Clause::Reaches(..) => {
                self.rules().into_iter().map(|it| (it, 1)).collect()
            }
        }
    }

    pub fn rules(&self) -> Vec<RuleId> {
        match *self {
            Clause::Fires { rule, .. } | Clause::Blocked { rule, .. } | Clause::Never(rule) => {
                vec![rule]
            }
            Clause::Feeds(ref chain) => chain.clone(),
            Clause::Reaches(first, second) | Clause::Disables(first, second) => vec![first, second],
        }
    }

    /// The outer and the inner rule, if it asks for one generating rule to be nested in another.
    pub fn nesting(&self, grammar: &Grammar) -> Option<(RuleId, RuleId)> {
        match *self {
            Clause::Reaches(a, b) if grammar[a].level == 0 && grammar[b].level == 0 => Some((a, b)),
            _ => None,
        }
    }
}
