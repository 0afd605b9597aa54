//! Files in every format, read into the core's types and written from them.

mod gtxl;
mod gxl;
mod json;
mod junit;
mod lower;
mod net;
mod xml;

use std::path::{Path, PathBuf};

use crate::diagnostic::{Result, Source};
use crate::grammar::Grammar;
use crate::grammar::draft::Draft;
use crate::graph::Graph;
use crate::language::{RulesReader, add_forbidden, parse_graph, read_text};

pub use gtxl::write_gtxl;
pub use gxl::{stream_gxl, write_gxl, write_petri_gxl};
pub use json::stream_json;
pub use junit::{JunitCase, JunitRemark, write_junit};
pub use net::{write_ll_net, write_pnml};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Grammar,
    Graph,
}

/// The one grammar that the files state together. `.xml` and `.gtxl` files are GTXL, and all
/// others are in the rule language.
pub fn load_grammar(paths: &[PathBuf]) -> Result<Grammar> {
    load_grammar_forbidding(paths, &[])
}

/// As if a last file had a `forbid` for each of the patterns.
pub fn load_grammar_forbidding(paths: &[PathBuf], patterns: &[String]) -> Result<Grammar> {
    let mut draft = Draft::default();
    let mut nodes = lower::Nodes::default();
    let mut rules_reader = RulesReader::default();
    for (position, path) in paths.iter().enumerate() {
        if matches!(extension(path).as_str(), "xml" | "gtxl") {
            let role = if position == 0 { gtxl::Role::Generator } else { gtxl::Role::Translator };
            gtxl::read_file(path, role, &mut draft, &mut nodes);
        } else {
            rules_reader.read_file(path, &mut draft);
        }
    }
    patterns.iter().for_each(|it| add_forbidden(&Source::new("--forbid", it), &mut draft));
    nodes.lower(&mut draft);
    draft.resolve()
}

/// The graph in a file. `.gxl` and `.xml` files are GXL, `.json` files are JSON, and all others
/// are lists of edges in the rule language.
pub fn load_graph(path: &Path) -> Result<Graph> {
    match extension(path).as_str() {
        "gxl" | "xml" => gxl::read_file(path),
        "json" => json::parse(&read_text(path)?),
        _ => parse_graph(&read_text(path)?),
    }
}

/// Tells by the extension, or for an `.xml` file by its root element.
pub fn content_of(path: &Path) -> Result<Content> {
    let is_graph = match extension(path).as_str() {
        "gxl" | "edges" | "json" => true,
        "xml" => gxl::is_root(xml::Document::read_root_tag(path)?.root()),
        _ => false,
    };
    Ok(if is_graph { Content::Graph } else { Content::Grammar })
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
