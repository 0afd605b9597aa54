//! Finds and reads the inputs in files and folders.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::Sample;
use crate::diagnostic::Error;
use crate::formats::{Content, content_of};
use crate::grammar::Grammar;
use crate::rewrite::input_fault;
use crate::suite::{MANIFEST, is_expected_output};
use crate::syntax::Syntaxes;

pub struct Unreadable {
    pub name: String,
    pub error: Error,
}

/// In the order of the paths, and within a folder in that of the names. Each file counts once.
pub fn read_inputs(
    grammar: &Grammar,
    syntaxes: &Syntaxes,
    paths: &[PathBuf],
) -> (Vec<Sample>, Vec<Unreadable>) {
    let found = paths.iter().flat_map(|path| files_at(path, syntaxes));
    let identity = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let found = found.unique_by(|(path, _)| identity(path)).collect_vec();
    let read = |(path, fault): (PathBuf, Option<Error>)| {
        let name = path.display().to_string();
        let graph = fault.map_or_else(|| syntaxes.load(&path), Err).and_then(|graph| {
            input_fault(grammar, &graph).map_or(Ok(graph), |it| Err(Error::io("use", &path, it)))
        });
        match graph {
            Ok(graph) => Ok(Sample { name, graph }),
            Err(error) => Err(Unreadable { name, error }),
        }
    };
    let results: Vec<_> = found.into_par_iter().map(read).collect();
    results.into_iter().partition_result()
}

/// Each with the error that was met on the way to it, if any.
fn files_at(root: &Path, syntaxes: &Syntaxes) -> Vec<(PathBuf, Option<Error>)> {
    if !root.is_dir() {
        return vec![(root.to_owned(), None)];
    }
    let is_input = |path: &Path| is_input(path, syntaxes);
    let is_shown = |it: &DirEntry| it.depth() == 0 || !is_hidden(it.path());
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
    let files = walk.into_iter().filter_entry(is_shown).filter_map(|entry| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_input(entry.path()))
            .then(|| (entry.into_path(), None)),
        // A loop of links is no I/O error, and holds nothing new.
        Err(fault) => {
            let (path, cause) = (fault.path().unwrap_or(root), fault.io_error()?);
            let is_missed = path == root || !is_hidden(path) && (path.is_dir() || is_input(path));
            is_missed.then(|| (path.to_owned(), Some(Error::io("read", path, cause))))
        }
    });
    files.collect()
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// An `.xml` file that is too broken to tell counts, so that it is reported. A suite holds each
/// input twice, and there the text counts.
fn is_input(path: &Path, syntaxes: &Syntaxes) -> bool {
    if path.ends_with(MANIFEST) || is_expected_output(path) {
        return false;
    }
    match syntaxes.input() {
        Some(syntax) if syntax.is_for(path) => true,
        Some(syntax) if path.with_extension(&syntax.extension).is_file() => false,
        _ => !matches!(content_of(path), Ok(Content::Grammar)),
    }
}
