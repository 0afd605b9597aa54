//! The tables, one a file.

mod apply;
mod compilers;
mod coverage;
mod families;
mod scaling;
mod smallest;
mod suites;
mod text;
mod threads;
mod throughput;
mod translators;
mod unfold;

use crate::Bench;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Table {
    /// Every case of every family, beside the peers
    Families,
    /// All rules of whole compilers
    Compilers,
    /// The large translators that are shipped
    Translators,
    /// Pairs and the other criteria
    Suites,
    /// Proofs of the least size
    Smallest,
    /// Time and memory at ten times the size
    Scaling,
    /// Events a second
    Unfold,
    /// Steps a second
    Apply,
    /// Reading and printing DSL text
    Text,
    /// Measuring a thousand inputs
    Coverage,
    /// One thread against all
    Threads,
}

impl Table {
    pub fn print(self, bench: &Bench) {
        match self {
            Table::Families => families::print(bench),
            Table::Compilers => compilers::print(bench),
            Table::Translators => translators::print(bench),
            Table::Suites => suites::print(bench),
            Table::Smallest => smallest::print(bench),
            Table::Scaling => scaling::print(bench),
            Table::Unfold => unfold::print(bench),
            Table::Apply => apply::print(bench),
            Table::Text => text::print(bench),
            Table::Coverage => coverage::print(bench),
            Table::Threads => threads::print(bench),
        }
    }
}
