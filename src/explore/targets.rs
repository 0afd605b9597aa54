//! Which rules an exploration steers toward, besides those of its goal.

use itertools::Itertools;

use crate::grammar::{Atom, Expr, Goal, RuleId};
use crate::rewrite::{Rulebook, Use};

#[derive(Default)]
pub struct Targets {
    /// Sorted: the goal's rules, and some on the way to them that have never fired.
    pub watched: Vec<RuleId>,
    /// The rules that make what those need, with repeats.
    pub suppliers: Vec<RuleId>,
}

const MAX_STEPPING_STONES: usize = 4;

impl Targets {
    /// `is_met` says whether the edges that runs have had for that atom of a rule will do.
    pub fn new(
        book: &Rulebook,
        goal: &Goal,
        has_fired: impl Fn(RuleId) -> bool,
        is_met: impl Fn(RuleId, usize) -> bool,
    ) -> Targets {
        let mut targets =
            Targets { watched: goal.required().unique().collect(), suppliers: Vec::new() };
        targets.suppliers.clone_from(&targets.watched);
        let (room, mut next) = (targets.watched.len() + MAX_STEPPING_STONES, 0);
        while let Some(&id) = targets.watched.get(next) {
            next += 1;
            let rule = &book[id].rule;
            let seen = book
                .grammar
                .predicates
                .sights(rule)
                .into_iter()
                .flat_map(|it| book.making(it.label, 0..rule.level + 1));
            targets.suppliers.extend(seen.map(|it| it.rule).filter(|&it| has_fired(it)));
            let wants_blocking = goal.clauses.iter().any(|it| it.firings().is_empty());
            let blocking = rule.nacs.iter().flat_map(|nac| &nac.atoms).filter(|_| wants_blocking);
            for (index, atom) in rule.left.atoms.iter().chain(blocking).enumerate() {
                let made = |it: &Use| &book[it.rule].rule.make[it.atom];
                let makers = book
                    .making(atom.label, 0..rule.level + 1)
                    .iter()
                    .filter(|it| made(it).may_equal(atom));
                let makers =
                    makers.sorted_by_key(|it| (vagueness(made(it), atom), it.level)).collect_vec();
                targets
                    .suppliers
                    .extend(makers.iter().map(|it| it.rule).filter(|&it| has_fired(it)));
                let unseen = makers
                    .iter()
                    .map(|it| it.rule)
                    .filter(|it| !has_fired(*it) && !targets.watched.contains(it));
                if index < rule.left.atoms.len() && !is_met(id, index) {
                    let stones =
                        unseen.unique().take(2.min(room - targets.watched.len())).collect_vec();
                    targets.watched.extend(stones);
                }
            }
        }
        targets.watched.sort_unstable();
        targets
    }
}

/// How many of the values that are wanted the maker does not write itself.
fn vagueness(made: &Atom, wanted: &Atom) -> usize {
    let pairs = made.terms.iter().zip(&wanted.terms);
    pairs.filter(|(made, wanted)| matches!(wanted, Expr::Value(_)) && made != wanted).count()
}
