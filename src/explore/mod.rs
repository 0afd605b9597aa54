//! Explores forward from the start graph, to tell where the net should grow.
//!
//! A plan must account for everything that stands between an input and its goal, which is much in a
//! compiler of many passes. Running the passes is cheap. So this keeps the derivations on which
//! some rule came nearest to a match, and varies them at the steps that the match came from.

mod builder;
mod choices;
mod derivation;
mod elites;
mod enumeration;
mod explorer;
mod library;
mod likeness;
mod mutation;
mod repair;
mod sampling;
mod scouting;
mod shrinking;
mod supports;
mod targets;
mod trial;
mod twins;
mod workshop;

pub use derivation::Derivation;
pub use elites::Elites;
pub use enumeration::{Enumerated, enumerate};
pub use explorer::Exploration;
pub use library::{Focus, Library, Specimen};
pub use likeness::Lack;
pub use mutation::Change;
pub use sampling::Sampler;
pub use scouting::Scout;
pub use workshop::Workshop;
