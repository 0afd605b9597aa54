//! Plans backward from a goal, to tell where the net should grow.
//!
//! A plan is a set of steps with unknown terms, a partial order, and links from the edges that
//! steps need to those that others make. It stands for every test that holds such steps. A *flaw*
//! is something that all those tests settle and the plan does not yet, and the options for a flaw
//! always leave out no test. So a search that runs out of plans has proved that there is none.

mod answers;
mod cause;
mod classes;
mod constraints;
mod decision;
mod demands;
mod escorting;
mod flaws;
mod links;
mod needs;
mod outlasting;
mod schema;
mod search;
mod sketch;
mod state;
mod threats;
mod values;
mod view;

pub use cause::Cause;
pub use flaws::First;
pub use schema::Schemas;
pub use search::{Outcome, Problem, Style, plan};
