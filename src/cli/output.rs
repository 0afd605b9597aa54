//! Standard output, standard error, and files chosen by their extension.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use ruleprobe::diagnostic::{Diagnostic, Error, Result, Severity};
use ruleprobe::draw::{Picture, graph_dot};
use ruleprobe::formats::{stream_gxl, stream_json};
use ruleprobe::graph::Graph;
pub use ruleprobe::stream::stream_file;
use ruleprobe::syntax::Syntax;

pub fn print(text: &str) -> Result<()> {
    stream_out(|out| out.write_all(text.as_bytes()))
}

/// Prints a result. A reader that has gone away is no error.
pub fn stream_out(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::io("write to", Path::new("standard output"), cause))
        }
        _ => Ok(()),
    }
}

pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn warn(warnings: &[Diagnostic]) {
    for warning in warnings {
        note(format_args!(
            "{warning}{}",
            if warning.severity == Severity::Note { "" } else { "\n" }
        ));
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The format that the file's extension names, among those that can hold `what`.
pub fn format_of<T: Copy>(path: &Path, what: &str, formats: &[(&str, T)]) -> Result<T> {
    let extension = path.extension().unwrap_or_default();
    let known = formats.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name));
    known.map(|&(_, format)| format).ok_or_else(|| {
        let names = itertools::join(formats.iter().map(|(name, _)| format!(".{name}")), ", ");
        Error::io("write", path, format_args!("{what} can be written as {names}"))
    })
}

pub fn write_file(path: &Path, text: &str) -> Result<()> {
    stream_file(path, |out| out.write_all(text.as_bytes()))
}

pub fn title_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// From a graph and its title.
type GraphWriter = fn(&Graph, &str, &mut dyn Write) -> io::Result<()>;

const GRAPH_FORMATS: [(&str, GraphWriter); 7] = [
    ("gxl", |graph, _, out| stream_gxl(graph, out)),
    ("xml", |graph, _, out| stream_gxl(graph, out)),
    ("edges", |graph, _, out| write!(out, "{graph}")),
    ("json", |graph, _, out| stream_json(graph, out)),
    ("ps", |graph, title, out| write!(out, "{}", Picture::of_graph(graph, title).postscript())),
    ("svg", |graph, title, out| write!(out, "{}", Picture::of_graph(graph, title).svg())),
    ("dot", graph_dot),
];

fn write_graph(path: &Path, graph: &Graph) -> Result<()> {
    let write = format_of(path, "a graph", &GRAPH_FORMATS)?;
    stream_file(path, |out| write(graph, &title_of(path), out))
}

/// With no syntax, in the format that the extension names. An error calls the graph `what`.
pub fn write_as(syntax: Option<&Syntax>, path: &Path, graph: &Graph, what: &str) -> Result<()> {
    match syntax {
        Some(syntax) => write_file(path, &syntax.print(graph, what)?),
        None => write_graph(path, graph),
    }
}

/// With no syntax, as a list of edges.
pub fn text_of(syntax: Option<&Syntax>, graph: &Graph, what: &str) -> Result<String> {
    syntax.map_or_else(|| Ok(graph.to_string()), |syntax| syntax.print(graph, what))
}
