//! Sorts goals by their form, whether a criterion made them or a user did.

use serde::Serialize;

use crate::grammar::{Clause, Goal};

/// Named after the criterion that makes such goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Rules,
    Pairs,
    Triples,
    Feeds,
    Conflicts,
    Nacs,
    Nesting,
    Other,
}

impl Kind {
    pub fn of(goal: &Goal) -> Kind {
        let only_fires = goal.clauses.iter().all(|it| matches!(it, Clause::Fires { times: 1, .. }));
        match &goal.clauses[..] {
            [_] if only_fires => Kind::Rules,
            [_, _] if only_fires => Kind::Pairs,
            [_, _, _] if only_fires => Kind::Triples,
            [Clause::Feeds(chain)] if chain.len() == 2 => Kind::Feeds,
            [Clause::Disables(..)] => Kind::Conflicts,
            [Clause::Blocked { .. }] => Kind::Nacs,
            [Clause::Reaches(..)] => Kind::Nesting,
            _ => Kind::Other,
        }
    }
}
