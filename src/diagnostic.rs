//! Errors and warnings that point into a file.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A text that was read, under the name by which messages call it.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Source> {
        Arc::new(Source { name: name.into(), text: text.into() })
    }

    pub fn whole(self: &Arc<Source>) -> Span {
        self.span(0..self.text.len())
    }

    pub fn span(self: &Arc<Source>, bytes: Range<usize>) -> Span {
        Span { source: Arc::clone(self), bytes }
    }
}

/// A stretch of a [`Source`].
#[derive(Clone)]
pub struct Span {
    pub source: Arc<Source>,
    pub bytes: Range<usize>,
}

impl Span {
    pub fn text(&self) -> &str {
        &self.source.text[self.bytes.clone()]
    }

    /// The line on which the span starts, counted from 1.
    pub fn line(&self) -> usize {
        self.source.text[..self.bytes.start].matches('\n').count() + 1
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// One thing that is wrong with a user's input.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub span: Option<Span>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(span: &Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { span: Some(span.clone()), ..Diagnostic::unplaced(message) }
    }

    pub fn warning(span: &Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(span, message) }
    }

    pub fn note(message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Note, ..Diagnostic::unplaced(message) }
    }

    /// An error with no line to show, such as a file that does not open.
    pub fn unplaced(message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Error, message: message.into(), span: None, help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Diagnostic {
        Diagnostic { help: Some(help.into()), ..self }
    }

    /// Offers the candidate that is most like `name`, if one is near enough to be what was meant.
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        let folded = name.to_lowercase();
        let allowed = name.chars().count().div_ceil(3);
        let nearest = candidates
            .into_iter()
            // Any letter is near any other.
            .filter(|&it| {
                it != name && (it.len().max(name.len()) > 1 || it.eq_ignore_ascii_case(name))
            })
            .map(|it| (strsim::damerau_levenshtein(&folded, &it.to_lowercase()), it))
            .min_by_key(|&(distance, _)| distance);
        match nearest {
            Some((distance, meant)) if distance <= allowed => {
                self.help(format!("did you mean `{meant}`?"))
            }
            _ => self,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let snippet = self.span.iter().map(|span| {
            Snippet::source(&span.source.text)
                .path(&span.source.name)
                .annotation(AnnotationKind::Primary.span(span.bytes.clone()))
        });
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        let report = level.primary_title(&self.message).elements(snippet).elements(help);
        f.write_str(&Renderer::plain().render(&[report]))
    }
}

/// Why an input was refused: every error that was found in it.
#[derive(Clone, Debug)]
pub struct Error(pub Vec<Diagnostic>);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// A file or folder that could not be read or written.
    pub fn io(action: &str, path: &std::path::Path, cause: impl fmt::Display) -> Error {
        Diagnostic::unplaced(format!("cannot {action} {}: {cause}", path.display())).into()
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Error {
        Error(vec![diagnostic])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", itertools::join(&self.0, "\n\n"))
    }
}

impl std::error::Error for Error {}
