//! A test's input and expected outputs, as DSL text.

use std::path::Path;

use itertools::Itertools;

use super::Test;
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use crate::graph::Graph;
use crate::rewrite::Rulebook;
use crate::syntax::{Syntax, Syntaxes};

const EXPECTED: &str = ".expected";
const WORK_TO_COMPARE: u64 = 10_000_000;

/// Each file with its name first.
#[derive(Default)]
pub struct Texts {
    pub input: Option<(String, String)>,
    /// By output syntax.
    pub expected: Vec<Option<(String, String)>>,
    faults: Vec<Diagnostic>,
}

/// Whether a file is named as the output that a test expects.
pub fn is_expected_output(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.as_encoded_bytes().ends_with(EXPECTED.as_bytes()))
}

/// A compiler sees only the text, so the names and the order in its output follow that.
pub fn output_to_print(test: &Test, book: &Rulebook, syntaxes: &Syntaxes) -> Option<Graph> {
    let output = test.output.as_ref()?;
    let from_text = || {
        let syntax = syntaxes.input()?;
        let text = syntax.print(&test.input, "").ok()?;
        let input = syntax.read(&Source::new("", text.as_str())).ok()?;
        let again = Test::of_input(book, String::new(), &input).output?;
        let is_same =
            again.is_isomorphic(output, &mut Budget::unlimited().with_work(WORK_TO_COMPARE));
        is_same.ok()?.then_some(again)
    };
    Some(from_text().unwrap_or_else(|| syntaxes.with_names_of(&test.input, output)))
}

impl Texts {
    pub fn of(test: &Test, (book, syntaxes): (&Rulebook, &Syntaxes)) -> Texts {
        let mut faults = Vec::new();
        let mut file = |syntax: &Syntax, infix: &str, text: Result<String>| {
            let text = text.map_err(|error| faults.extend(error.0)).ok()?;
            Some((format!("{}{infix}.{}", test.name, syntax.extension), text))
        };
        let what = |part| format!("the {part} of {}", test.name);
        let input =
            syntaxes.input().and_then(|it| file(it, "", it.print(&test.input, &what("input"))));
        let output = syntaxes.output().and_then(|_| output_to_print(test, book, syntaxes));
        let expected = syntaxes
            .outputs()
            .map(|syntax| file(syntax, EXPECTED, syntax.print(output.as_ref()?, &what("output"))));
        Texts { input, expected: expected.collect(), faults }
    }

    pub fn files(&self) -> impl Iterator<Item = &(String, String)> {
        self.input.iter().chain(self.expected.iter().flatten())
    }

    /// The first for each place in the templates, and how many there are in all.
    pub fn faults(all: Vec<Texts>) -> Option<Error> {
        let faults = all.into_iter().flat_map(|texts| texts.faults).collect_vec();
        let count = Some(faults.len()).filter(|&count| count > 0)?;
        let place =
            |it: &Diagnostic| it.span.as_ref().map(|it| (it.source.name.clone(), it.bytes.start));
        let summary =
            Diagnostic::unplaced(format!("the suite is written, but lacks {count} of its texts"));
        Some(Error(faults.into_iter().unique_by(place).chain([summary]).collect()))
    }
}
