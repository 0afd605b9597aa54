//! Writes test inputs for rule-based translators.

pub mod diagnostic;
pub mod draw;
pub mod formats;
pub mod grammar;
pub mod graph;
pub mod language;
pub mod petri;
