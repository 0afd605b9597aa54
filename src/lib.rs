//! Writes test inputs for rule-based translators.

pub mod analysis;
pub mod budget;
pub mod diagnostic;
pub mod draw;
pub mod formats;
pub mod grammar;
pub mod graph;
pub mod language;
pub mod petri;
pub mod plan;
pub mod rewrite;
pub mod solve;
pub mod unfold;
