//! Joins the pieces of a text, and indents its lines.

use itertools::Itertools;

use super::Piece;
use super::names::Names;
use crate::syntax::template::Definition;

#[derive(Default)]
struct Page {
    text: String,
    /// Line ends wait for the text after them, so that an empty hole leaves no empty line.
    pending_ends: usize,
    pending_indent: String,
}

/// The first piece opens the file.
pub fn lay_out(definition: &Definition, pieces: &[Piece], names: &Names) -> String {
    let (mut page, mut line_indent, mut bases) = (Page::default(), String::new(), vec![0]);
    for (before, piece) in pieces.iter().tuple_windows() {
        match *piece {
            // It was meant to follow a hole, which printed nothing.
            Piece::Text(text)
                if page.pending_ends > 0
                    && text.trim().is_empty()
                    && !matches!(before, Piece::Open) => {}
            Piece::Text(text) => page.write(text, definition),
            Piece::Name(node, _) => page.write(&names[&node], definition),
            Piece::Value(value, quoting) => {
                page.write(&quoting.write(&value.text().expect("it is no node")), definition)
            }
            Piece::Open => bases.push(line_indent.len()),
            Piece::Close => line_indent.truncate(bases.pop().expect("it was opened")),
            Piece::Break { indent, leaves_a_line } => {
                line_indent.truncate(*bases.last().expect("it is part of a template"));
                line_indent.push_str(indent);
                page.pending_ends = page.pending_ends.max(1 + usize::from(leaves_a_line));
                page.pending_indent.clone_from(&line_indent);
            }
        }
    }
    // Only the file's own template can end it with an empty line, and not the last of its members.
    let leaves_a_line =
        matches!(pieces, [.., Piece::Break { leaves_a_line: true, .. }, Piece::Close]);
    page.end_lines(1 + usize::from(leaves_a_line));
    page.text
}

impl Page {
    fn write(&mut self, text: &str, definition: &Definition) {
        if self.pending_ends > 0 {
            let count = std::mem::take(&mut self.pending_ends);
            self.end_lines(count);
            self.text.push_str(&self.pending_indent);
        } else if self.would_fuse_with(text, definition) {
            self.text.push(' ');
        }
        self.text.push_str(text);
    }

    fn end_lines(&mut self, count: usize) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        if !self.text.is_empty() {
            self.text.extend(std::iter::repeat_n('\n', count));
        }
    }

    /// The negation of -1 is not `--1`, which is a comment in SQL and a decrement in C.
    fn would_fuse_with(&self, next: &str, definition: &Definition) -> bool {
        let (Some(&last), Some(&first)) = (self.text.as_bytes().last(), next.as_bytes().first())
        else {
            return false;
        };
        let opens_a_comment = |(open, _): &(String, _)| open.as_bytes() == [last, first];
        last == first && b"+-&".contains(&last) || definition.comments.iter().any(opens_a_comment)
    }
}
