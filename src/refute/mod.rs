//! Proves by induction over the steps that some edges never occur together.
//!
//! A pattern never occurs in a phase if it is absent when the phase begins, and no step can
//! complete it. Each way to complete it is a new pattern. In its place a small part is taken that
//! no known run shows, and is assumed while it is proved. So the proofs close where plans would
//! regress for ever. Known runs only guide the choice: no proof rests on them.
//!
//! The steps are those of the real rules: a merge is undone at once, and a predicate stands for its cases.

mod comparisons;
mod goals;
mod merges;
mod pattern;
mod prover;
mod regression;
mod samples;
mod unifier;

pub use prover::Prover;
pub use samples::Samples;
