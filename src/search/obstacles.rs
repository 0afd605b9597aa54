//! Reasons why a goal is infeasible, in the grammar's own names.

use itertools::Itertools;

use super::estimates::Estimates;
use super::prepared::Prepared;
use crate::analysis::{Analysis, fed_by, is_always_there, may_reach};
use crate::grammar::{Atom, Clause, Expr, Goal, Pattern, Purpose, RuleId};
use crate::graph::{Graph, Label, Term, Terms, spell_name};
use crate::language::print_atom;
use crate::plan::Cause;
use crate::rewrite::Rulebook;

const CAUSES_NAMED: usize = 3;

/// A reason that needs no search.
pub fn plain_obstacle(
    prepared @ Prepared { analysis, .. }: &Prepared,
    start: &Graph,
    estimates: &Estimates,
    goal: &Goal,
) -> Option<String> {
    if let Some(label) = unclosable(analysis, start.edges.iter().map(|edge| edge.label)) {
        return Some(format!("there is no input, since the nonterminal {label} cannot be closed"));
    }
    (goal.clauses.iter().find_map(|clause| clause_obstacle(prepared, estimates, clause)))
        .or_else(|| goal.required().find_map(|rule| rule_obstacle(analysis, estimates, goal, rule)))
        .or_else(|| goal.clauses.iter().find_map(|it| unfed_link(analysis.book, estimates, it)))
}

fn unfed_link(book: &Rulebook, estimates: &Estimates, clause: &Clause) -> Option<String> {
    let Clause::Feeds(chain) = clause else { return None };
    let (&a, &b) = chain.iter().tuple_windows().find(|&(&a, &b)| !estimates.may_feed(a, b))?;
    let (maker, user) = (book[a].rule.spelled(), book[b].rule.spelled());
    Some(format!("nothing that {maker} makes fits together with all that {user} needs"))
}

/// A reason that lies in how many edges of some labels a graph can hold.
pub fn counted_obstacle(analysis: &Analysis, goal: &Goal) -> Option<String> {
    let book = analysis.book;
    let rules = goal.required().unique().map(|rule| &book[rule].rule).collect_vec();
    let exclusive = |a: Label, b: Label| analysis.excludes(a, b);
    let in_one_match = rules.iter().find_map(|rule| {
        let pairs = rule.left.atoms.iter().map(|atom| atom.label).array_combinations().unique();
        let [a, b] = pairs.into_iter().find(|&[a, b]| exclusive(a, b))?;
        let both = if a == b { format!("two {a}") } else { format!("both {a} and {b}") };
        Some(format!("{} needs {both}, and no graph holds that", rule.spelled()))
    });
    let in_one_input = || {
        let needs = rules.iter().filter(|rule| rule.level > 0).flat_map(|rule| &rule.left.atoms);
        let inputs =
            needs.map(|atom| atom.label).filter(|&it| book.making(it, 1..usize::MAX).is_empty());
        let [a, b] = inputs
            .unique()
            .collect_vec()
            .into_iter()
            .array_combinations()
            .find(|&[a, b]| exclusive(a, b))?;
        Some(format!("it needs both {a} and {b}, and no input holds that"))
    };
    let mut firing = goal.clauses.iter().flat_map(Clause::firings);
    in_one_match
        .or_else(in_one_input)
        .or_else(|| firing.find_map(|(rule, _)| lasting_nac(book, rule)))
}

fn lasting_nac(book: &Rulebook, id: RuleId) -> Option<String> {
    let rule = Some(&book[id].rule).filter(|rule| rule.level > 0)?;
    let always_holds = |nac: &Pattern| {
        let is_own = |term: &Expr| term.as_var().is_some_and(|&var| !rule.matches_variable(var));
        let ([atom], []) = (&nac.atoms[..], &nac.conditions[..]) else { return false };
        atom.terms.iter().all(is_own)
            && atom.variables().all_unique()
            && rule.left.atoms.iter().all(|matched| matched.label != atom.label)
            && is_always_there(book, atom.label, rule.level)
    };
    Cause::Inhibited(id, rule.nacs.iter().position(always_holds)?).describe(book)
}

