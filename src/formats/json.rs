//! A graph as a JSON list of edges.

use std::io::{self, Write};
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::diagnostic::{Diagnostic, Error, Result, Source, Span};
use crate::grammar::Arities;
use crate::grammar::draft::Name;
use crate::graph::{Edge, Graph, Namer, Term, Terms, is_node_name, quote};
use crate::language::parse_graph;

const EDGE_FORMS: &str =
    r#"an edge is "Num(e, 1)", ["Num", "e", 1] or {"label": "Num", "terms": ["e", 1]}"#;
const TERM_FORMS: &str =
    r#"a term is a node "e" or {"node": 7}, an integer, a boolean, or {"string": "x"}"#;
const GRAPH_FORMS: &str =
    "a graph is an array of edges, or an object with one as `edges` or `input`";

/// One edge a line, spelled as in `suite.json`.
pub fn stream_json(graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "[")?;
    for (number, edge) in graph.edges.iter().enumerate() {
        write!(out, "{}\n  {}", if number == 0 { "" } else { "," }, quote(&graph.spell(edge)))?;
    }
    writeln!(out, "\n]")
}

pub fn parse(source: &Arc<Source>) -> Result<Graph> {
    let mut reader = Reader { source, nodes: IndexSet::default(), arities: Arities::default() };
    let whole = reader.read(source.text.trim_start_matches('\u{feff}'), None)?;
    let edges = reader.edge_list(whole)?.into_iter().map(|edge| reader.edge(edge));
    let edges = edges.collect::<Result<_>>()?;
    let mut namer = Namer::avoiding(reader.nodes.iter().filter(|name| is_node_name(name)));
    let named = |name: String| if is_node_name(&name) { name } else { namer.like(&name) };
    Ok(Graph { nodes: reader.nodes.into_iter().map(named).collect(), edges })
}

/// Values stay raw until they are needed, since that keeps their places in the text.
struct Reader<'a> {
    source: &'a Arc<Source>,
    nodes: IndexSet<String, FxBuildHasher>,
    arities: Arities,
}

#[derive(Deserialize)]
struct GraphObject<'a> {
    #[serde(borrow, alias = "input")]
    edges: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EdgeObject<'a> {
    label: String,
    #[serde(borrow, default)]
    terms: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum TermObject {
    String(String),
    Node(NodeName),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a node's name is a string or an integer")]
enum NodeName {
    Text(String),
    Signed(i64),
    Address(u64),
}

impl<'a> Reader<'a> {
    fn edge_list(&self, whole: &'a RawValue) -> Result<Vec<&'a RawValue>> {
        match whole.get() {
            text if text.starts_with('{') => {
                Ok(self.read::<GraphObject>(text, Some(GRAPH_FORMS))?.edges)
            }
            text => self.read(text, Some(GRAPH_FORMS)),
        }
    }

    fn edge(&mut self, raw: &'a RawValue) -> Result<Edge> {
        let (text, help) = (raw.get(), Some(EDGE_FORMS));
        let (label, terms) = match text.as_bytes()[0] {
            b'"' => self.spelled_edge(text)?,
            b'{' => {
                let EdgeObject { label, terms } = self.read(text, help)?;
                (label, self.terms(&terms)?)
            }
            _ => match self.read::<Vec<&RawValue>>(text, help)?.split_first() {
                Some((label, terms)) => (self.read(label.get(), help)?, self.terms(terms)?),
                None => return Err(self.error(text, "this edge has no label", help)),
            },
        };
        let label = self.arities.label(&Name { text: label, span: self.span(text) }, terms.len());
        Ok(Edge { label: label.map_err(|error| *error)?, terms })
    }

    fn spelled_edge(&mut self, text: &'a str) -> Result<(String, Terms)> {
        let spelling: String = self.read(text, None)?;
        let placed = |it: Diagnostic| Diagnostic { span: Some(self.span(text)), ..it };
        let graph = parse_graph(&Source::new("", spelling))
            .map_err(|error| Error(error.0.into_iter().map(placed).collect()))?;
        let [edge] = &graph.edges[..] else {
            return Err(self.error(text, "this string must spell one edge", Some(EDGE_FORMS)));
        };
        let renumbered = |&term: &Term| {
            term.as_node().map_or(term, |node| self.node(graph.nodes[node as usize].clone()))
        };
        Ok((edge.label.name().to_owned(), edge.terms.iter().map(renumbered).collect()))
    }

    fn terms(&mut self, terms: &[&'a RawValue]) -> Result<Terms> {
        terms.iter().map(|term| self.term(term.get())).collect()
    }

    fn term(&mut self, text: &'a str) -> Result<Term> {
        let help = Some(TERM_FORMS);
        let name = match text.as_bytes()[0] {
            b'"' => self.read(text, help)?,
            b'{' => match self.read(text, help)? {
                TermObject::String(value) => return Ok(Term::string(&value)),
                TermObject::Node(NodeName::Text(name)) => name,
                TermObject::Node(NodeName::Signed(number)) => number.to_string(),
                TermObject::Node(NodeName::Address(number)) => number.to_string(),
            },
            b't' | b'f' => return self.read(text, help).map(Term::bool),
            b'n' => return self.read::<()>(text, help).map(|()| Term::unset()),
            b'-' | b'0'..=b'9' if text.contains('.') => {
                let real = text.parse().ok().and_then(Term::real);
                return real.ok_or_else(|| self.error(text, "this is no 64-bit real", help));
            }
            first => {
                let is_number = first == b'-' || first.is_ascii_digit();
                let why = if is_number { "this is no 64-bit integer" } else { "this is no term" };
                return text.parse().map(Term::int).map_err(|_| self.error(text, why, help));
            }
        };
        Ok(self.node(name))
    }

    fn node(&mut self, name: String) -> Term {
        Term::node(self.nodes.insert_full(name).0 as u32)
    }

    /// `text` is a part of the source, here and below.
    fn read<T: Deserialize<'a>>(&self, text: &'a str, help: Option<&str>) -> Result<T> {
        serde_json::from_str(text).map_err(|fault| {
            let lines_before = text.split_inclusive('\n').take(fault.line().saturating_sub(1));
            let at = lines_before.map(str::len).sum::<usize>() + fault.column().saturating_sub(1);
            let at = text.floor_char_boundary(at);
            let (message, place) =
                (fault.to_string(), format!(" at line {} column {}", fault.line(), fault.column()));
            let culprit = &text[at..text.ceil_char_boundary(at + 1)];
            self.error(culprit, message.trim_end_matches(&place), help)
        })
    }

    fn error(&self, text: &str, message: &str, help: Option<&str>) -> Error {
        let error = Diagnostic::error(&self.span(text), message);
        Diagnostic { help: help.map(str::to_owned), ..error }.into()
    }

    fn span(&self, text: &str) -> Span {
        let start = text.as_ptr().addr() - self.source.text.as_ptr().addr();
        self.source.span(start..start + text.len())
    }
}
