//! Warnings about a grammar that is legal but surely not what was meant.

use std::time::Duration;

use indexmap::IndexSet;
use itertools::Itertools;

use super::endless::endless_input;
use super::prove_infeasible;
use crate::analysis::Closing;
use crate::diagnostic::{Diagnostic, Severity};
use crate::grammar::{Atom, Clause, Goal, Grammar, Purpose, Rule};
use crate::graph::Term;
use crate::rewrite::Rulebook;

/// Leaves room to read and to print within a second.
const TIME_FOR_PROOFS: Duration = Duration::from_millis(600);
const TIME_FOR_RUNS: Duration = Duration::from_millis(150);

/// All warnings, with the rules that a brief search proves never to fire, and a phase that seems not to end.
pub fn warnings(grammar: &Grammar) -> Vec<Diagnostic> {
    let book = Rulebook::new(grammar);
    let closing = Closing::new(&book);
    let mut warnings = plain_warnings(grammar, &closing);
    // Where no input exists no rule fires, and the nonterminal has been named already.
    if grammar.starts.iter().all(|start| closing.debt_of(&book, &start.graph).is_none()) {
        return warnings;
    }
    warnings.extend(endless_input(&book, TIME_FOR_RUNS).map(|(input, no_end)| {
        let span = no_end
            .repeating
            .first()
            .and_then(|name| grammar.rule_named(name))
            .map(|it| grammar[it].span.clone());
        let warning = Diagnostic::unplaced(no_end.to_string())
            .help(format!("the input is {}", input.excerpt()));
        Diagnostic { severity: Severity::Warning, span, ..warning }
    }));
    let live = grammar
        .rules
        .iter()
        .positions(|it| matches!(it.purpose, Purpose::Tested | Purpose::Helper) && !it.is_implied())
        .collect_vec();
    let goals = live.iter().map(|&rule| Goal::of(grammar, vec![Clause::fires(rule)])).collect_vec();
    for (rule, reason) in live.into_iter().zip(prove_infeasible(&book, &goals, TIME_FOR_PROOFS)) {
        let Rule { name, span, .. } = &grammar[rule];
        warnings
            .extend(reason.map(|it| {
                Diagnostic::warning(span, format!("rule `{name}` can never fire: {it}"))
            }));
    }
    warnings
}

/// The warnings that need no search.
pub fn label_warnings(grammar: &Grammar) -> Vec<Diagnostic> {
    plain_warnings(grammar, &Closing::new(&Rulebook::new(grammar)))
}

fn plain_warnings(grammar: &Grammar, closing: &Closing) -> Vec<Diagnostic> {
    // The rules for the rows of a table have one text.
    let written = grammar.rules.iter().filter(|rule| !rule.is_from_xml());
    let written = written.unique_by(|rule| (&rule.span.source.name, rule.span.bytes.start));
    about_labels(grammar, closing).into_iter().chain(written.flat_map(about_variables)).collect()
}

fn about_variables(rule: &Rule) -> Vec<Diagnostic> {
    let uses = rule.make.iter().flat_map(Atom::variables).counts();
    let atom_of = |var| rule.atoms().find(|atom| atom.variables().contains(&var));
    let warning = |(var, name): (usize, &String)| {
        let span = &atom_of(var)?.span;
        if Term::bool_named(name).is_some() {
            let help = "it is a boolean once the grammar declares its labels, or has `set Truth = [false, true]`";
            return Some(
                Diagnostic::warning(span, format!("`{name}` is a variable here")).help(help),
            );
        }
        (rule.fresh.contains(&var) && uses[&var] == 1 && !name.starts_with('_')).then(|| {
            Diagnostic::warning(
                span,
                format!("`{name}` is a new node, and stands only once in rule `{}`", rule.name),
            )
            .help(format!("if that is meant, write `_` or `_{name}`"))
            .suggest(name, rule.variables[..rule.fresh.end].iter().map(String::as_str))
        })
    };
    rule.variables.iter().enumerate().filter_map(warning).collect()
}

fn about_labels(grammar: &Grammar, closing: &Closing) -> Vec<Diagnostic> {
    let in_starts =
        grammar.starts.iter().flat_map(|start| &start.graph.edges).map(|edge| edge.label);
    let by_rules = grammar.rules.iter().flat_map(|rule| &rule.make).map(|atom| atom.label);
    let made: IndexSet<_> = in_starts.chain(by_rules).collect();
    let atoms = grammar
        .rules
        .iter()
        .chain(&grammar.forbidden)
        .flat_map(|rule| rule.atoms())
        .chain(grammar.predicates.atoms());
    let nonterminals = || grammar.nonterminals.iter().map(|it| (it.label, &it.span));
    let uses = atoms.map(|atom| (atom.label, &atom.span)).chain(nonterminals());
    let unmade = uses.filter(|(label, _)| !made.contains(label)).unique_by(|&(label, _)| label);
    let unmade = unmade.map(|(label, span)| {
        Diagnostic::warning(span, format!("`{}` is used but never made", label.name()))
            .suggest(label.name(), made.iter().map(|label| label.name()))
    });

    let unclosed =
        nonterminals().filter(|(label, _)| made.contains(label) && !closing.can_close(*label));
    let unclosed = unclosed.map(|(label, span)| {
        Diagnostic::warning(span, format!("the nonterminal `{}` cannot be closed", label.name()))
            .help("some generating rule must take it and make only nonterminals that can be closed")
    });
    unmade.chain(unclosed).collect()
}
