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
use crate::formats::{Content, content_of, load_graph, read_xml};
use crate::grammar::{Grammar, HostFormat};
use crate::graph::Graph;
use crate::language::read_text;
use read::Productions;
use template::Definition;

/// Those of one grammar that have a file extension. The others are only there to be used by these.
#[derive(Default)]
pub struct Syntaxes(Vec<Syntax>);

/// A way to write graphs as text, and to read them.
pub struct Syntax {
    pub name: String,
    /// Without its dot.
    pub extension: String,
    is_input: bool,
    is_output: bool,
    form: Form,
}

enum Form {
    Templates(Box<Templates>),
    /// That of the tool which the grammar comes from.
    Hosts(Arc<dyn HostFormat>),
}

struct Templates {
    span: Span,
    definition: Definition,
    productions: OnceLock<Productions>,
}

impl Syntaxes {
    pub fn of(grammar: &Grammar) -> Result<Syntaxes> {
        let mut all = define::syntaxes(grammar)?;
        let is_input = all.iter().all(|it| !it.is_input);
        all.extend(grammar.hosts.clone().map(|hosts| {
            let [name, extension] = [hosts.extension(); 2].map(str::to_owned);
            Syntax { name, extension, is_input, is_output: false, form: Form::Hosts(hosts) }
        }));
        Ok(Syntaxes(all))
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
        let renamed = self
            .input()
            .and_then(|it| print::named_as_in(&it.templates()?.definition, input, output).ok());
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
            Some(Syntax { form: Form::Hosts(hosts), .. }) => hosts.read(&read_xml(path)?),
            Some(syntax) => syntax.read(&read_text(path)?),
            None => load_graph(path).map_err(|error| self.with_hint(error, path)),
        }
    }
}

impl Syntax {
    /// The text of the whole graph. An error calls the graph `what`.
    pub fn print(&self, graph: &Graph, what: &str) -> Result<String> {
        let printed = match &self.form {
            Form::Templates(it) => print::print(&it.definition, graph).map_err(|why| *why),
            Form::Hosts(hosts) => hosts.write(graph).map_err(Diagnostic::unplaced),
        };
        printed.map_err(|why| {
            let message = format!("cannot print {what} as `{}`: {}", self.name, why.message);
            let span = why.span.or(self.templates().map(|it| it.span.clone()));
            Diagnostic { message, span, ..why }.into()
        })
    }

    pub fn read(&self, source: &Arc<Source>) -> Result<Graph> {
        let Templates { definition, productions, .. } = match &self.form {
            Form::Templates(templates) => &**templates,
            Form::Hosts(hosts) => return hosts.read(source),
        };
        let productions = productions.get_or_init(|| Productions::of(definition));
        read::read(definition, productions, source).map_err(|error| (*error).into())
    }

    fn templates(&self) -> Option<&Templates> {
        if let Form::Templates(templates) = &self.form { Some(templates) } else { None }
    }

    pub fn is_for(&self, path: &Path) -> bool {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case(&self.extension))
    }
}
