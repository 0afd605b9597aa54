//! The file formats, through files as users would write them.

mod agg;
mod booleans;
mod corpus;
mod groove;
mod gtxl;
mod gxl;
mod json;
mod nets;
mod nodes;
mod semantics;
mod sketch;
mod support;
mod uncover;
