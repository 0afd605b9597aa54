//! AGG's grammars: its own `.ggx` files, and the 2004 dialect of GTXL that it exports.

mod ggx;
mod grammar;
mod graph;
mod hosts;
mod lambers;
mod production;
mod schema;

pub use ggx::read_grammar;
pub use hosts::read_host;
pub use lambers::{is_lambers, read_lambers};
