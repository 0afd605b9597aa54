//! The elements of a document. They lie in one list, so no depth of nesting needs recursion.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Source, Span};

/// A part of a file that was read, or the one error in it.
pub type Checked<T> = Result<T, Diagnostic>;

/// Lets a reader note an error and go on.
pub trait Errors {
    fn note<T>(&mut self, checked: Checked<T>) -> Option<T>;
}

impl Errors for Vec<Diagnostic> {
    fn note<T>(&mut self, checked: Checked<T>) -> Option<T> {
        checked.map_err(|error| self.push(error)).ok()
    }
}

/// Half the size of a `Range<usize>`, which counts in a graph with millions of elements.
pub(super) type Stretch = Range<u32>;

pub struct Document {
    pub(super) source: Arc<Source>,
    /// In document order, so the root is first.
    pub(super) elements: Vec<Record>,
    /// Names and values, in `strings`.
    pub(super) attributes: Vec<[Stretch; 2]>,
    pub(super) strings: String,
}

pub(super) struct Record {
    /// The start tag, in the source.
    pub tag: Stretch,
    pub name: Stretch,
    pub text: Stretch,
    pub attributes: Stretch,
    /// The index after that of the last descendant.
    pub end: u32,
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    document: &'a Document,
    index: u32,
}

impl Document {
    pub fn root(&self) -> Element<'_> {
        Element { document: self, index: 0 }
    }

    fn string(&self, stretch: &Stretch) -> &str {
        &self.strings[widen(stretch)]
    }
}

impl<'a> Element<'a> {
    /// Without a namespace prefix.
    pub fn name(self) -> &'a str {
        self.document.string(&self.record().name)
    }

    /// Whether it has this name, in any case.
    pub fn is(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    /// Only `href` has a namespace, with any prefix.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let Element { document, .. } = self;
        let mut own = document.attributes[widen(&self.record().attributes)].iter();
        let is_named = |key: &str| {
            key.eq_ignore_ascii_case(name)
                || name == "href" && key.rsplit_once(':').is_some_and(|it| it.1 == name)
        };
        let [_, value] = own.find(|[key, _]| is_named(document.string(key)))?;
        Some(document.string(value))
    }

    pub fn required_attribute(self, name: &str) -> Checked<&'a str> {
        self.attribute(name).ok_or_else(|| self.error(format!("{self} needs `{name}=\"…\"`")))
    }

    /// Empty if the element has children.
    pub fn text(self) -> &'a str {
        self.document.string(&self.record().text)
    }

    pub fn children(self) -> impl Iterator<Item = Element<'a>> {
        let end = self.record().end;
        let at = move |index| (index < end).then_some(Element { index, ..self });
        std::iter::successors(at(self.index + 1), move |child| at(child.record().end))
    }

    pub fn children_named(self, name: &str) -> impl Iterator<Item = Element<'a>> {
        self.children().filter(move |child| child.is(name))
    }

    /// The child of this name, of which there may be one at most.
    pub fn optional_child(self, name: &str) -> Checked<Option<Element<'a>>> {
        let mut found = self.children_named(name);
        match (found.next(), found.next()) {
            (_, Some(second)) => Err(second.error(format!("{self} can hold only one {second}"))),
            (first, None) => Ok(first),
        }
    }

    pub fn child(self, name: &str) -> Checked<Element<'a>> {
        self.optional_child(name)?.ok_or_else(|| self.error(format!("{self} needs a `<{name}>`")))
    }

    /// The start tag.
    pub fn span(self) -> Span {
        self.document.source.span(widen(&self.record().tag))
    }

    /// From the start tag to that of the last descendant, since end tags are not recorded.
    pub fn extent(self) -> Span {
        let last = Element { index: self.record().end - 1, ..self };
        self.document.source.span(widen(&(self.record().tag.start..last.record().tag.end)))
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(&self.span(), message)
    }

    fn record(self) -> &'a Record {
        &self.document.elements[self.index as usize]
    }
}

/// As messages name it.
impl std::fmt::Display for Element<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "`<{}>`", self.name())
    }
}

fn widen(stretch: &Stretch) -> Range<usize> {
    stretch.start as usize..stretch.end as usize
}
