//! The semantics in its plainest form. Of the library it uses only the data of a parsed grammar.

mod actions;
mod matching;
mod predicates;
mod progress;
mod replay;
mod search;
mod state;

pub use matching::operate;
pub use predicates::facts;
pub use replay::replay;
pub use search::{Limits, TooLarge, are_isomorphic, is_output, smallest_test};
pub use state::{State, Step, World};
