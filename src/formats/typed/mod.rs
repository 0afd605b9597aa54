//! Typed, attributed graph grammars as AGG and GROOVE have them, and their lowering to the core.
//!
//! A node carries an edge for its type and for each supertype, and one for each of its attributes
//! that has a value. The attributes of an edge are further terms of it.

mod expression;
mod generator;
mod instance;
mod multiplicity;
mod operations;
mod rewrite;
mod sharing;
mod simple;
mod source;
mod system;
mod types;
mod values;

pub use expression::{Reference, parse_expression};
pub use instance::{Instance, grid_position};
pub use operations::{Typed, binary, call, unary};
pub use rewrite::{Matching, Nac, Node, Rewrite};
pub use system::{Control, System};
pub use types::{Attribute, EdgeKind, Head, Link, Multiplicity, NodeType, Sort, TypeGraph, TypeId};
