//! GTXL, in the dialect whose rules have an `LHS`, an `RHS` and a `Mapping`.

mod any_graph;
mod embedded;
mod mapping;
mod quantification;
mod read;
mod rule;
mod write;

pub use read::{Role, read_root};
pub use write::write_gtxl;
