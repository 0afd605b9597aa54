//! The loop of solving, rehearsing and learning, and its use on a complete prefix.

use super::cnf::Lit;
use super::formula::{Formula, Moment};
use super::rehearsal::{Lesson, Played, Stage, rehearse};
use super::sat::{Answer, Sat};
use crate::analysis::Closing;
use crate::budget::{Budget, Within};
use crate::grammar::{Bounds, Clause, Goal};
use crate::rewrite::{Causality, Trace, chain_ends};
use crate::unfold::{EventId, Net};

/// A test among the net's configurations, or `None` if there is none within the bounds.
pub fn search_prefix(
    mut net: &Net,
    closing: &Closing,
    goal: &Goal,
    bounds: Bounds,
    budget: &mut Budget,
) -> Within<Option<Trace>> {
    budget.spend(net.event_count() as usize / 4)?;
    if goal.clauses.iter().any(|clause| lacks_events(net, clause)) {
        return Ok(None);
    }
    let mut query = Query::new(net, goal, bounds, false, budget)?;
    query.formula.cnf.add([query.met]);
    query.bound(net, closing, bounds, budget)?;
    loop {
        match query.round(&mut net, &[], |event| event as usize, budget)? {
            Round::Test(trace) => return Ok(Some(trace)),
            Round::Learned(_) => {}
            Round::Core(_) => return Ok(None),
        }
    }
}

/// Spares the encoding of a net that plainly holds no test.
fn lacks_events(net: &Net, clause: &Clause) -> bool {
    match *clause {
        Clause::Fires { rule, times } => net.steps_of(rule).len() < times,
        Clause::Feeds(_) | Clause::Reaches(..) => chain_ends(clause, net).is_empty(),
        Clause::Disables(culprit, _) => net.steps_of(culprit).is_empty(),
        Clause::Blocked { .. } | Clause::Never(_) => false,
    }
}

pub struct Query<'a> {
    pub formula: Formula,
    /// Implies the goal.
    pub met: Lit,
    goal: &'a Goal,
    sat: Sat,
}

pub enum Round {
    /// The model was a test as it stood.
    Test(Trace),
    /// The model was ruled out. If it had an order, this is how it played.
    Learned(Option<Played>),
    /// There is no model, given these of the assumptions.
    Core(Vec<Lit>),
}

impl<'a> Query<'a> {
    pub fn new(
        net: &Net,
        goal: &'a Goal,
        bounds: Bounds,
        growing: bool,
        budget: &mut Budget,
    ) -> Within<Query<'a>> {
        let mut formula = Formula::new(goal.last_level(net.book.grammar), bounds, growing);
        formula.catch_up(net, budget)?;
        let met = formula.meets(net, goal, budget)?;
        Ok(Query { formula, met, goal, sat: Sat::new(budget)? })
    }

    pub fn catch_up(&mut self, net: &Net, budget: &mut Budget) -> Within<()> {
        if self.formula.catch_up(net, budget)? {
            self.met = self.formula.meets(net, self.goal, budget)?;
        }
        Ok(())
    }

    /// Solves once. Where the model leaves the order open, events fire by their `position`.
    pub fn round<'b>(
        &mut self,
        stage: &mut impl Stage<'b>,
        assumed: &[Lit],
        position: impl Fn(EventId) -> usize,
        budget: &mut Budget,
    ) -> Within<Round> {
        let model = match self.sat.solve(&mut self.formula.cnf, assumed, budget)? {
            Answer::Model(model) => model,
            Answer::Core(core) => return Ok(Round::Core(core)),
        };
        let precedence = self.formula.precedence(stage.net(), |literal| model.holds(literal));
        budget.spend(10 * precedence.edge_count())?;
        let Some(events) = self.formula.linearise(stage.net(), &precedence, position) else {
            return Ok(Round::Learned(None));
        };
        let played = rehearse(stage, &events, self.goal, budget)?;
        if played.lessons.is_empty() {
            return Ok(Round::Test(played.trace));
        }
        let net = stage.net();
        self.catch_up(net, budget)?;
        for lesson in &played.lessons {
            match lesson {
                Lesson::Inhibited(event, places) => {
                    let fires = self.formula.fires(*event);
                    self.formula.exclude(net, fires, places, Moment::Event(*event));
                }
                Lesson::Pending(step, moment) => {
                    self.formula.silence(net, step, *moment, budget)?
                }
            }
        }
        Ok(Round::Learned(Some(played)))
    }

    /// Counts surpluses, not generating steps: the sum is the same, and shows itself sooner.
    fn bound(
        &mut self,
        net: &Net,
        closing: &Closing,
        to: Bounds,
        budget: &mut Budget,
    ) -> Within<()> {
        let debt = closing.debt_of(net.book, net.start_graph());
        let mut limit = |limit: Option<usize>, weight: &dyn Fn(EventId) -> usize| {
            let Some(limit) = limit else {
                self.formula.cnf.add([]);
                return Ok(());
            };
            let weighted = |it| std::iter::repeat_n(self.formula.fires(it), weight(it));
            let counted = (0..net.event_count()).flat_map(weighted);
            let counted: Vec<_> = counted.filter(|&fires| fires != Lit::FALSE).collect();
            budget.spend(if counted.len() > limit { 10 * counted.len() * limit } else { 0 })?;
            self.formula.cnf.at_most(&counted, limit);
            Ok(())
        };
        if let Some(size) = to.generate {
            let surplus = |event| closing.surplus(net.rule_id(event)).unwrap_or(0);
            limit(debt.and_then(|debt| size.checked_sub(debt)), &surplus)?;
        }
        if to.translate.is_some() {
            limit(to.translate, &|event| usize::from(net.level(event) > 0))?;
        }
        Ok(())
    }
}
