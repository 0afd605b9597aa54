//! Warnings about a grammar that is legal but surely not what was meant.

use std::time::Duration;

use indexmap::IndexSet;
use itertools::Itertools;

use super::Settings;
use super::conduct::obstacles;
use crate::analysis::{Analysis, Closing};
use crate::budget::Resources;
use crate::diagnostic::Diagnostic;
use crate::grammar::{Clause, Goal, Grammar};
use crate::plan::Schemas;
use crate::rewrite::Rulebook;

/// Leaves room to read and to print within a second.
const TIME_FOR_PROOFS: Duration = Duration::from_millis(600);

/// All warnings, with those rules that a brief search proves never to fire.
pub fn warnings(grammar: &Grammar) -> Vec<Diagnostic> {
    let resources = Resources::new(TIME_FOR_PROOFS, None);
    let book = Rulebook::new(grammar);
    let analysis = Analysis::new(&book);
    let schemas = Schemas::new(&analysis);
    let mut warnings = about_labels(grammar, &analysis.closing);
    // Where no input exists no rule fires, and the nonterminal has been named already.
    if grammar.starts.iter().all(|start| analysis.closing.debt_of(&book, &start.graph).is_none()) {
        return warnings;
    }
    let goals = (0..grammar.rules.len())
        .map(|rule| Goal::of(grammar, vec![Clause::fires(rule)]))
        .collect_vec();
    let reasons =
        obstacles((&analysis, &schemas), goals.iter().collect(), &Settings::default(), &resources);
    warnings.extend(grammar.rules.iter().zip(reasons).filter_map(|(rule, reason)| {
        Some(Diagnostic::warning(
            &rule.span,
            format!("rule `{}` can never fire: {}", rule.name, reason?),
        ))
    }));
    warnings
}

/// The warnings that need no search: labels that nothing makes, and nonterminals that stay.
pub fn label_warnings(grammar: &Grammar) -> Vec<Diagnostic> {
    about_labels(grammar, &Closing::new(&Rulebook::new(grammar)))
}

fn about_labels(grammar: &Grammar, closing: &Closing) -> Vec<Diagnostic> {
    let in_starts =
        grammar.starts.iter().flat_map(|start| &start.graph.edges).map(|edge| edge.label);
    let by_rules = grammar.rules.iter().flat_map(|rule| &rule.make).map(|atom| atom.label);
    let made: IndexSet<_> = in_starts.chain(by_rules).collect();
    let atoms = grammar.rules.iter().chain(&grammar.forbidden).flat_map(|rule| rule.atoms());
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
