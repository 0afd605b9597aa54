//! Files in every format, read into the core's types and written from them.

mod agg;
mod groove;
mod gtxl;
mod gxl;
mod json;
mod junit;
mod loading;
mod lower;
mod net;
mod reach;
mod reading;
mod typed;
mod xml;

use std::path::{Path, PathBuf};

use crate::diagnostic::Result;
use crate::grammar::Grammar;
use crate::graph::Graph;
use crate::language::{parse_graph, read_text};

pub use gtxl::write_gtxl;
pub use gxl::{stream_gxl, write_gxl, write_petri_gxl};
pub use json::stream_json;
pub use junit::{JunitCase, JunitRemark, write_junit};
pub use loading::load_grammar_with;
pub use net::{write_ll_net, write_pnml};
pub use reading::{Dangling, Inputs, Reading};
pub(crate) use xml::read_xml;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Grammar,
    Graph,
}

/// The one grammar that the files state together, each in the format that its extension names.
pub fn load_grammar(paths: &[PathBuf]) -> Result<Grammar> {
    load_grammar_with(paths, &Reading::default())
}

/// The graph in a file. One with an unknown extension is a list of edges in the rule language.
pub fn load_graph(path: &Path) -> Result<Graph> {
    match extension(path).as_str() {
        _ if gxl::is_named_so(path) => gxl::read_file(path),
        "json" => json::parse(&read_text(path)?),
        "ggx" => agg::read_host(&read_xml(path)?),
        "gst" => groove::read_host(&read_xml(path)?),
        _ => parse_graph(&read_text(path)?),
    }
}

/// Tells by the extension, or for an `.xml` file by its root element.
pub fn content_of(path: &Path) -> Result<Content> {
    let is_graph = match extension(path).as_str() {
        "gxl" | "edges" | "json" | "gst" => true,
        "xml" => gxl::is_root(xml::Document::read_root_tag(path)?.root()),
        _ => false,
    };
    Ok(if is_graph { Content::Graph } else { Content::Grammar })
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
