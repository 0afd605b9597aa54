//! The semantics in its plainest form. Of the library it uses only the data of a parsed grammar.

mod matching;
mod progress;
mod replay;
mod search;
mod state;

pub use replay::replay;
pub use search::{Limits, TooLarge, are_isomorphic, is_output, smallest_test};
pub use state::{State, Step, World};
