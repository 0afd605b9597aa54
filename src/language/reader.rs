//! Reads `.rules` files and what they include.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::items::items_until_include;
use super::lexer::Cursor;

use crate::diagnostic::{Diagnostic, Error, Result, Source};
use crate::grammar::Grammar;
use crate::grammar::draft::Draft;
use crate::stream::read_bytes;

const MAX_INCLUDE_DEPTH: usize = 200;

/// The text of a UTF-8 file.
pub fn read_text(path: &Path) -> Result<Arc<Source>> {
    let bytes = read_bytes(path)?;
    let text = String::from_utf8(bytes).map_err(|fault| {
        let valid = &fault.as_bytes()[..fault.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        Error::io("read", path, format_args!("line {line} is not UTF-8; save the file as UTF-8"))
    })?;
    Ok(Source::new(path.display().to_string(), text))
}

/// The grammar that a text spells. Its includes are relative to the working directory.
pub fn parse_grammar(text: &str) -> Result<Grammar> {
    let mut draft = Draft::default();
    RulesReader::default().read_source(&Source::new("grammar", text), Path::new(""), &mut draft);
    draft.resolve()
}

/// Adds files to a draft, each only once.
#[derive(Default)]
pub struct RulesReader {
    seen: FxHashSet<PathBuf>,
}

impl RulesReader {
    pub fn read_file(&mut self, path: &Path, draft: &mut Draft) {
        match self.open(path) {
            Ok(Some(source)) => self.read_source(&source, path, draft),
            Ok(None) => {}
            Err(error) => draft.errors.extend(error.0),
        }
    }

    /// Reads a text as if it were the file at `path`, beside which its includes are looked for.
    pub fn read_source(&mut self, source: &Arc<Source>, path: &Path, draft: &mut Draft) {
        let mut open_files = vec![(Cursor::new(source), path.to_owned())];
        while let Some((cursor, path)) = open_files.last_mut() {
            let Some(include) = items_until_include(cursor, draft) else {
                open_files.pop();
                continue;
            };
            let path = path.parent().unwrap_or(path).join(&include.text);
            match self.open(&path) {
                Ok(Some(_)) if open_files.len() > MAX_INCLUDE_DEPTH => {
                    let message =
                        format!("includes may be nested {MAX_INCLUDE_DEPTH} deep at most");
                    draft.errors.push(Diagnostic::error(&include.span, message));
                }
                Ok(source) => open_files.extend(source.map(|it| (Cursor::new(&it), path))),
                Err(error) => {
                    let placed =
                        |error: Diagnostic| Diagnostic::error(&include.span, error.message);
                    draft.errors.extend(error.0.into_iter().map(placed));
                }
            }
        }
    }

    /// `None` if the file was read before.
    fn open(&mut self, path: &Path) -> Result<Option<Arc<Source>>> {
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        self.seen.insert(identity).then(|| read_text(path)).transpose()
    }
}
