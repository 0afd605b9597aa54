//! The ways to meet a need, and what that is likely to cost.

use bitvec::vec::BitVec;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cause::{Cause, Refined};
use super::classes::Value;
use super::decision::Decision;
use super::escorting::Escort;
use super::search::Problem;
use super::state::{NeedId, PlaceId, Plan, Undo};
use crate::analysis::{Cost, Sorts};
use crate::grammar::{Expr, RuleId};
use crate::graph::{Edge, Term, Terms};
use crate::rewrite::Use;

/// What was known about an open need when its terms last changed.
#[derive(Clone, Copy, Default)]
pub struct Outlook<'p> {
    pub cost: Cost,
    /// Counted up to [`MANY`].
    pub options: usize,
    /// Whether it names a known node.
    pub is_anchored: bool,
    /// Whether a place of the plan seems made for it, so that it costs nothing.
    pub is_at_hand: bool,
    /// The terms of the cheapest fact that fits.
    pub likely: Option<&'p [Term]>,
}

impl Outlook<'_> {
    /// Whether the edge could be anywhere.
    pub fn is_loose(&self) -> bool {
        !self.is_anchored && !self.is_at_hand
    }
}

const MANY: usize = 16;

/// The price of an edge that may be possible but that the estimate never came to, as it found
/// edges up to some cost first.
pub fn uncharted(dearest: Cost) -> Cost {
    60 + 2 * dearest.min(MAX_COST)
}

/// Remembers what the estimate said.
pub struct Guide<'p> {
    problem: &'p Problem<'p>,
    answers: FxHashMap<(usize, Edge), Option<Forecast<'p>>>,
    /// By rule: whether a test for the goal can hold a step of it.
    usable: BitVec,
}

type Forecast<'p> = (Cost, Option<&'p [Term]>);

impl<'p> Guide<'p> {
    pub fn new(problem: &'p Problem<'p>) -> Guide<'p> {
        let rules = 0..problem.analysis.book.grammar.rules.len();
        let mut usable: BitVec =
            rules.map(|it| problem.estimate.possible().rule_cost(it).is_some()).collect();
        problem.goal.banned().for_each(|rule| usable.set(rule, false));
        Guide { problem, answers: FxHashMap::default(), usable }
    }

    pub fn can_fire(&self, rule: RuleId) -> bool {
        self.usable[rule]
    }

    fn forecast(&mut self, level: usize, edge: Edge) -> Option<Forecast<'p>> {
        let Problem { estimate, analysis, .. } = *self.problem;
        *self.answers.entry((level, edge)).or_insert_with_key(|(_, Edge { label, terms })| {
            if !terms
                .iter()
                .enumerate()
                .all(|(at, &it)| analysis.ranges.at(*label, at).contains(it))
            {
                return None;
            }
            let (bound, _) = estimate.possible().fitting(level, *label, terms).next()?;
            Some(match estimate.cheap.fitting(level, *label, terms).next() {
                Some((cost, likely)) => (cost, Some(likely)),
                None => (uncharted(bound.max(estimate.cheap.dearest(level, *label))), None),
            })
        })
    }
}

/// Keeps sums of costs from overflowing.
const MAX_COST: Cost = 1 << 36;

impl<'p> Plan<'p> {
    /// Renews the outlook of the needs that the steps touched from `first` on may bear upon.
    pub fn review_needs(&mut self, first: usize, first_new_place: usize) -> Refined {
        let mut needs: smallvec::SmallVec<NeedId, 32> =
            self.touched[first..].iter().flat_map(|&step| self.steps[step].needs.clone()).collect();
        for place in first_new_place..self.places.len() {
            let same_label = &self.needs_by_label[self.places[place].label];
            self.charge(same_label.len() / 4);
            let may_use = |&&it: &&NeedId| {
                self.needs[it].place.is_none() && self.is_near(it, place as PlaceId)
            };
            needs.extend(same_label.iter().filter(may_use).copied());
        }
        needs.retain(|need| self.needs[*need].place.is_none());
        needs.sort_unstable();
        needs.dedup();
        for need in needs {
            let outlook = self.outlook(need)?;
            let old = std::mem::replace(&mut self.needs[need].outlook, outlook);
            self.totals.outstanding = self.totals.outstanding - old.cost + outlook.cost;
            self.trail.push(Undo::Outlook(need, old));
        }
        Ok(())
    }

    /// Whether the need has more options than its outlook said.
    pub fn recount_options(&mut self, need: NeedId) -> bool {
        let old = self.needs[need].outlook;
        let options = (self.makers(need).take(MANY).count()
            + self.linkable(need).take(MANY).count())
        .min(MANY);
        if options > old.options {
            self.needs[need].outlook.options = options;
            self.trail.push(Undo::Outlook(need, old));
        }
        options > old.options
    }

