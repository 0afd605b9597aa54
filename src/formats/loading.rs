//! Reads the files of a grammar into one draft.

use std::path::{Path, PathBuf};

use super::typed::System;
use super::xml::Document;
use super::{Reading, agg, extension, groove, gtxl, lower, reach, stem};
use crate::diagnostic::{Result, Source};
use crate::grammar::Grammar;
use crate::grammar::draft::Draft;
use crate::language::{RulesReader, add_forbidden};

/// As [`load_grammar`](super::load_grammar), with flags.
pub fn load_grammar_with(paths: &[PathBuf], reading: &Reading) -> Result<Grammar> {
    let mut loader = Loader::default();
    let mut first_system = None;
    for (position, path) in paths.iter().enumerate() {
        match loader.read(path, position, reading) {
            Ok(None) => {}
            Ok(Some(mut system)) => {
                system.add_phases(reading, &mut loader.draft);
                first_system.get_or_insert(system);
            }
            Err(error) => loader.draft.errors.extend(error.0),
        }
    }
    let Loader { mut draft, nodes, .. } = loader;
    if let Some(system) =
        first_system.filter(|_| draft.generating.is_empty() && draft.starts.is_empty())
    {
        system.add_inputs(reading, &mut draft);
    }
    reading.forbid.iter().for_each(|it| add_forbidden(&Source::new("--forbid", it), &mut draft));
    reading.reach.iter().try_for_each(|path| reach::add_probe(path, reading, &mut draft))?;
    nodes.lower(&mut draft);
    draft.resolve()
}

#[derive(Default)]
struct Loader {
    draft: Draft,
    nodes: lower::Nodes,
    rules: RulesReader,
}

impl Loader {
    /// A grammar of AGG or GROOVE is returned, and any other is added to the draft.
    fn read(&mut self, path: &Path, position: usize, reading: &Reading) -> Result<Option<System>> {
        let draft = &mut self.draft;
        match extension(path).as_str() {
            "ggx" => return agg::read_grammar(path, reading, draft).map(Some),
            "gps" => return groove::read_grammar(path, reading, draft).map(Some),
            "xml" | "gtxl" => {
                let (document, name) = (Document::read(path)?, stem(path));
                if agg::is_lambers(document.root()) {
                    return Ok(Some(agg::read_lambers(document.root(), name, reading, draft)?));
                }
                let role =
                    if position == 0 { gtxl::Role::Generator } else { gtxl::Role::Translator };
                gtxl::read_root(document.root(), (&name, role), reading, draft, &mut self.nodes);
            }
            _ => self.rules.read_file(path, draft),
        }
        Ok(None)
    }
}
