//! The tokens of a DSL. Which one stands at a place depends on what the parser expects there.

use std::ops::Range;

use itertools::Itertools;

use crate::syntax::strings::Quoting;
use crate::syntax::template::Definition;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Terminal {
    /// A word that a hole follows directly, as in `r{n}`, is a prefix.
    Literal {
        text: String,
        is_prefix: bool,
    },
    Name,
    Integer(i64, i64),
    Quoted(Quoting),
    /// Any text, and then the character that ends it. White space is not passed before it, unless
    /// the template has some there.
    Until {
        end: char,
        skips: bool,
    },
    End,
}

/// A place between two tokens.
pub struct Gap<'t> {
    pub text: &'t str,
    /// White space and comments.
    pub bytes: Range<usize>,
}

impl<'t> Gap<'t> {
    /// A comment that is never closed is not passed.
    pub fn at(text: &'t str, start: usize, definition: &Definition) -> Gap<'t> {
        let mut rest = &text[start..];
        loop {
            rest = rest.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
            let after_comment = definition.comments.iter().find_map(|(open, close)| {
                let inside = rest.strip_prefix(open.as_str())?;
                Some(match close {
                    Some(close) => inside.split_once(close.as_str()).map(|it| it.1),
                    None => Some(inside.split_once(['\n', '\r']).map_or("", |it| it.1)),
                })
            });
            match after_comment.flatten() {
                Some(after) => rest = after,
                None => return Gap { text, bytes: start..text.len() - rest.len() },
            }
        }
    }

    pub fn rest(&self) -> &'t str {
        &self.text[self.bytes.end..]
    }

    /// The word or the character that follows.
    pub fn next_bytes(&self, definition: &Definition) -> Range<usize> {
        let one = self.rest().chars().next().map_or(0, char::len_utf8);
        self.bytes.end..self.bytes.end + word_length(self.rest(), definition).max(one)
    }
}

impl Terminal {
    /// Where it stands after the gap, if it does.
    pub fn after(&self, gap: &Gap, definition: &Definition) -> Option<Range<usize>> {
        let rest = gap.rest();
        let length = match self {
            Terminal::Literal { text, is_prefix } => {
                let (found, after) = rest.split_at_checked(text.len())?;
                let goes_on = !is_prefix
                    && text.ends_with(|it| definition.is_letter(it))
                    && after.starts_with(|it| definition.is_letter(it));
                let is_same =
                    found == text || definition.is_caseless && found.eq_ignore_ascii_case(text);
                (is_same && !goes_on).then_some(text.len())?
            }
            Terminal::Name => rest
                .starts_with(|it| definition.is_letter(it) && !it.is_numeric())
                .then(|| word_length(rest, definition))?,
            Terminal::Integer(low, high) => {
                let sign = usize::from(rest.starts_with('-'));
                let length = sign + rest[sign..].bytes().take_while(u8::is_ascii_digit).count();
                (*low..=*high).contains(&rest[..length].parse().ok()?).then_some(length)?
            }
            Terminal::Quoted(quoting) => quoting.length_in(rest.as_bytes())?,
            Terminal::Until { end, skips } => {
                let start = if *skips { gap.bytes.end } else { gap.bytes.start };
                let stop = match end.is_whitespace() {
                    true => gap.text[start..]
                        .find([*end, '\n'])
                        .map_or(gap.text.len(), |at| start + at + 1),
                    false => start + gap.text[start..].find(*end)? + end.len_utf8(),
                };
                return (stop > start).then_some(start..stop);
            }
            Terminal::End => rest.is_empty().then_some(0)?,
        };
        Some(gap.bytes.end..gap.bytes.end + length)
    }

    /// For a list of what was expected.
    pub fn describe(&self) -> String {
        match self {
            Terminal::Literal { text, .. } => format!("`{text}`"),
            Terminal::Name => "a name".to_owned(),
            Terminal::Integer(i64::MIN, i64::MAX) => "an integer".to_owned(),
            Terminal::Integer(low, high) => format!("an integer from {low} to {high}"),
            Terminal::Quoted(_) => "a string".to_owned(),
            Terminal::Until { end, .. } if end.is_whitespace() => "some text".to_owned(),
            Terminal::Until { end, .. } => format!("text that `{end}` ends"),
            Terminal::End => "the end of the text".to_owned(),
        }
    }
}

fn word_length(text: &str, definition: &Definition) -> usize {
    text.find(|it| !definition.is_letter(it)).unwrap_or(text.len())
}

/// The tokens of a template's own text: words, runs of operator signs, and single other characters.
pub fn literals(text: &str, hole_follows: bool, definition: &Definition) -> Vec<Terminal> {
    let is_sign = |it: char| "!#$%&*+-./:<=>?@^|~".contains(it);
    let (mut literals, mut gap) = (Vec::new(), Gap::at(text, 0, definition));
    while !gap.rest().is_empty() {
        let pairs = gap.rest().chars().tuple_windows();
        // Two tags of XML may stand apart.
        let signs = pairs.take_while(|&(a, b)| is_sign(a) && is_sign(b) && (a, b) != ('>', '<'));
        let end = gap.next_bytes(definition).end.max(gap.bytes.end + 1 + signs.count());
        let literal = text[gap.bytes.end..end].to_owned();
        let is_prefix =
            hole_follows && end == text.len() && literal.ends_with(|it| definition.is_letter(it));
        literals.push(Terminal::Literal { text: literal, is_prefix });
        gap = Gap::at(text, end, definition);
    }
    literals
}