/// The reason for a search that ran out of plans.
pub fn searched_obstacle(book: &Rulebook, causes: &[Cause]) -> String {
    // An edge that nothing makes is mostly a side effect of a clash elsewhere.
    let is_deep =
        |cause: &&Cause| !matches!(cause, Cause::Unmade(..) | Cause::Condition(_) | Cause::Clash);
    let has_deep = causes.iter().any(|cause| is_deep(&cause));
    let named = causes
        .iter()
        .filter(|cause| !has_deep || is_deep(cause))
        .filter_map(|cause| cause.describe(book))
        .unique()
        .take(CAUSES_NAMED);
    match &named.collect_vec()[..] {
        [] => "the steps that it needs cannot all happen, in any order".to_owned(),
        [only] => only.clone(),
        several => format!("every way to it fails: {}", several.join("; or ")),
    }
}

fn unclosable(analysis: &Analysis, mut labels: impl Iterator<Item = Label>) -> Option<Label> {
    labels.find(|&label| analysis.book.is_nonterminal(label) && !analysis.closing.can_close(label))
}

fn clause_obstacle(prepared: &Prepared, estimates: &Estimates, clause: &Clause) -> Option<String> {
    let (book, twins) = (prepared.analysis.book, prepared.twins());
    let (grammar, name) = (twins.real, |rule: RuleId| book[rule].rule.spelled());
    match *clause {
        Clause::Feeds(ref chain) => {
            let may_feed = |&(&a, &b): &(&RuleId, &RuleId)| {
                fed_by(book, a).contains(&b)
                    || twins.may_feed_by_moving(a, b) && grammar[a].level <= grammar[b].level
            };
            let (&a, &b) = chain.iter().tuple_windows().find(|link| !may_feed(link))?;
            let made = grammar[a].make.iter().map(|atom| atom.label).unique().join(", ");
            Some(if grammar[a].level > grammar[b].level {
                format!("{} fires only after the phase of {}", name(a), name(b))
            } else if grammar[a].merges() || grammar[a].relabels() {
                format!("{} neither makes nor moves an edge that {} uses", name(a), name(b))
            } else if made.is_empty() {
                format!("{} makes nothing", name(a))
            } else if let Some(atom) = grammar[a]
                .make
                .iter()
                .find(|it| grammar[b].left.atoms.iter().any(|used| used.label == it.label))
            {
                let made = print_atom(atom, &grammar[a]);
                match book.is_nonterminal(atom.label) && grammar[b].level > 0 {
                    true => format!(
                        "{} makes {made}, which is a nonterminal and so in no input",
                        name(a)
                    ),
                    false => format!(
                        "{} makes {made}, and {} wants other values in it",
                        name(a),
                        name(b)
                    ),
                }
            } else {
                format!("{} makes only {made}, which {} does not use", name(a), name(b))
            })
        }
        Clause::Reaches(a, b) => {
            let nesting = estimates.nesting.as_ref().filter(|_| clause.nesting(grammar).is_some());
            let can_fire = estimates.may_match(a) && estimates.may_match(b);
            let is_apart = can_fire && nesting.is_some_and(|it| it.distance(a, b).is_none());
            let (from, to) = (name(a), name(b));
            (is_apart || !may_reach(book, a, b))
                .then(|| format!("nothing that {from} makes leads to an edge that {to} uses"))
        }
        Clause::Disables(a, b) if grammar[a].level != grammar[b].level => {
            Some(format!("{} and {} are in different phases", name(a), name(b)))
        }
        Clause::Disables(a, b) if grammar[b].rank < grammar[a].rank => Some(format!(
            "{} waits while {} applies, since their phase is ordered",
            name(a),
            name(b)
        )),
        Clause::Disables(a, b) => {
            let meet = |own: &[Atom], other: &[Atom]| {
                own.iter().any(|it| other.iter().any(|o| o.may_equal(it)))
            };
            let interferes = twins.may_disable_from_afar(a, b)
                || meet(grammar[a].take(), &grammar[b].left.atoms)
                || grammar[b].nacs.iter().any(|nac| meet(&grammar[a].make, &nac.atoms));
            let (a, b) = (name(a), name(b));
            (!interferes).then(|| {
                format!("{a} takes nothing that {b} uses, and makes nothing that blocks it")
            })
        }
        _ => None,
    }
}

fn rule_obstacle(
    analysis: &Analysis,
    estimates: &Estimates,
    goal: &Goal,
    id: RuleId,
) -> Option<String> {
    let rule = &analysis.book[id].rule;
    let name = if rule.purpose == Purpose::Check { "it".into() } else { rule.spelled() };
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
    let facts = estimates.bounding_facts().filter(|_| !estimates.may_match(id))?;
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
