//! Reasons why a goal is infeasible, in the grammar's own names.

use itertools::Itertools;

use crate::analysis::{Analysis, Facts, fed_by, links_from};
use crate::grammar::{Atom, Clause, Expr, Goal, RuleId};
use crate::graph::{Graph, Term, Terms, spell_name};
use crate::language::print_atom;
use crate::plan::Cause;
use crate::rewrite::Rulebook;

const CAUSES_NAMED: usize = 3;

/// A reason that needs no search.
pub fn plain_obstacle(
    analysis: &Analysis,
    start: &Graph,
    facts: &Facts,
    goal: &Goal,
) -> Option<String> {
    let book = analysis.book;
    if let Some(label) = unclosable(analysis, start.edges.iter().map(|edge| edge.label)) {
        return Some(format!("there is no input, since the nonterminal {label} cannot be closed"));
    }
    (goal.clauses.iter().find_map(|clause| clause_obstacle(book, clause)))
        .or_else(|| goal.required().find_map(|rule| rule_obstacle(analysis, facts, goal, rule)))
}

/// The reason for a search that ran out of plans.
pub fn searched_obstacle(book: &Rulebook, causes: &[Cause]) -> String {
    let named = causes.iter().filter_map(|cause| cause.describe(book)).unique().take(CAUSES_NAMED);
    match &named.collect_vec()[..] {
        [] => "the steps that it needs cannot all happen, in any order".to_owned(),
        [only] => only.clone(),
        several => format!("every way to it fails: {}", several.join("; or ")),
    }
}

fn unclosable(
    analysis: &Analysis,
    mut labels: impl Iterator<Item = crate::graph::Label>,
) -> Option<crate::graph::Label> {
    labels.find(|&label| analysis.book.is_nonterminal(label) && !analysis.closing.can_close(label))
}

fn clause_obstacle(book: &Rulebook, clause: &Clause) -> Option<String> {
    let (grammar, name) = (book.grammar, |rule: RuleId| book[rule].rule.spelled());
    match *clause {
        Clause::Feeds(ref chain) => {
            let (&a, &b) =
                chain.iter().tuple_windows().find(|(a, b)| !fed_by(book, **a).contains(b))?;
            let made = grammar[a].make.iter().map(|atom| atom.label).unique().join(", ");
            Some(if grammar[a].level > grammar[b].level {
                format!("{} fires only after the phase of {}", name(a), name(b))
            } else if made.is_empty() {
                format!("{} makes nothing", name(a))
            } else {
                format!("{} makes only {made}, which {} does not use", name(a), name(b))
            })
        }
        Clause::Reaches(a, b) if links_from(book, a)[b].is_none() => {
            Some(format!("nothing that {} makes leads to an edge that {} uses", name(a), name(b)))
        }
        Clause::Disables(a, b) if grammar[a].level != grammar[b].level => {
            Some(format!("{} and {} are in different phases", name(a), name(b)))
        }
        Clause::Disables(a, b) => {
            let meet = |own: &[Atom], other: &[Atom]| {
                own.iter().any(|it| other.iter().any(|o| o.may_equal(it)))
            };
            let interferes = meet(grammar[a].take(), &grammar[b].left.atoms)
                || grammar[b].nacs.iter().any(|nac| meet(&grammar[a].make, &nac.atoms));
            let (a, b) = (name(a), name(b));
            (!interferes).then(|| {
                format!("{a} takes nothing that {b} uses, and makes nothing that blocks it")
            })
        }
        _ => None,
    }
}

fn rule_obstacle(analysis: &Analysis, facts: &Facts, goal: &Goal, id: RuleId) -> Option<String> {
    let rule = &analysis.book[id].rule;
    let name = rule.spelled();
    let must_fire = goal.clauses.iter().flat_map(Clause::firings).any(|(rule, _)| rule == id);
    if must_fire && goal.banned().contains(&id) {
        return Some(format!("{name} would have to fire and not to fire"));
    }
    if analysis.closing.surplus(id).is_none() {
        // The facts pass over such a rule, so they do not say whether it has a match.
        let label =
            unclosable(analysis, rule.atoms().map(|atom| atom.label)).filter(|_| must_fire)?;
        return Some(format!("{name} leaves a nonterminal that cannot be closed: {label}"));
    }
    if facts.rule_cost(id).is_some() {
        return None;
    }
    let occurs = |atom: &Atom, level| {
        let known = |term: &Expr| if let Expr::Value(value) = *term { value } else { Term::ANY };
        facts
            .fitting(level, atom.label, &atom.terms.iter().map(known).collect::<Terms>())
            .next()
            .is_some()
    };
    let Some(missing) = rule.left.atoms.iter().find(|atom| !occurs(atom, rule.level)) else {
        let edges = rule.left.atoms.iter().map(|atom| print_atom(atom, rule)).join(", ");
        return Some(match (rule.left.atoms.len(), rule.left.conditions.is_empty()) {
            (0, _) => format!("no values meet the conditions of {name}"),
            (2.., true) => format!("{name} needs {edges}, and such edges never fit together"),
            _ => format!("{name} needs {edges}, and no such edges have terms that it accepts"),
        });
    };
    let needs = format!("{name} needs {}", print_atom(missing, rule));
    Some(match (0..rule.level).rev().find(|&level| occurs(missing, level)) {
        Some(0) => format!("{needs}, which is a nonterminal and so in no input"),
        Some(level) => {
            format!(
                "{needs}, which phase {} always removes",
                spell_name(&analysis.book.grammar.levels[level].name)
            )
        }
        None if (rule.level..facts.level_count()).any(|level| occurs(missing, level)) => {
            format!("{needs}, which only a later phase makes")
        }
        None => format!("{needs}, which is never made"),
    })
}
