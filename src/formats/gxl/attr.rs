//! GXL's `attr` elements, read and written.

use std::borrow::Cow;
use std::str::FromStr;

use crate::formats::xml::{Checked, Element, Writer, can_hold};
use crate::graph::{Term, quote};

/// The `kind` of a string that is spelled as in JSON, because XML would not bring it back.
const JSON: &str = "json";
/// The `kind` of a string that is a term of the rule language.
const TERM: &str = "term";

/// The `enum` that stands for `?`.
pub const UNSET: &str = "unset";

pub fn name_of<'a>(attr: Element<'a>) -> &'a str {
    attr.attribute("name").unwrap_or_default()
}

pub fn all<'a>(owner: Element<'a>, name: &str) -> impl Iterator<Item = Element<'a>> {
    owner.children_named("attr").filter(move |&attr| name_of(attr) == name)
}

/// The value of the attr of this name, of which `owner` may have one at most.
pub fn get<'a, T>(
    owner: Element<'a>,
    name: &str,
    read: impl FnOnce(Element<'a>) -> Checked<T>,
) -> Checked<Option<T>> {
    let mut found = all(owner, name);
    match (found.next(), found.next()) {
        (_, Some(second)) => Err(second.error(format!("{owner} has a second attr `{name}`"))),
        (first, None) => first.map(read).transpose(),
    }
}

pub fn is_term(attr: Element) -> bool {
    attr.attribute("kind") == Some(TERM)
}

/// A string with all of its white space.
pub fn string(attr: Element<'_>) -> Checked<Cow<'_, str>> {
    let value = attr.child("string")?;
    if let Some(markup) = value.children().next() {
        return Err(markup.error(format!("{markup} cannot stand in {value}")));
    }
    if attr.attribute("kind") != Some(JSON) {
        return Ok(value.text().into());
    }
    let text = serde_json::from_str(value.text());
    text.map(Cow::Owned).map_err(|_| value.error("this is not a JSON string"))
}

/// A string without the white space that an editor may have laid out around it.
pub fn name(attr: Element<'_>) -> Checked<Cow<'_, str>> {
    Ok(match string(attr)? {
        Cow::Borrowed(plain) => plain.trim().into(),
        from_json => from_json,
    })
}

pub fn int(attr: Element) -> Checked<i64> {
    parsed(attr.child("int")?, "an integer of 64 bits")
}

pub fn bool(attr: Element) -> Checked<bool> {
    parsed(attr.child("bool")?, "`true` or `false`")
}

/// Any other `enum` than that for `?` is a string.
pub fn value(attr: Element) -> Checked<Term> {
    let held = attr.children().find(|it| !it.is("attr") && !it.is("freeType"));
    let held = held.ok_or_else(|| attr.error(format!("{attr} needs a value")))?;
    match &*held.name().to_ascii_lowercase() {
        "int" | "integer" | "long" => parsed(held, "an integer of 64 bits").map(Term::int),
        "bool" | "boolean" => parsed(held, "`true` or `false`").map(Term::bool),
        "float" | "double" => {
            Term::real(parsed(held, "a real")?).ok_or_else(|| held.error("a real must be finite"))
        }
        "string" => Ok(Term::string(&string(attr)?)),
        "enum" if held.text().trim() == UNSET => Ok(Term::unset()),
        "enum" => Ok(Term::string(held.text().trim())),
        _ => Err(held.error(format!("a value of the kind {held} is not supported"))),
    }
}

fn parsed<T: FromStr>(value: Element, what: &str) -> Checked<T> {
    let text = value.text().trim();
    text.parse().map_err(|_| value.error(format!("expected {what}, found `{text}`")))
}

pub fn write_string(out: &mut Writer, name: &str, text: &str) {
    write_text(out, name, text, can_hold(text), |_| {});
}

pub fn write_name(out: &mut Writer, name: &str, text: &str) {
    write_name_with(out, name, text, |_| {});
}

/// A name that has attrs of its own.
pub fn write_name_with(out: &mut Writer, name: &str, text: &str, own: impl FnOnce(&mut Writer)) {
    write_text(out, name, text, can_hold(text) && text.trim() == text, own);
}

pub fn write_term(out: &mut Writer, name: &str, term: &str) {
    out.line("attr", &[("name", name), ("kind", TERM)], |out| out.text_element("string", term));
}

pub fn write_int(out: &mut Writer, name: &str, value: i64) {
    write_text_as(out, name, "int", itoa::Buffer::new().format(value));
}

pub fn write_bool(out: &mut Writer, name: &str, value: bool) {
    write_text_as(out, name, "bool", &value.to_string());
}

pub fn write_text_as(out: &mut Writer, name: &str, element: &str, text: &str) {
    out.line("attr", &[("name", name)], |out| out.text_element(element, text));
}

fn write_text(
    out: &mut Writer,
    name: &str,
    text: &str,
    plain: bool,
    own: impl FnOnce(&mut Writer),
) {
    let (attributes, text): (&[_], Cow<str>) = if plain {
        (&[("name", name)], text.into())
    } else {
        (&[("name", name), ("kind", JSON)], quote(text).into())
    };
    out.line("attr", attributes, |out| {
        own(out);
        out.text_element("string", &text);
    });
}
