//! GXL: graphs in files of their own, and as the parts that GTXL is built from.

pub mod attr;
pub mod hypergraph;
mod petri;
mod read;
mod typed;
pub mod vocabulary;
pub mod write;

pub use petri::write_petri_gxl;
pub use read::{is_named_so, is_root, read_all, read_file};
pub use write::{stream_gxl, write_gxl};
