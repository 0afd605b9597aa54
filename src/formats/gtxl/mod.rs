//! GTXL, in the dialect whose rules have an `LHS`, an `RHS` and a `Mapping`.

mod embedded;
mod mapping;
mod read;
mod rule;
mod write;

pub use read::{Role, read_file};
pub use write::write_gtxl;
