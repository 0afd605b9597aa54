//! Parts the left side of a rule into its edges, which the net matches, and its predicates.

use crate::grammar::{Pattern, Rule};
use crate::rewrite::{Join, Matcher};

pub struct Split {
    /// For the edges, and the conditions on them alone.
    pub edges: Matcher,
    /// At a match of the edges: each way to choose the other variables.
    pub choices: Join,
    /// At a match of the edges with its choices: whether the predicates hold.
    pub test: Join,
}

impl Split {
    /// `None` if the rule keeps no predicate.
    pub fn of(rule: &Rule) -> Option<Split> {
        let Pattern { atoms, calls, conditions, .. } = &rule.left;
        if calls.is_empty() {
            return None;
        }
        let (on_edges, on_choices) = (conditions.iter().cloned())
            .partition(|it| it.variables().all(|&var| var < rule.chosen.start));
        let left = Pattern { atoms: atoms.clone(), conditions: on_edges, ..Pattern::default() };
        let join = |conditions, bound: usize| {
            let pattern = Pattern { calls: calls.clone(), conditions, ..Pattern::default() };
            Join::new(&pattern, (0..rule.variables.len()).map(|var| var < bound).collect(), None)
        };
        Some(Split {
            edges: Matcher::new(Rule { left, make: Vec::new(), nacs: Vec::new(), ..rule.clone() }),
            choices: join(on_choices, rule.chosen.start),
            test: join(Vec::new(), rule.chosen.end),
        })
    }
}
