//! Warnings about templates that leave something out, or that do not read back what they print.

use std::time::Duration;

use itertools::Itertools;

use super::{Syntax, Syntaxes, Templates};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Error, Severity, Source};
use crate::grammar::Grammar;
use crate::graph::Graph;
use crate::rewrite::{apply, visible};

const STEPS_OF_A_RUN: usize = 5000;
const WORK_OF_A_COMPARISON: u64 = 1_000_000;

impl Syntaxes {
    /// Those that need no input to show.
    pub fn plain_warnings(&self, grammar: &Grammar) -> Vec<Diagnostic> {
        match (self.input(), self.0.first()) {
            (Some(input), _) => input.unprinted_labels(grammar),
            (None, Some(first @ Syntax { name, .. }))
                if self.output().is_none()
                    && let Some(Templates { span, .. }) = first.templates() =>
            {
                let warning = Diagnostic::warning(
                    span,
                    "no syntax is marked `input` or `output`, so tests get no text",
                );
                vec![warning.help(format!("write `syntax {name} input …`"))]
            }
            _ => Vec::new(),
        }
    }

    /// For each syntax, the first trouble with one of the inputs, for as long as the time lasts.
    pub fn warnings_on(
        &self,
        grammar: &Grammar,
        inputs: impl Iterator<Item = Graph>,
        time: Duration,
    ) -> Vec<Diagnostic> {
        let started = std::time::Instant::now();
        let (mut input, mut outputs, mut warnings) =
            (self.input(), self.outputs().collect_vec(), Vec::new());
        for ref graph in inputs.take_while(|_| started.elapsed() < time) {
            let mut passes = |fault: Option<Diagnostic>| {
                let count = warnings.len();
                warnings.extend(fault.map(|it| as_warning(it, graph)));
                warnings.len() == count
            };
            input = input.filter(|syntax| passes(syntax.round_trip_fault(grammar, graph)));
            if !outputs.is_empty()
                && let Ok(output) = apply(grammar, graph.clone(), STEPS_OF_A_RUN)
            {
                outputs
                    .retain(|syntax| passes(syntax.print(&output, "an output").err().map(first)));
            }
        }
        warnings
    }
}

impl Syntax {
    fn unprinted_labels(&self, grammar: &Grammar) -> Vec<Diagnostic> {
        let Some(Templates { definition, span, .. }) = self.templates() else { return Vec::new() };
        let templates = definition.all_templates();
        let printed = templates.iter().flat_map(|it| &it.atoms).map(|it| it.label).collect_vec();
        let in_starts =
            grammar.starts.iter().flat_map(|it| &it.graph.edges).map(|it| (it.label, span));
        let made =
            grammar.rules[grammar.levels[0].rules.clone()].iter().flat_map(|rule| &rule.make);
        let held = in_starts.chain(made.map(|atom| (atom.label, &atom.span))).unique_by(|it| it.0);
        held.filter(|(label, _)| !grammar.is_nonterminal(*label) && !grammar.is_hidden(*label))
            .filter(|(label, _)| !printed.contains(label) && !definition.ignored.contains(label))
            .map(|(label, span)| {
                let message = format!(
                    "an input can hold `{label}`, and no template of `{}` prints it",
                    self.name
                );
                Diagnostic::warning(span, message)
                    .help(format!("give it a template, or write `ignore {label}`"))
            })
            .collect()
    }

    fn round_trip_fault(&self, grammar: &Grammar, graph: &Graph) -> Option<Diagnostic> {
        let text = match self.print(graph, "an input") {
            Ok(text) => text,
            Err(error) => return Some(first(error)),
        };
        let shown = |mut graph: Graph| {
            graph.edges.retain(|edge| {
                self.templates().is_none_or(|it| !it.definition.ignored.contains(&edge.label))
            });
            visible(grammar, graph)
        };
        let source = Source::new(format!("sample.{}", self.extension), text);
        let (span, what) = match self.read(&source).map(shown).map_err(first) {
            Ok(read) => {
                let is_same = read.is_isomorphic(
                    &shown(graph.clone()),
                    &mut Budget::unlimited().with_work(WORK_OF_A_COMPARISON),
                );
                (is_same == Ok(false)).then_some(())?;
                (
                    Some(source.span(0..source.text.trim_end().len())),
                    format!("it is read as {}", read.excerpt()),
                )
            }
            Err(error) => {
                (error.span, [Some(error.message), error.help].into_iter().flatten().join("; "))
            }
        };
        let message = format!("`{}` does not read back what it prints: {what}", self.name);
        Some(Diagnostic { span, ..Diagnostic::unplaced(message) })
    }
}

fn first(error: Error) -> Diagnostic {
    error.0.into_iter().next().expect("an error has a cause")
}

fn as_warning(fault: Diagnostic, input: &Graph) -> Diagnostic {
    Diagnostic { severity: Severity::Warning, ..fault }
        .help(format!("the input is {}", input.excerpt()))
}
