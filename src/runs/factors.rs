//! The markings that a phase can end in: the net's own, plus one alternative of each factor.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::chains::Fronts;
use super::histories::{Histories, History};
use super::net::Net;
use super::places::Place;
use crate::budget::{Budget, Within};

/// Sorted by place, with no count of 0.
pub type Tokens = Vec<(Place, i32)>;

/// Alternatives that are independent of those of all other factors.
pub struct Factor(pub Vec<Alternative>);

pub struct Alternative {
    pub tokens: Tokens,
    /// The ways that lead to it.
    pub history: History,
}

pub fn summed(mut tokens: Tokens) -> Tokens {
    tokens.sort_unstable_by_key(|&(place, _)| place);
    tokens.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        kept.1 += if is_same { next.1 } else { 0 };
        is_same
    });
    tokens.retain(|&(_, count)| count != 0);
    tokens
}

impl Factor {
    pub fn tokens(&self) -> impl Iterator<Item = (Place, i32)> {
        self.0.iter().flat_map(|alternative| &alternative.tokens).copied()
    }

    /// The runs that lead to any of the alternatives.
    pub fn history(&self, histories: &mut Histories) -> History {
        histories.any_of(&self.0.iter().map(|alternative| alternative.history).collect_vec())
    }

    /// Leaves only what the alternatives differ in once the phase has ended, and joins equal ones.
    pub fn simplify(
        &mut self,
        net: &mut Net,
        histories: &mut Histories,
        budget: &mut Budget,
    ) -> Within<()> {
        budget.spend(4 * self.tokens().count())?;
        self.hand_over_common_tokens(net);
        let mut merged = IndexMap::<Tokens, Vec<History>, FxBuildHasher>::default();
        for Alternative { tokens, history } in &self.0 {
            let tokens = tokens.iter().map(|&(place, count)| (aged(net, place), count));
            merged.entry(summed(tokens.collect())).or_default().push(*history);
        }
        let alternative = |(tokens, ways): (Tokens, Vec<History>)| Alternative {
            tokens,
            history: histories.any_of(&ways),
        };
        self.0 = merged.into_iter().map(alternative).collect();
        self.hand_over_common_tokens(net);
        Ok(())
    }

    /// Moves the least count of each place, which may be negative, into the net's marking.
    fn hand_over_common_tokens(&mut self, net: &mut Net) {
        let all = self.tokens().sorted_unstable().collect_vec();
        let least = |counts: &[(Place, i32)]| match counts[0] {
            (place, count) if counts.len() < self.0.len() => (place, count.min(0)),
            first => first,
        };
        let common =
            all.chunk_by(|a, b| a.0 == b.0).map(least).filter(|it| it.1 != 0).collect_vec();
        if common.is_empty() {
            return;
        }
        common.iter().for_each(|&(place, count)| net.add_tokens(place, count));
        for Alternative { tokens, .. } in &mut self.0 {
            tokens.extend(common.iter().map(|&(place, count)| (place, -count)));
            *tokens = summed(std::mem::take(tokens));
        }
    }
}

/// The place without the fronts that no later phase can use.
fn aged(net: &mut Net, place: Place) -> Place {
    if net.places.fronts(place).is_empty() {
        return place;
    }
    let (edge, fronts) = (net.places.store.edge(place), Fronts::from(net.places.fronts(place)));
    net.place((edge.label, &edge.terms), &fronts, net.level + 1).0
}
