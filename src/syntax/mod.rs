//! Graphs as DSL text and back, by the templates of a grammar's `syntax` blocks.

mod define;
mod kinds;
mod lint;
mod print;
mod read;
mod scopes;
mod strings;
mod template;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::diagnostic::{Diagnostic, Error, Result, Source, Span};
use crate::formats::{Content, content_of, load_graph};
use crate::grammar::Grammar;
use crate::graph::Graph;
use crate::language::read_text;
use read::Productions;
use template::Definition;

/// Those of one grammar that have a file extension. The others are only there to be used by these.
#[derive(Default)]
pub struct Syntaxes(Vec<Syntax>);

pub struct Syntax {
    pub name: String,
    /// Without its dot.
    pub extension: String,
    span: Span,
    is_input: bool,
    is_output: bool,
    definition: Definition,
    productions: OnceLock<Productions>,
}

impl Syntaxes {
    pub fn of(grammar: &Grammar) -> Result<Syntaxes> {
        define::syntaxes(grammar).map(Syntaxes)
    }

    pub fn input(&self) -> Option<&Syntax> {
        self.0.iter().find(|it| it.is_input)
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Syntax> {
        self.0.iter().filter(|it| it.is_output)
    }

    /// The one in which a compiler's output is expected.
    pub fn output(&self) -> Option<&Syntax> {
        self.outputs().next()
    }

    pub fn named(&self, name: &str) -> Result<&Syntax> {
        let names = || self.0.iter().map(|it| it.name.as_str());
        self.0.iter().find(|it| it.name == name).ok_or_else(|| {
            let known = match self.0.is_empty() {
                true => "the grammar has no `syntax` block with a file extension".to_owned(),
                false => format!("the grammar has {}", itertools::join(names(), ", ")),
            };
            Diagnostic::unplaced(format!("there is no syntax `{name}`")).help(known).into()
        })
    }

    /// The one that the file's extension names. Where two have that, the input's is taken.
    pub fn of_input_file(&self, path: &Path) -> Option<&Syntax> {
        self.input().into_iter().chain(&self.0).find(|it| it.is_for(path))
    }

    pub fn of_output_file(&self, path: &Path) -> Option<&Syntax> {
        self.outputs().chain(&self.0).find(|it| it.is_for(path))
    }

    /// The output with the names that a compiler would find in the input's text.
    pub fn with_names_of(&self, input: &Graph, output: &Graph) -> Graph {
        let renamed =
            self.input().and_then(|it| print::named_as_in(&it.definition, input, output).ok());
        renamed.unwrap_or_else(|| output.clone())
    }

    /// A file with an unknown extension is read as a list of edges, which may not be meant.
    fn with_hint(&self, mut error: Error, path: &Path) -> Error {
        if let Some(input) =
            self.input().filter(|_| matches!(content_of(path), Ok(Content::Grammar)))
        {
            let hint =
                format!("a text in `{}` needs the extension .{}", input.name, input.extension);
            error.0.iter_mut().for_each(|it| it.help = Some(hint.clone()));
        }
        error
    }

    /// The graph in a file of one of these, or else of a format for graphs.
    pub fn load(&self, path: &Path) -> Result<Graph> {
        match self.of_input_file(path) {
            Some(syntax) => syntax.read(&read_text(path)?),
            None => load_graph(path).map_err(|error| self.with_hint(error, path)),
        }
    }
}

impl Syntax {
    /// The text of the whole graph. An error calls the graph `what`.
    pub fn print(&self, graph: &Graph, what: &str) -> Result<String> {
        print::print(&self.definition, graph).map_err(|why| {
            let message = format!("cannot print {what} as `{}`: {}", self.name, why.message);
            Diagnostic { message, span: why.span.or(Some(self.span.clone())), ..*why }.into()
        })
    }

    pub fn read(&self, source: &Arc<Source>) -> Result<Graph> {
        let productions = self.productions.get_or_init(|| Productions::of(&self.definition));
        read::read(&self.definition, productions, source).map_err(|error| (*error).into())
    }

    pub fn is_for(&self, path: &Path) -> bool {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case(&self.extension))
    }
}
