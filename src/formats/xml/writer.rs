//! Writes indented XML in which text always stays text.

use quick_xml::escape::{escape, partial_escape};

pub type Attributes<'a> = &'a [(&'a str, &'a str)];

pub struct Writer {
    text: String,
    depth: usize,
    on_one_line: bool,
}

/// Whether XML 1.0 has all of these characters. The writer spells any other as `\u0001`.
pub fn can_hold(text: &str) -> bool {
    !text.contains(is_forbidden)
}

fn is_forbidden(letter: char) -> bool {
    matches!(letter, '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}')
        && !matches!(letter, '\t' | '\n' | '\r')
}

impl Writer {
    pub fn document(
        root: &str,
        attributes: Attributes,
        inside: impl FnOnce(&mut Writer),
    ) -> String {
        let text = r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned();
        let mut writer = Writer { text, depth: 0, on_one_line: false };
        writer.element(root, attributes, inside);
        writer.text + "\n"
    }

    /// An element with a line for each child.
    pub fn element(&mut self, name: &str, attributes: Attributes, inside: impl FnOnce(&mut Self)) {
        self.tagged(name, attributes, self.on_one_line, inside);
    }

    /// An element that stands on one line with all that it holds.
    pub fn line(&mut self, name: &str, attributes: Attributes, inside: impl FnOnce(&mut Self)) {
        self.tagged(name, attributes, true, inside);
    }

    pub fn empty(&mut self, name: &str, attributes: Attributes) {
        self.line(name, attributes, |_| {});
    }

    pub fn text_element(&mut self, name: &str, text: &str) {
        self.line(name, &[], |writer| {
            for letter in partial_escape(text).chars() {
                if is_forbidden(letter) {
                    writer.text += &format!("\\u{:04x}", u32::from(letter));
                } else {
                    writer.text.push(letter);
                }
            }
        });
    }

    fn tagged(
        &mut self,
        name: &str,
        attributes: Attributes,
        on_one_line: bool,
        inside: impl FnOnce(&mut Self),
    ) {
        self.break_line();
        self.text.extend(["<", name]);
        for (key, value) in attributes {
            self.text.extend([" ", key, "=\"", &escape(*value), "\""]);
        }
        self.text.push('>');
        let start = self.text.len();
        let outer = std::mem::replace(&mut self.on_one_line, on_one_line);
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        if self.text.len() == start {
            self.text.insert(start - 1, '/');
        } else {
            self.break_line();
            self.text.extend(["</", name, ">"]);
        }
        self.on_one_line = outer;
    }

    fn break_line(&mut self) {
        if !self.on_one_line {
            self.text.push('\n');
            self.text.extend(std::iter::repeat_n("  ", self.depth));
        }
    }
}
