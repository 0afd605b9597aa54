//! Warns of labels that only the inputs have.

use indexmap::IndexSet;
use itertools::Itertools;
use ruleprobe::diagnostic::{Diagnostic, Severity};
use ruleprobe::grammar::Grammar;
use ruleprobe::graph::Graph;

/// Such edges pass through untouched, which would hide a misspelling. Each label is named once,
/// with the first of the named inputs that has it. A type graph names many that no rule does.
pub fn unknown_labels<'a>(
    grammar: &Grammar,
    inputs: impl IntoIterator<Item = (&'a str, &'a Graph)>,
) -> Vec<Diagnostic> {
    let known: IndexSet<_> =
        grammar.labels().chain(grammar.declarations.labels.keys().copied()).collect();
    let labels = (inputs.into_iter())
        .flat_map(|(name, graph)| graph.first_of_each_label().map(move |edge| (name, edge.label)));
    let unknown = labels
        .filter(|(_, it)| !known.contains(it) && grammar.hosts.is_none())
        .unique_by(|(_, it)| it.name());
    let warnings = unknown.map(|(input, label)| {
        let message = format!("{input} has the label `{}`, which the grammar lacks", label.name());
        Diagnostic { severity: Severity::Warning, ..Diagnostic::unplaced(message) }
            .suggest(label.name(), known.iter().map(|label| label.name()))
    });
    warnings.collect()
}
