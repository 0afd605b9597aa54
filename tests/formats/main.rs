//! The file formats, through files as users would write them.

mod booleans;
mod gtxl;
mod gxl;
mod json;
mod nets;
mod nodes;
mod support;
