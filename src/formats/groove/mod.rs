//! GROOVE's grammars: a `.gps` folder of rules, host graphs and type graphs.

mod aspects;
mod attributes;
mod creation;
mod embargoes;
mod grammar;
mod hosts;
mod labels;
mod paths;
mod rule;
mod scope;
mod type_graph;

pub use grammar::read_grammar;
pub use hosts::read_host;
