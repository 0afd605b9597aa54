//! From the bytes of a file to a [`Document`]. A DOCTYPE is passed over, and never fetched.

use std::error::Error as StdError;
use std::io::{BufRead, Read};
use std::path::Path;
use std::sync::Arc;

use quick_xml::encoding::{DecodingReader, detect_encoding};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::tree::{Checked, Document, Record, Stretch};
use crate::diagnostic::{Diagnostic, Error, Result, Source};

impl Document {
    pub fn read(path: &Path) -> Result<Document> {
        Document::parse(&read_xml(path)?)
    }

    pub fn parse(source: &Arc<Source>) -> Result<Document> {
        Ok(Builder::new(Arc::clone(source)).build(usize::MAX)?)
    }

    /// Stops after the root's start tag.
    pub fn read_root_tag(path: &Path) -> Result<Document> {
        Ok(Builder::new(read_xml(path)?).build(1)?)
    }
}

/// The text of an XML file, in the encoding that it declares.
pub fn read_xml(path: &Path) -> Result<Arc<Source>> {
    let failed = |cause: &dyn std::fmt::Display| Error::io("read", path, cause);
    let bytes = crate::stream::read_bytes(path)?;
    let undecodable = |cause: std::io::Error| {
        let help = r#"declare its encoding, as in <?xml version="1.0" encoding="ISO-8859-1"?>"#;
        Diagnostic::unplaced(format!("cannot read {}: {cause}", path.display())).help(help)
    };
    let mut decoder = DecodingReader::new(&bytes[..]);
    decoder.fill_buf().map_err(undecodable)?;
    // An editor that saves in another encoding leaves the declaration as it was. So a byte order
    // mark overrules it, and a declaration that reads as ASCII cannot mean UTF-16.
    let mut first_event = Reader::from_reader(DecodingReader::new(&bytes[..]));
    if detect_encoding(&bytes).is_none_or(|detected| detected.bom_len() == 0)
        && let Ok(Event::Decl(declaration)) = first_event.read_event_into(&mut Vec::new())
        && let Some(Ok(name)) = declaration.encoding()
    {
        let unknown = || failed(&format_args!("it declares the unknown encoding `{name}`"));
        decoder.set_encoding(declaration.encoder().ok_or_else(unknown)?.output_encoding());
    }
    let mut text = String::with_capacity(bytes.len());
    decoder.read_to_string(&mut text).map_err(undecodable)?;
    // The parser would pass a second mark without counting it, and so shift every span.
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(Source::new(path.display().to_string(), text))
}

struct Builder {
    document: Document,
    open: Vec<usize>,
    /// The character data since the last tag.
    text: String,
}

impl Builder {
    fn new(source: Arc<Source>) -> Builder {
        let document =
            Document { source, elements: vec![], attributes: vec![], strings: String::new() };
        Builder { document, open: Vec::new(), text: String::new() }
    }

    fn build(mut self, most_elements: usize) -> Checked<Document> {
        let source = Arc::clone(&self.document.source);
        let malformed = |at: u64, cause: &dyn std::fmt::Display| {
            let at = source.text.floor_char_boundary(at as usize);
            Diagnostic::error(&source.span(at..at), format!("this is not well-formed XML: {cause}"))
        };
        let mut reader = Reader::from_str(&source.text);
        while self.document.elements.len() < most_elements {
            let start = reader.buffer_position();
            match reader.read_event().map_err(|it| malformed(reader.error_position(), &it))? {
                Event::Eof if self.document.elements.is_empty() => {
                    return Err(malformed(0, &"it has no element"));
                }
                Event::Eof => match self.open.last() {
                    None => break,
                    Some(&unclosed) => {
                        let at = self.document.elements[unclosed].tag.start.into();
                        return Err(malformed(at, &"the file ends before this element does"));
                    }
                },
                event => {
                    let place = start as u32..reader.buffer_position() as u32;
                    self.add(event, place).map_err(|cause| malformed(start, &cause))?;
                }
            }
        }
        Ok(self.document)
    }

    fn add(&mut self, event: Event, place: Stretch) -> std::result::Result<(), Box<dyn StdError>> {
        match event {
            Event::Start(tag) => self.open(&tag, place)?,
            Event::Empty(tag) => self.open(&tag, place).map(|()| self.close())?,
            Event::End(_) => self.close(),
            Event::Text(text) => self.text.push_str(&text.xml10_content()),
            Event::CData(text) => self.text.push_str(&text.xml10_content()),
            Event::GeneralRef(name) => self.text.push_str(&unescape(&format!("&{};", &*name))?),
            _ => {}
        }
        Ok(())
    }

    fn open(
        &mut self,
        tag: &BytesStart,
        at: Stretch,
    ) -> std::result::Result<(), Box<dyn StdError>> {
        let Document { elements, attributes, strings, .. } = &mut self.document;
        if self.open.is_empty() && !elements.is_empty() {
            return Err("a file has only one root element".into());
        }
        let first_attribute = attributes.len() as u32;
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            attributes.push([store(strings, attribute.key.as_ref()), store(strings, &value)]);
        }
        self.open.push(elements.len());
        elements.push(Record {
            tag: at,
            name: store(strings, tag.local_name().as_ref()),
            text: 0..0,
            attributes: first_attribute..attributes.len() as u32,
            end: 0,
        });
        self.text.clear();
        Ok(())
    }

    fn close(&mut self) {
        let Document { elements, strings, .. } = &mut self.document;
        let index = self.open.pop().expect("quick-xml refuses an end tag that closes nothing");
        elements[index].end = elements.len() as u32;
        if index + 1 == elements.len() {
            elements[index].text = store(strings, &self.text);
        }
    }
}

fn store(strings: &mut String, text: &str) -> Stretch {
    let start = strings.len() as u32;
    strings.push_str(text);
    start..strings.len() as u32
}
