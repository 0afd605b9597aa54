//! What the actions of a rule do, by going through all edges.

use ruleprobe::grammar::{Action, Atom, Expr, Grammar, Rule};
use ruleprobe::graph::{Edge, Kind, Label, Term};

use super::matching::Match;

/// The positions of the edges that the actions remove, and of those that they make anew.
pub fn affected(grammar: &Grammar, rule: &Rule, found: &Match, edges: &[Edge]) -> [Vec<usize>; 2] {
    let node = |var: usize| found.binding[var].filter(|term| term.as_node().is_some());
    let left = || (0..edges.len()).filter(|at| !found.edges[..rule.taken].contains(at));
    let (mut dropped, mut deleted) = (Vec::new(), Vec::new());
    for action in &rule.actions {
        match *action {
            Action::Drop(var) => dropped.extend(node(var)),
            Action::Delete(var) => deleted.extend(node(var)),
            Action::Merge(..) | Action::Remove(_) | Action::Relabel(..) => {}
        }
    }
    let is_dropped =
        |edge: &Edge, dropped: &[Term]| edge.terms.first().is_some_and(|it| dropped.contains(it));
    while let Some(owned) =
        left().map(|at| &edges[at]).filter(|edge| is_dropped(edge, &dropped)).find_map(|edge| {
            let slots = edge.terms.iter().zip(grammar.declarations.labels.get(&edge.label)?);
            let mut owned = slots.filter(|(_, slot)| slot.is_owned).map(|(&term, _)| term);
            owned.find(|term| term.as_node().is_some() && !dropped.contains(term))
        })
    {
        dropped.push(owned);
    }
    let goes = |&at: &usize| {
        let removes =
            |it: &Action| matches!(it, Action::Remove(atom) if fits(atom, found, &edges[at]));
        is_dropped(&edges[at], &dropped)
            || edges[at].terms.iter().any(|it| deleted.contains(it))
            || rule.actions.iter().any(removes)
    };
    let changes = |&at: &usize| {
        !goes(&at)
            && (new_label(rule, found, &edges[at]).is_some()
                || merged(rule, found, &edges[at]) != edges[at])
    };
    [left().filter(goes).collect(), left().filter(changes).collect()]
}

pub fn new_label(rule: &Rule, found: &Match, edge: &Edge) -> Option<Label> {
    rule.actions.iter().find_map(|action| match action {
        Action::Relabel(old, new) if fits(old, found, edge) => Some(new.label),
        _ => None,
    })
}

fn fits(atom: &Atom, found: &Match, edge: &Edge) -> bool {
    let agree = |(wanted, &term): (&Expr, &Term)| match *wanted {
        Expr::Var(var) => found.binding[var] == Some(term),
        Expr::Value(value) => value == term || matches!(value.kind(), Kind::Unknown(_)),
        Expr::Computed(..) => unreachable!(),
    };
    atom.label == edge.label && atom.terms.iter().zip(&edge.terms).all(agree)
}

/// Each merge also renames the variables of the later ones.
pub fn merged(rule: &Rule, found: &Match, edge: &Edge) -> Edge {
    let (mut edge, mut binding) = (edge.clone(), found.binding.clone());
    for action in &rule.actions {
        let Action::Merge(node, into) = *action else { continue };
        let (node, into) = (binding[node].unwrap(), binding[into].unwrap());
        let terms = edge.terms.iter_mut().chain(binding.iter_mut().flatten());
        terms
            .filter(|term| **term == node && node.as_node().is_some())
            .for_each(|term| *term = into);
    }
    edge
}
