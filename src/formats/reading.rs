//! What a user can say about how a grammar's files are read.

use std::path::PathBuf;

use crate::diagnostic::{Diagnostic, Severity};
use crate::grammar::draft::Draft;

/// The flags of the command that say how a grammar is read.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// As if a last file had a `forbid` for each of these patterns.
    pub forbid: Vec<String>,
    /// GXL files. Each adds a probe, named after it, for the occurrence of one of its graphs.
    pub reach: Vec<PathBuf>,
    /// Whether the nodes of a GTXL rule match different nodes.
    pub injective: bool,
    pub dangling: Dangling,
    /// Whether a rule with a feature that is not supported is left out, and not an error.
    pub skip_unsupported: bool,
    /// By default the type graph, if there is one.
    pub inputs: Option<Inputs>,
    /// The node types of the inputs, with their subtypes. By default they are guessed.
    pub source_types: Vec<String>,
}

/// What happens to the further edges of a node that a GTXL rule deletes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Dangling {
    /// They block the match
    #[default]
    Block,
    /// They go with it
    Delete,
}

/// Where the inputs of a foreign grammar come from, if no other file generates them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Inputs {
    /// Any graph of the type graph, or else over the labels of the rules
    Types,
    /// The grammar's own start graphs
    Hosts,
}

const UNSUPPORTED: &str = " is not supported";

pub(super) fn unsupported(feature: impl std::fmt::Display) -> String {
    format!("{feature}{UNSUPPORTED}")
}

impl Reading {
    /// Reports why a rule could not be read.
    pub(super) fn reject(&self, rule: &str, faults: Vec<Diagnostic>, draft: &mut Draft) {
        let may_be_skipped = faults.iter().all(|fault| fault.message.ends_with(UNSUPPORTED));
        for mut fault in faults {
            if may_be_skipped && self.skip_unsupported {
                fault.message.insert_str(0, &format!("rule `{rule}` is left out: "));
                return draft.remarks.push(Diagnostic { severity: Severity::Warning, ..fault });
            }
            fault.message.insert_str(0, &format!("in rule `{rule}`: "));
            if may_be_skipped && fault.help.is_none() {
                fault = fault.help("--skip-unsupported leaves such rules out");
            }
            draft.errors.push(fault);
        }
    }
}
