//! Reads a list of edges. It may hold millions, so nothing is allocated for each name in it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::lexer::{Cursor, Parsed, Token};
use crate::diagnostic::{Error, Result, Source};
use crate::grammar::Arities;
use crate::graph::{Edge, Graph, Label, NameSet, Term, Terms};

/// The graph that a list of edges spells, with or without commas between them.
pub fn parse_graph(source: &Arc<Source>) -> Result<Graph> {
    let (mut reader, mut cursor) = (EdgeReader::default(), Cursor::new(source));
    let mut edges = Vec::new();
    while cursor.token() != Token::End {
        cursor.forget();
        edges.push(reader.edge(&mut cursor).map_err(|error| Error::from(*error))?);
        cursor.accept(",");
    }
    Ok(Graph { nodes: reader.nodes.iter().map(str::to_owned).collect(), edges })
}

#[derive(Default)]
struct EdgeReader {
    nodes: NameSet,
    arities: Arities,
    // These two, by spelling, spare the process-wide tables their locks.
    labels: FxHashMap<String, Label>,
    strings: FxHashMap<String, Term>,
}

impl EdgeReader {
    fn edge(&mut self, cursor: &mut Cursor) -> Parsed<Edge> {
        let (start, known) = (cursor.position(), self.labels.get(cursor.text()).copied());
        match known {
            Some(_) => cursor.advance(),
            None => _ = cursor.name("an edge")?,
        }
        let mut terms = Terms::new();
        cursor.arguments(|cursor| self.term(cursor).map(|term| terms.push(term)))?;
        if let Some(label) = known.filter(|label| label.arity() == terms.len()) {
            return Ok(Edge { label, terms });
        }
        let end = cursor.position();
        cursor.rewind(start);
        let spelling = cursor.text().to_owned();
        let label = self.arities.label(&cursor.name("an edge")?, terms.len())?;
        self.labels.insert(spelling, label);
        cursor.rewind(end);
        Ok(Edge { label, terms })
    }

    #[inline]
    fn term(&mut self, cursor: &mut Cursor) -> Parsed<Term> {
        let term = match (cursor.token(), cursor.text()) {
            (Token::Word, "_") => return Err(cursor.error("a node needs a name here, not `_`")),
            (Token::Word, name) => {
                Term::bool_named(name).unwrap_or_else(|| Term::node(self.nodes.number(name)))
            }
            (Token::String, spelling) => match self.strings.get(spelling) {
                Some(&known) => known,
                None => {
                    let (spelling, value) = (spelling.to_owned(), cursor.value("a term")?);
                    return Ok(*self.strings.entry(spelling).or_insert(value));
                }
            },
            _ => return cursor.value("a term"),
        };
        cursor.advance();
        Ok(term)
    }
}
