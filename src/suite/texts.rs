//! A test's input and expected outputs, as DSL text.

use std::path::Path;

use itertools::Itertools;

use super::Test;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::syntax::{Syntax, Syntaxes};

const EXPECTED: &str = ".expected";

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

impl Texts {
    pub fn of(test: &Test, syntaxes: &Syntaxes) -> Texts {
        let mut faults = Vec::new();
        let mut file = |syntax: &Syntax, infix: &str, text: Result<String>| {
            let text = text.map_err(|error| faults.extend(error.0)).ok()?;
            Some((format!("{}{infix}.{}", test.name, syntax.extension), text))
        };
        let what = |part| format!("the {part} of {}", test.name);
        let input =
            syntaxes.input().and_then(|it| file(it, "", it.print(&test.input, &what("input"))));
        let expected = syntaxes.outputs().map(|syntax| {
            let graphs = [&test.input, test.output.as_ref()?];
            file(syntax, EXPECTED, syntaxes.print_output(syntax, graphs, &what("output")))
        });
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
