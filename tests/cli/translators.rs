//! The rule suites of the large translators, which `generated/` holds as text.
//!
//! The search for them takes too long to repeat here, so they are checked by what they cover.
//! `REBUILD=1 cargo test --release --test cli derived` makes them anew.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;

use crate::support::{Sandbox, files_in, is_rebuilding, project, replace_files};

/// An entry file, its output syntax, and how many of its rules can be covered.
const ENTRIES: [(&str, &str, usize); 14] = [
    ("dvf/automata-cfil", "cfil", 7),
    ("dvf/cfil-promela", "promela", 89),
    ("dvf/cfil-java", "java", 78),
    ("dvf/statechart-promela", "promela", 138),
    ("dvf/statechart-java", "java", 127),
    ("dvf/web-promela", "promela", 146),
    ("dvf/web-java", "java", 134),
    ("dvf/validate", "diagnostics", 111),
    ("uml/promela", "promela", 45),
    ("uml/petri", "pnml", 42),
    ("uml/csp", "csp", 40),
    ("uml/smv", "smv", 45),
    ("blocks/c", "c", 50),
    ("phrases/dependency", "conllu", 52),
];

#[test]
fn derived_suites_cover_the_rules_and_expect_what_apply_prints() {
    let sandbox = Sandbox::new().with_examples();
    let home = |entry: &str| project().join("generated").join(entry);
    if is_rebuilding() {
        ENTRIES
            .iter()
            .for_each(|(entry, ..)| replace_files(&home(entry), &generated(&sandbox, entry)));
    }
    ENTRIES.par_iter().for_each(|&(entry, syntax, rules)| {
        let (grammar, files) = (format!("grammars/{entry}.rules"), files_in(&home(entry)));
        files.iter().for_each(|(name, text)| sandbox.write(&format!("{entry}/{name}"), text));
        let coverage = sandbox.run(&format!("coverage {grammar} --cover rules --input {entry}"));
        let coverage = coverage.prints(&format!("covered: {rules} of"));
        for (name, expected) in files.iter().filter(|(name, _)| name.contains(".expected.")) {
            let is_text = |it: &&String| is_text_of(it, Path::new(name).file_prefix().unwrap());
            let text = files.keys().find(is_text).unwrap();
            // Such an input may expect another of its outputs than the one that `apply` picks.
            let several = coverage.stdout.split_once("can end in different outputs");
            if several.is_some_and(|it| it.1.contains(text)) {
                continue;
            }
            let applied =
                sandbox.run(&format!("apply {grammar} --input {entry}/{text} --print {syntax}"));
            assert_eq!(applied.exits(0).stdout, *expected, "{entry}/{name}");
        }
    });
}

fn is_text_of(file: &str, test: &std::ffi::OsStr) -> bool {
    Path::new(file).file_stem() == Some(test) && !is_drawing(file)
}

fn is_drawing(file: &str) -> bool {
    file.ends_with(".gxl") || file.ends_with(".ps")
}

/// The texts of all tests, and the graph and picture of the first.
fn generated(sandbox: &Sandbox, entry: &str) -> BTreeMap<String, String> {
    sandbox.run(&format!("generate grammars/{entry}.rules --cover rules -o new/{entry}"));
    let mut files = sandbox.files(&format!("new/{entry}"));
    files
        .retain(|name, _| name != "suite.json" && (!is_drawing(name) || name.starts_with("t001.")));
    files
}
