//! The file formats, through files as users would write them.

mod gtxl;
mod gxl;
mod nets;
mod nodes;
mod support;
