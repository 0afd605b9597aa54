//! The inputs that add nothing.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Coverage, Standing};

impl Coverage {
    /// In order, inputs that can all be dropped with no goal losing its standing. Large ones go
    /// first. One that is undecided about a hole stays, since it may be the one that meets it,
    /// and so does each that meets a goal which must not happen.
    pub fn redundant(&self) -> Vec<usize> {
        let upheld_by = |input: usize| {
            self.standings.iter().enumerate().positions(move |(goal, best)| {
                *best > Standing::None && self.inputs[input].standing(goal) == *best
            })
        };
        let mut upholders = vec![0_u32; self.goals.len()];
        (0..self.inputs.len()).flat_map(upheld_by).for_each(|goal| upholders[goal] += 1);
        let failures = self.failures().collect_vec();
        let by_size = (0..self.inputs.len())
            .sorted_by_key(|&input| Reverse((self.inputs[input].graph.edges.len(), input)));
        let dropped = by_size.filter(|&input| {
            let is_spare = upheld_by(input)
                .all(|goal| upholders[goal] > 1 && self.standings[goal] != Standing::Undecided)
                && failures.iter().all(|&goal| self.inputs[input].standing(goal) < Standing::May);
            if is_spare {
                upheld_by(input).for_each(|goal| upholders[goal] -= 1);
            }
            is_spare
        });
        dropped.sorted().collect()
    }
}
