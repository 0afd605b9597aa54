//! Which rules make and use each fact, and so which can feed which.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::grammar::{Purpose, Rule, RuleId};
use crate::graph::{BitSet, EdgeId};

/// That of one level. A fact has a number as an offer, and an [`EdgeId`] once it is in the table.
#[derive(Default)]
pub struct Traffic {
    /// By offer.
    makers: Vec<BitSet>,
    /// By fact: its offer, and the rules that take or keep it.
    facts: Vec<(usize, BitSet)>,
    /// The token of a merge, and an offer that it has moved.
    moves: IndexSet<(EdgeId, usize), FxBuildHasher>,
}

impl Traffic {
    pub fn add_fact(&mut self, offer: usize) {
        self.facts.push((offer, BitSet::default()));
    }

    pub fn note_use(&mut self, rule: RuleId, fact: EdgeId) {
        self.facts[fact as usize].1.insert(rule);
    }

    /// What a shadow moves counts as made by the step that left the token.
    pub fn note_made(&mut self, (id, rule): (RuleId, &Rule), matched: &[EdgeId], offer: usize) {
        match (rule.purpose, rule.taken, matched) {
            (Purpose::Shadow, 1, &[_, token]) => _ = self.moves.insert((token, offer)),
            (Purpose::Shadow, ..) => {}
            _ => self.makers_of(offer).insert(id),
        }
    }

    pub fn makers_of(&mut self, offer: usize) -> &mut BitSet {
        if self.makers.len() <= offer {
            self.makers.resize(offer + 1, BitSet::default());
        }
        &mut self.makers[offer]
    }

    /// Adds to the rules that each rule is fed by, and returns the makers of each fact.
    pub fn finish(mut self, feeders: &mut [BitSet]) -> Vec<BitSet> {
        let (moves, mut grew) = (std::mem::take(&mut self.moves), true);
        // A token may itself be moved, by an earlier merge of its step.
        while std::mem::take(&mut grew) {
            for &(token, offer) in &moves {
                let movers = self.makers_of(self.facts[token as usize].0).clone();
                let makers = self.makers_of(offer);
                grew |= movers.iter().any(|it| !makers.contains(it));
                makers.unite(&movers);
            }
        }
        let facts = std::mem::take(&mut self.facts).into_iter();
        let makers = facts.map(|(offer, users)| {
            let makers = std::mem::take(self.makers_of(offer));
            users.iter().for_each(|user| feeders[user].unite(&makers));
            makers
        });
        makers.collect()
    }
}
