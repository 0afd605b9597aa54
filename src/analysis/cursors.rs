//! Finds the cursors on tokens, which never go back.
//!
//! A *cursor* is a position on the labels of a [`Token`] that each step keeps, raises,
//! or moves to a younger node. No two steps can then advance from the same value, and that is what
//! makes two emitted instructions adjacent.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::tokens::{Token, token_with, within};
use crate::grammar::{Atom, Expr, Operator, Rule, RuleId, Var};
use crate::graph::Label;
use crate::rewrite::Rulebook;

/// A step of the rule moves a cursor away from the value of a variable, for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advance {
    pub cursor: usize,
    pub from: Var,
    /// How many integers it passes, from that one on.
    pub stride: i64,
    /// The atom of the edge that leads to the next node, if one does.
    pub along: Option<usize>,
}

pub struct Cursors {
    by_rule: Vec<Vec<Advance>>,
}

type Positions = IndexMap<Label, usize, FxBuildHasher>;

impl Cursors {
    pub fn new(book: &Rulebook) -> Cursors {
        let mut cursors = Cursors { by_rule: vec![Vec::new(); book.grammar.rules.len()] };
        let (mut covered, mut known) = (Token::default(), Vec::new());
        let moved = book.grammar.rules.iter().filter(|rule| rule.level > 0).flat_map(|rule| {
            let is_new = |term: &Expr| {
                term.as_var().map_or(term.is_computed(), |it| rule.fresh.contains(it))
            };
            let is_passed_on = |atom: &Atom| rule.take().iter().any(|it| it.label == atom.label);
            rule.make.iter().filter(move |atom| atom.terms.iter().any(is_new) || is_passed_on(atom))
        });
        for label in moved.map(|atom| atom.label).unique() {
            let unseen = Some(label).filter(|label| !covered.contains(label));
            let Some(token) = unseen.and_then(|label| token_with(book, &[label])) else { continue };
            let moves = moves(book, &token);
            let seeds =
                token.iter().flat_map(|&label| (0..label.arity()).map(move |at| (label, at)));
            for positions in seeds.map(|seed| trace_cursor(&moves, seed)) {
                if !known.contains(&positions) {
                    for (rule, advance) in
                        advances(book, &moves, &positions, known.len()).unwrap_or_default()
                    {
                        cursors.by_rule[rule].push(advance);
                    }
                    known.push(positions);
                }
            }
            covered.extend(token);
        }
        cursors
    }

    pub fn advances(&self, rule: RuleId) -> &[Advance] {
        &self.by_rule[rule]
    }
}

/// A rule that takes the token, with the atom that it takes and the one that it makes.
struct Move<'a> {
    id: RuleId,
    rule: &'a Rule,
    from: &'a Atom,
    to: Option<&'a Atom>,
}

/// Leaves out the rules that take two tokens, as they never fire.
fn moves<'a>(book: &'a Rulebook, token: &Token) -> Vec<Move<'a>> {
    let rules = book.grammar.rules.iter().enumerate();
    let as_move = |(id, rule): (RuleId, &'a Rule)| {
        let from = within(rule.take(), token).exactly_one().ok()?;
        Some(Move { id, rule, from, to: within(&rule.make, token).next() })
    };
    rules.filter_map(as_move).collect()
}

/// The variable of a term that adds nothing or something positive to it, and how much.
fn raised(term: &Expr) -> Option<(Var, i64)> {
    match term {
        Expr::Var(var) => Some((*var, 0)),
        Expr::Computed(Operator::Add, sides) => match &**sides {
            [Expr::Var(var), Expr::Value(amount)] | [Expr::Value(amount), Expr::Var(var)] => {
                Some((*var, amount.as_int().filter(|&it| it >= 0)?))
            }
            _ => None,
        },
        _ => None,
    }
}

/// Guesses the positions that the seed's term flows through, forward and backward.
fn trace_cursor(moves: &[Move], seed: (Label, usize)) -> Positions {
    let mut positions = Positions::from_iter([seed]);
    let carries =
        |taken: &Expr, made: &Expr| raised(made).is_some_and(|it| taken.as_var() == Some(&it.0));
    let next = |positions: &Positions, Move { from, to, .. }: &Move| {
        let to = (*to)?;
        match (positions.get(&from.label), positions.get(&to.label)) {
            (Some(&at), None) => {
                Some((to.label, to.terms.iter().position(|it| carries(&from.terms[at], it))?))
            }
            (None, Some(&at)) => {
                Some((from.label, from.terms.iter().position(|it| carries(it, &to.terms[at]))?))
            }
            _ => None,
        }
    };
    let to_fresh = |positions: &Positions, Move { rule, from, to, .. }: &Move| {
        let to = to.filter(|to| {
            positions.contains_key(&from.label) && !positions.contains_key(&to.label)
        })?;
        let is_fresh = |term: &Expr| term.as_var().is_some_and(|var| rule.fresh.contains(var));
        Some((to.label, to.terms.iter().position(is_fresh)?))
    };
    while let Some((label, position)) = (moves.iter().find_map(|it| next(&positions, it)))
        .or_else(|| moves.iter().find_map(|it| to_fresh(&positions, it)))
    {
        positions.insert(label, position);
    }
    positions
}

/// `None` if the guess is no cursor. A step that ends the token advances too.
fn advances(
    book: &Rulebook,
    moves: &[Move],
    positions: &Positions,
    cursor: usize,
) -> Option<Vec<(RuleId, Advance)>> {
    let mut advances = Vec::new();
    for Move { id, rule, from, to } in moves {
        let Some(&at) = positions.get(&from.label) else { continue };
        let own = from.terms[at].as_var().copied();
        let (stride, along) = match to {
            None => (1, None),
            Some(to) => match raised(&to.terms[*positions.get(&to.label)?])? {
                (var, stride) if Some(var) == own => (stride, None),
                (var, _) if rule.fresh.contains(&var) => (1, None),
                (var, _) => {
                    (1, Some(rule.left.atoms.iter().position(|it| leads_on(book, it, own, var))?))
                }
            },
        };
        advances.extend(
            own.filter(|_| stride > 0).map(|from| (*id, Advance { cursor, from, stride, along })),
        );
    }
    Some(advances)
}

/// Whether each edge that fits the atom was born with the node `to`, when `from` was there already.
fn leads_on(book: &Rulebook, atom: &Atom, from: Option<Var>, to: Var) -> bool {
    let position = |var| atom.terms.iter().position(|term| *term == Expr::Var(var));
    let Some((from, to)) = from.and_then(position).zip(position(to)) else { return false };
    let mut at_start = book.grammar.starts.iter().flat_map(|start| &start.graph.edges);
    at_start.all(|edge| edge.label != atom.label)
        && book.making(atom.label, 0..usize::MAX).iter().all(|made| {
            let rule = &book[made.rule].rule;
            let is_fresh = |at: usize| {
                rule.make[made.atom].terms[at].as_var().is_some_and(|it| rule.fresh.contains(it))
            };
            is_fresh(to) && !is_fresh(from)
        })
}
