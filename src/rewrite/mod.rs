//! Matching and stepping: the interpreter, which has the last word on every test.

mod agenda;
mod apply;
mod by_level;
mod causality;
mod frame;
mod host;
mod join;
mod machine;
mod marks;
mod matcher;
mod meter;
mod release;
mod replay;
mod rulebook;
mod triggers;

pub use agenda::Preference;
pub(crate) use apply::marked;
pub use apply::{NoEnd, apply, input_fault, visible};
pub use causality::{Causality, chain_ends};
pub use frame::Frame;
pub use host::{Host, UpTo};
pub use join::{Flow, Join};
pub use machine::{Machine, Step};
pub use matcher::Matcher;
pub use replay::{Illegal, Replay, Trace};
pub use rulebook::{Rulebook, Use};
