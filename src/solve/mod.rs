//! Asks a SAT solver for a configuration of the net that is a test for a goal.

mod cnf;
mod completion;
mod eager;
mod formula;
mod goal;
mod order;
mod query;
mod rehearsal;
mod sat;
mod sieve;

pub(crate) use completion::complete;
pub use eager::dimacs;
pub(crate) use query::search_prefix;
