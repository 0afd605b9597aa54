//! The ways in which a string stands in a text.

use std::borrow::Cow;

use quick_xml::escape::{escape, unescape};

use crate::graph::quote;
use crate::language::unquote;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Quoting {
    Backslashes,
    Sql,
    Xml,
    Raw,
}

impl Quoting {
    pub const NAMES: [(&str, Quoting); 4] = [
        ("quoted", Quoting::Backslashes),
        ("sql", Quoting::Sql),
        ("xml", Quoting::Xml),
        ("raw", Quoting::Raw),
    ];

    pub fn write(self, text: &str) -> Cow<'_, str> {
        match self {
            Quoting::Backslashes => quote(text).into(),
            Quoting::Sql => format!("'{}'", text.replace('\'', "''")).into(),
            Quoting::Xml => {
                // In an attribute, a parser would turn these into spaces.
                let by_number = |text: String, letter: char| {
                    text.replace(letter, &format!("&#{};", u32::from(letter)))
                };
                ['\t', '\n', '\r'].into_iter().fold(escape(text).into_owned(), by_number).into()
            }
            Quoting::Raw => text.into(),
        }
    }

    /// `None` for an escape that it does not have.
    pub fn read(self, written: &str) -> Option<Cow<'_, str>> {
        match self {
            Quoting::Backslashes => unquote(written),
            Quoting::Sql => Some(written[1..written.len() - 1].replace("''", "'").into()),
            Quoting::Xml => unescape(written).ok(),
            Quoting::Raw => Some(written.into()),
        }
    }

    /// Without one, a string reaches up to the text that follows its hole.
    pub fn mark(self) -> Option<u8> {
        match self {
            Quoting::Backslashes => Some(b'"'),
            Quoting::Sql => Some(b'\''),
            Quoting::Xml | Quoting::Raw => None,
        }
    }

    /// The length of the string that `text` begins with, with its marks.
    pub fn length_in(self, text: &[u8]) -> Option<usize> {
        let mark = self.mark().filter(|mark| text.first() == Some(mark))?;
        let mut at = 1;
        loop {
            match (self, *text.get(at)?) {
                (Quoting::Backslashes, b'\n') => return None,
                (Quoting::Backslashes, b'\\') => at += 2,
                (Quoting::Sql, b'\'') if text.get(at + 1) == Some(&mark) => at += 2,
                (_, byte) if byte == mark => return Some(at + 1),
                _ => at += 1,
            }
        }
    }
}
