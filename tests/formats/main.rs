//! The file formats, through files as users would write them.

mod gtxl;
mod gxl;
mod nodes;
mod support;