    fn outlook(&mut self, id: NeedId) -> Refined<Outlook<'p>> {
        let (level, edge) = self.abstracted(id);
        let Some((cost, likely)) = self.guide.forecast(level, edge) else {
            return Err(self.why_unmet(id));
        };
        self.check_not_feared(id)?;
        let is_anchored =
            self.needs[id].terms.iter().any(|&it| self.classes.resolve(it).as_node().is_some());
        let (mut options, mut is_at_hand) = (self.makers(id).take(MANY).count(), false);
        for place in self.linkable(id) {
            options += 1;
            is_at_hand |= self.is_near(id, place);
            if options >= MANY && (is_at_hand || !is_anchored) {
                break;
            }
        }
        self.charge(10 + options);
        if options == 0 {
            return Err(self.why_unmet(id));
        }
        let cost = if is_at_hand { 0 } else { cost.min(MAX_COST) };
        Ok(Outlook { cost, options: options.min(MANY), is_anchored, is_at_hand, likely })
    }

    /// Whether the place shares a node with the need, or is just what it asks for.
    pub fn is_near(&self, need: NeedId, place: PlaceId) -> bool {
        let pairs = || {
            let pairs = self.needs[need].terms.iter().zip(&self.place(place).terms);
            pairs.map(|(&a, &b)| (self.classes.resolve(a), self.classes.resolve(b)))
        };
        pairs().any(|(a, b)| a == b && a.as_node().is_some()) || pairs().all(|(a, b)| a == b)
    }

    /// The level of the need, and its edge with sorts for nodes.
    pub fn abstracted(&self, need: NeedId) -> (usize, Edge) {
        let need = &self.needs[need];
        let terms: Terms =
            need.terms.iter().map(|&it| self.sort_of(self.classes.resolve(it))).collect();
        (self.steps[need.step].stage / 2, Edge { label: need.label, terms })
    }

    fn sort_of(&self, term: Term) -> Term {
        let analysis = self.problem.analysis;
        match (self.origin(term), term.as_node()) {
            (Some((step, var)), _) => {
                let node = (self.steps[step].rule, var - self.rule(step).fresh.start);
                let value = |var| self.classes.resolve(self.unknown(step, var));
                analysis.sorts.of_fresh_node(&analysis.constants, node, value)
            }
            (None, Some(node)) => Sorts::of_start_node(node),
            _ if term.is_unknown() => Term::ANY,
            _ => term,
        }
    }

    fn linkable(&self, need: NeedId) -> impl Iterator<Item = PlaceId> {
        let places = &self.places_by_label[self.needs[need].label];
        self.charge(places.len() / 2);
        places.iter().copied().filter(move |&place| self.can_link(need, place))
    }

    /// The atoms of rules by which a new step could meet the need.
    fn makers(&self, need: NeedId) -> impl Iterator<Item = Use> {
        let need = &self.needs[need];
        let stage = self.steps[need.step].stage;
        let first_level = usize::from(stage > 0 && self.book.is_nonterminal(need.label));
        let wanted: smallvec::SmallVec<Value, 6> =
            need.terms.iter().map(|&it| self.classes.value(it)).collect();
        let uses = self.book.making(need.label, first_level..stage / 2 + 1);
        uses.iter().copied().filter(move |made| {
            let rule = &self.book[made.rule].rule;
            let (made_terms, all_wanted) = (&rule.make[made.atom].terms, &wanted);
            let may_be = |(term, &wanted): (&Expr, &Value)| match *term {
                Expr::Value(value) => self.classes.may_unify(wanted, Value::Known(value)),
                Expr::Var(var) if rule.fresh.contains(&var) => {
                    matches!(wanted, Value::Open { .. })
                        && self.classes.may_unify(wanted, Value::Known(Term::node(0)))
                        && made_terms
                            .iter()
                            .zip(&all_wanted[..])
                            .all(|(other, &its)| other == term || its != wanted)
                }
                _ => true,
            };
            self.guide.can_fire(made.rule) && made_terms.iter().zip(&wanted).all(may_be)
        })
    }

    pub fn ways_to_meet(&self, need: NeedId) -> Vec<Decision> {
        if let Some(Escort::Comes(place)) = self.escort(need) {
            return place.map(|place| Decision::Link { need, place }).into_iter().collect();
        }
        let mut places = self.linkable(need).collect_vec();
        if places.len() > MANY / 4 {
            self.drop_later_nodes(need, &mut places);
        }
        let made =
            self.makers(need).map(|it| Decision::Produce { need, rule: it.rule, atom: it.atom });
        places.into_iter().map(|place| Decision::Link { need, place }).chain(made).collect()
    }

    /// Leaves out the places that would hand a step a node which is made after it. One search
    /// serves them all, where trying each would take one each.
    fn drop_later_nodes(&self, need: NeedId, places: &mut Vec<PlaceId>) {
        let mut later = self.visited.borrow_mut();
        for (position, &term) in self.needs[need].terms.iter().enumerate() {
            let Value::Open { root, .. } = self.classes.value(term) else { continue };
            let users = self.classes.members_of(root).map(|it| self.owners[it as usize]);
            self.visit(users, &mut later, None);
            places.retain(|&place| {
                let offered = self.classes.resolve(self.place(place).terms[position]);
                self.origin(offered).is_none_or(|(maker, _)| !later[maker])
            });
        }
    }

    pub fn why_unmet(&self, id: NeedId) -> Cause {
        let need = &self.needs[id];
        let rule = self.steps[need.step].rule;
        let places = self.places_by_label[need.label].iter().filter(|&&place| self.fits(id, place));
        let rivals = places.filter_map(|&place| Some((place, self.rival(id, place)?)));
        match rivals.into_iter().find(|&(_, rival)| rival != need.step) {
            Some((place, rival)) if self.place(place).taker == Some(rival) => {
                Cause::Taken(self.steps[rival].rule, rule, need.label)
            }
            Some((_, reader)) => Cause::Taken(rule, self.steps[reader].rule, need.label),
            None => Cause::Unmade(rule, need.label),
        }
    }
}
