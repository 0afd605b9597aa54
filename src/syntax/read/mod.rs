//! Reads a text back into a graph.

mod building;
mod cells;
mod earley;
mod lookahead;
mod productions;
mod tokens;

use std::sync::Arc;

use itertools::Itertools;

use super::template::Definition;
use crate::diagnostic::{Diagnostic, Source};
use crate::graph::Graph;
use crate::language::Parsed;
use earley::{Chart, Failure};
pub use productions::Productions;
use tokens::{Gap, Terminal};

const MOST_EXPECTED: usize = 16;

pub fn read(
    definition: &Definition,
    productions: &Productions,
    source: &Arc<Source>,
) -> Parsed<Graph> {
    let error = match Chart::parse(productions, definition, &source.text) {
        Ok(chart) => return building::build(chart, definition, source),
        Err(Failure::TooManyReadings(bytes)) => Diagnostic::error(
            &source.span(bytes),
            "the text up to here can be read in too many ways",
        )
        .help(building::ABOUT_PRECEDENCE),
        Err(Failure::Unexpected { gap, expected }) => {
            let expected = expected.into_iter().map(|it| &productions.terminals[it]).collect_vec();
            unexpected(&gap, &expected, definition, source)
        }
    };
    Err(error.into())
}

fn unexpected(
    gap: &Gap,
    expected: &[&Terminal],
    definition: &Definition,
    source: &Arc<Source>,
) -> Diagnostic {
    let span = source.span(gap.next_bytes(definition));
    let found = span.text();
    let opens = |terminal: &&Terminal| matches!(terminal, Terminal::Quoted(it) if it.mark() == found.bytes().next());
    if definition.comments.iter().any(|(open, _)| gap.rest().starts_with(open)) {
        return Diagnostic::error(&span, "this comment is never closed");
    } else if expected.iter().any(opens) {
        return Diagnostic::error(&span, "this string is never closed");
    } else if found.bytes().all(|it| it.is_ascii_digit())
        && found.len() > 1
        && found.parse::<i64>().is_err()
    {
        return Diagnostic::error(&span, "this integer does not fit in 64 bits");
    }
    // What goes on comes before the operators, of which there may be many.
    let is_operator = |it: &Terminal| matches!(it, Terminal::Literal { text, .. } if !text.starts_with(|it| ",;)]}".contains(it)));
    let sorted = expected.iter().map(|it| (is_operator(it), it.describe())).sorted().dedup();
    let mut words = sorted.map(|(_, word)| word).collect_vec();
    if words.len() > MOST_EXPECTED + 1 {
        let others = words.split_off(MOST_EXPECTED).len();
        words.push(format!("one of {others} others"));
    }
    let list = match words.split_last() {
        None => return Diagnostic::error(&span, "no template can read what stands here"),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
    };
    match found.is_empty() {
        true => Diagnostic::error(
            &source.span(gap.bytes.start..gap.bytes.start),
            format!("expected {list}, but the text ends here"),
        ),
        false => Diagnostic::error(&span, format!("expected {list}, found `{found}`")),
    }
}
