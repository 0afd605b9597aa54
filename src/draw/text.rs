//! Users' text as short lines of visible characters, and the room they take in Courier.

use itertools::Itertools;

/// Longer text is wrapped, so that one string cannot stretch a picture without end.
const MAX_LINE_CHARS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    Bold,
    Plain,
    Small,
}

impl Font {
    /// The width of every glyph.
    pub fn advance(self) -> i64 {
        if self == Font::Small { 5 } else { 6 }
    }

    /// In points. Courier's glyphs are 0.6 of that wide.
    pub fn size(self) -> &'static str {
        if self == Font::Small { "8.33" } else { "10" }
    }
}

/// Text without line breaks or other invisible characters.
#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    pub font: Font,
}

impl Line {
    pub const HEIGHT: i64 = 11;

    /// The width in PostScript. That serves SVG too, as an escape is wider than any glyph.
    pub fn width(&self) -> i64 {
        let columns = |letter| if is_latin1(letter) { 1 } else { escape(letter).len() as i64 };
        self.text.chars().map(columns).sum::<i64>() * self.font.advance()
    }
}

/// The lines that show `text`: none if it is empty.
pub fn lines(text: &str, font: Font) -> Vec<Line> {
    if (1..=MAX_LINE_CHARS).contains(&text.len()) && !text.contains(is_invisible) {
        return vec![Line { text: text.to_owned(), font }];
    }
    let mut lines = Vec::new();
    let mut letters = text.chars().peekable();
    while letters.peek().is_some() {
        let mut text = String::new();
        for letter in letters.by_ref().take(MAX_LINE_CHARS) {
            if is_invisible(letter) { text.push_str(&escape(letter)) } else { text.push(letter) }
        }
        lines.push(Line { text, font });
    }
    lines
}

/// The width of the widest line.
pub fn width(lines: &[Line]) -> i64 {
    lines.iter().map(Line::width).max().unwrap_or(0)
}

pub fn height(lines: &[Line]) -> i64 {
    lines.len() as i64 * Line::HEIGHT
}

/// Whether PostScript's standard fonts have a glyph for this visible character.
pub fn is_latin1(letter: char) -> bool {
    letter <= '\u{ff}'
}

/// As a string of the rule language may spell it, such as `\u65e5`.
pub fn escape(letter: char) -> String {
    letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).join("")
}

/// Controls, marks that have no width or reorder their neighbours, and what XML forbids.
fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}
