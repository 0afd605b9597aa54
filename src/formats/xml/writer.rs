//! Writes indented XML in which text always stays text.

use std::io::{self, Write};

use quick_xml::escape::{escape, partial_escape};

use crate::stream::{Stream, in_memory};

pub type Attributes<'a> = &'a [(&'a str, &'a str)];

pub struct Writer<'a> {
    out: Stream<&'a mut dyn Write>,
    /// The last start tag lacks its end, which depends on whether the element stays empty.
    in_tag: bool,
    depth: usize,
    on_one_line: bool,
}

/// Whether XML 1.0 has all of these characters. The writer spells any other as `\u0001`.
pub fn can_hold(text: &str) -> bool {
    is_plain(text) || !text.contains(is_forbidden)
}

/// With the characters that XML lacks spelled out.
pub fn holdable(text: &str) -> String {
    let mut spelled = String::with_capacity(text.len());
    for letter in text.chars() {
        match is_forbidden(letter) {
            true => spelled += &format!("\\u{:04x}", u32::from(letter)),
            false => spelled.push(letter),
        }
    }
    spelled
}

fn is_forbidden(letter: char) -> bool {
    matches!(letter, '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}')
        && !matches!(letter, '\t' | '\n' | '\r')
}

// Inlined, the names are constants and need no calls to be copied.
impl Writer<'_> {
    pub fn document(
        out: &mut dyn Write,
        root: &str,
        attributes: Attributes,
        inside: impl FnOnce(&mut Writer),
    ) -> io::Result<()> {
        let mut writer =
            Writer { out: Stream::new(out), in_tag: false, depth: 0, on_one_line: false };
        writer.out.text += r#"<?xml version="1.0" encoding="UTF-8"?>"#;
        writer.element(root, attributes, inside);
        writer.out.text.push('\n');
        writer.out.finish().map(drop)
    }

    pub fn text_of(root: &str, attributes: Attributes, inside: impl FnOnce(&mut Writer)) -> String {
        in_memory(|out| Writer::document(out, root, attributes, inside))
    }

    /// Elements for the inside of another document.
    pub fn fragment(inside: impl FnOnce(&mut Writer)) -> String {
        in_memory(|out| {
            let mut writer =
                Writer { out: Stream::new(out), in_tag: false, depth: 0, on_one_line: false };
            inside(&mut writer);
            writer.out.finish().map(drop)
        })
    }

    /// An element with a line for each child.
    #[inline(always)]
    pub fn element(&mut self, name: &str, attributes: Attributes, inside: impl FnOnce(&mut Self)) {
        self.tagged(name, attributes, self.on_one_line, inside);
    }

    /// An element that stands on one line with all that it holds.
    #[inline(always)]
    pub fn line(&mut self, name: &str, attributes: Attributes, inside: impl FnOnce(&mut Self)) {
        self.tagged(name, attributes, true, inside);
    }

    #[inline(always)]
    pub fn empty(&mut self, name: &str, attributes: Attributes) {
        self.line(name, attributes, |_| {});
    }

    #[inline]
    pub fn text_element(&mut self, name: &str, text: &str) {
        self.line(name, &[], |writer| writer.text(text));
    }

    /// For the inside of a [`Writer::line`].
    #[inline]
    pub fn text(&mut self, text: &str) {
        if !text.is_empty() {
            self.end_tag();
        }
        match is_plain(text) {
            true => self.out.text.push_str(text),
            false => self.out.text.push_str(&holdable(&partial_escape(text))),
        }
    }

    #[inline(always)]
    fn tagged(
        &mut self,
        name: &str,
        attributes: Attributes,
        on_one_line: bool,
        inside: impl FnOnce(&mut Self),
    ) {
        self.open(name, attributes);
        let outer = std::mem::replace(&mut self.on_one_line, on_one_line);
        inside(self);
        self.close(name);
        self.on_one_line = outer;
    }

    #[inline(always)]
    fn open(&mut self, name: &str, attributes: Attributes) {
        self.end_tag();
        self.break_line();
        let out = &mut self.out.text;
        out.push('<');
        out.push_str(name);
        for (key, value) in attributes {
            out.push(' ');
            out.push_str(key);
            out.push_str("=\"");
            if is_plain(value) {
                out.push_str(value)
            } else {
                out.push_str(&escape(*value))
            }
            out.push('"');
        }
        self.in_tag = true;
        self.depth += 1;
    }

    #[inline(always)]
    fn close(&mut self, name: &str) {
        self.depth -= 1;
        if std::mem::take(&mut self.in_tag) {
            return self.out.text.push_str("/>");
        }
        self.break_line();
        self.out.text.push_str("</");
        self.out.text.push_str(name);
        self.out.text.push('>');
    }

    #[inline]
    fn end_tag(&mut self) {
        if std::mem::take(&mut self.in_tag) {
            self.out.text.push('>');
        }
    }

    #[inline]
    fn break_line(&mut self) {
        if !self.on_one_line {
            self.out.drain();
            self.out.text.push('\n');
            (0..self.depth).for_each(|_| self.out.text.push_str("  "));
        }
    }
}

/// Printable ASCII that needs no escape anywhere.
#[inline]
fn is_plain(text: &str) -> bool {
    const IS_PLAIN: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], b' ');
        while byte <= b'~' {
            table[byte as usize] = !matches!(byte, b'<' | b'>' | b'&' | b'"' | b'\'');
            byte += 1;
        }
        table
    };
    text.bytes().all(|byte| IS_PLAIN[usize::from(byte)])
}
