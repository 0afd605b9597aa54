//! The depth-first search over moves, which tries steps that commute in one order only.

use super::form::{Form, Move};
use super::moves::Moves;
use super::{Derivation, Orders};
use crate::budget::{Budget, Within};

const WORK_PER_MOVE: usize = 8;

pub struct Search<'a> {
    form: Form<'a>,
    orders: Orders,
    limit: Limit,
    path: Vec<Fork>,
    has_begun: bool,
    /// Whether the limit has kept it from a path.
    pub was_cut: bool,
}

/// Steps that claim nothing may go on for ever, so each search has a limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Steps(usize),
    /// So many choices in a row may claim nothing. A whole walk along the input that has no
    /// alternatives counts as one.
    Patience(usize),
}

struct Fork {
    mark: usize,
    moves: Vec<Move>,
    tried: usize,
    /// Moves that need no try here, since every derivation with one has been seen in another order.
    asleep: Vec<Move>,
    /// Of the moves since the last claim.
    idleness: usize,
}

impl<'a> Search<'a> {
    pub fn new(form: Form<'a>, orders: Orders, limit: Limit) -> Search<'a> {
        Search { form, orders, limit, path: Vec::new(), has_begun: false, was_cut: false }
    }

    pub fn next(&mut self, budget: &mut Budget) -> Within<Option<Derivation>> {
        loop {
            let (asleep, idleness) = match std::mem::replace(&mut self.has_begun, true) {
                false => (Vec::new(), 0),
                true if self.path.is_empty() => return Ok(None),
                true => match self.advance(budget)? {
                    Some(arrival) => arrival,
                    None => continue,
                },
            };
            let is_full = self.limit == Limit::Steps(self.form.step_count());
            self.was_cut |= is_full;
            let mut moves = if is_full { self.stays(budget)? } else { self.moves(budget)? };
            budget.spend(moves.len() * asleep.len() / WORK_PER_MOVE)?;
            moves.retain(|it| !asleep.contains(it));
            self.path.push(Fork { mark: self.form.mark(), moves, tried: 0, asleep, idleness });
            if let Some(derivation) = self.form.derivation() {
                budget.spend(derivation.trace.steps.len())?;
                return Ok(Some(derivation));
            }
        }
    }

    /// Tries the last fork's next move. If that leads on: what sleeps there, and the idleness.
    fn advance(&mut self, budget: &mut Budget) -> Within<Option<(Vec<Move>, usize)>> {
        let Some(fork) = self.path.pop_if(|fork| fork.tried < fork.moves.len()) else {
            self.path.pop();
            return Ok(None);
        };
        let fork = self.path.push_mut(Fork { tried: fork.tried + 1, ..fork });
        let (next, earlier) = fork.moves[..fork.tried].split_last().expect("one is being tried");
        budget.spend(WORK_PER_MOVE)?;
        self.form.undo_to(fork.mark);
        let choice = self.form.input.next_id() as usize + 1;
        let cost = if fork.moves.len() > 1 { choice } else { 1 };
        let idleness = if next.is_idle() { fork.idleness + cost } else { 0 };
        let is_too_idle =
            matches!(self.limit, Limit::Patience(most) if idleness.div_ceil(choice) > most);
        self.was_cut |= is_too_idle;
        if is_too_idle || !self.form.make(next) {
            return Ok(None);
        }
        let asleep = fork.asleep.iter().chain(earlier).filter(|_| self.orders == Orders::One);
        budget.spend(fork.asleep.len() + earlier.len())?;
        let asleep = asleep.filter(|it| may_swap(&self.form, next, it));
        Ok(Some((asleep.cloned().collect(), idleness)))
    }

    /// Every derivation settles each open edge and claims each edge of the input. If all the moves
    /// that could ever do one of these things can be made now, no others need a try.
    fn moves(&self, budget: &mut Budget) -> Within<Vec<Move>> {
        let form = &self.form;
        let may_go_first = |it: &Move| match it {
            Move::Stay(..) => true,
            Move::Fire(step, _) => {
                self.orders == Orders::One && form.habits.may_go_first(form.book, step.rule)
            }
        };
        let enough = |moves: Moves| {
            (!moves.may_grow).then(|| moves.sorted()).filter(|it| it.iter().all(may_go_first))
        };
        for &edge in form.open.iter().rev() {
            let mut moves = Moves::new(form, budget);
            moves.settling(edge, |_| true)?;
            if let Some(moves) = enough(moves) {
                return Ok(moves);
            }
        }
        for edge in form.claimable() {
            let label = form.input.label(edge);
            budget.spend(1)?;
            if form.habits.is_lasting(label) && form.habits.is_made_freely(label) {
                let mut moves = Moves::new(form, budget);
                moves.claiming(edge)?;
                if let Some(moves) = enough(moves) {
                    return Ok(moves);
                }
            }
        }
        self.all_moves(budget)
    }

    fn stays(&self, budget: &mut Budget) -> Within<Vec<Move>> {
        let mut moves = Moves::new(&self.form, budget);
        self.form.open.last().into_iter().try_for_each(|&edge| moves.settling(edge, |_| false))?;
        Ok(moves.sorted())
    }

    fn all_moves(&self, budget: &mut Budget) -> Within<Vec<Move>> {
        let (form, mut moves) = (&self.form, Moves::new(&self.form, budget));
        form.open.iter().rev().try_for_each(|&edge| moves.settling(edge, |it| it.atom == 0))?;
        let mut takers_of_nothing =
            form.book.free_rules().filter(|&rule| form.book[rule].rule.taken == 0);
        takers_of_nothing.try_for_each(|rule| moves.of_rule(rule))?;
        Ok(moves.sorted())
    }
}

/// Whether `second` may still follow `first`, and could then as well have come before it.
fn may_swap(form: &Form, first: &Move, second: &Move) -> bool {
    match (first, second) {
        (Move::Fire(first, _), Move::Fire(second, _)) => {
            let taken = &second.edges[..form.book[second.rule].rule.taken];
            !form.habits.hinders(second.rule, first.rule)
                && !taken.iter().any(|edge| first.edges.contains(edge))
        }
        (Move::Fire(step, _), Move::Stay(edge, _)) | (Move::Stay(edge, _), Move::Fire(step, _)) => {
            !step.edges[..form.book[step.rule].rule.taken].contains(edge)
        }
        (Move::Stay(edge, _), Move::Stay(other, _)) => edge != other,
    }
}
