//! The file formats, through files as users would write them.

mod agg;
mod booleans;
mod corpus;
mod fuzzed;
mod groove;
mod gtxl;
mod gxl;
mod json;
mod nets;
mod nodes;
mod parsers;
mod semantics;
mod sketch;
mod support;
mod uncover;
