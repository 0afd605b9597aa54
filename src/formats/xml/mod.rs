//! XML as a tree of elements that know their place, and a writer. Only this module knows quick-xml.

mod parse;
mod tree;
mod writer;

pub use parse::read_xml;
pub use tree::{Checked, Document, Element, Errors};
pub use writer::{Writer, can_hold, holdable};
