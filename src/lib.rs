//! Writes test inputs for rule-based translators, or proves that there are none.
//!
//! Load a [`Grammar`], name some [`Goal`]s, and let [`Suite::generate`] give each a [`Verdict`]. The
//! input of a [`Test`] is a [`Graph`], whose edges can be walked:
//!
//! ```
//! use ruleprobe::{Kind, Settings, Suite, Verdict, load_grammar, parse_goal};
//!
//! let grammar = load_grammar(&["src/cli/starter.rules".into()])?;
//! let goal = parse_goal("fold_sum feeds add_zero", &grammar)?;
//! let settings = Settings { smallest: true, ..Settings::default() };
//! let suite = Suite::generate(&grammar, vec![goal], &settings);
//!
//! let (_, Verdict::Covered { test, .. }) = suite.goals[0] else { panic!("there is a test") };
//! let input = &suite.tests[test].input;
//! let mut sums = 0;
//! for edge in &input.edges {
//!     if edge.label.name() == "Bin" && edge.terms[1].kind() == Kind::Str("+") {
//!         println!("{}", input.spell(edge));
//!         sums += 1;
//!     }
//! }
//! assert_eq!(sums, 2);
//! # Ok::<(), ruleprobe::Error>(())
//! ```
//!
//! The items on this page are the library. Its modules serve the command and the tests, and may
//! change in any release.

#[doc(inline)]
pub use {
    criteria::{Criterion, Selection, goals_of},
    diagnostic::{Diagnostic, Error},
    formats::{Dangling, Inputs, Reading, load_grammar, load_grammar_with, load_graph},
    grammar::{Bounds, Goal, Grammar},
    graph::{Edge, Graph, Kind, Label, Real, Term},
    language::{parse_goal, parse_grammar},
    rewrite::{NoEnd, WrittenStep, apply},
    search::{Forced, Settings, Strategy, Verdict},
    suite::{Suite, Test},
    syntax::{Syntax, Syntaxes},
};

mod analysis;
#[doc(hidden)]
pub mod budget;
#[doc(hidden)]
pub mod coverage;
#[doc(hidden)]
pub mod criteria;
#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod draw;
mod explore;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod grammar;
#[doc(hidden)]
pub mod graph;
#[cfg(unix)]
#[doc(hidden)]
pub mod harness;
#[doc(hidden)]
pub mod language;
#[doc(hidden)]
pub mod petri;
mod plan;
mod refute;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod rewrite;
#[doc(hidden)]
pub mod runs;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod solve;
#[doc(hidden)]
pub mod stream;
#[doc(hidden)]
pub mod suite;
#[doc(hidden)]
pub mod syntax;
#[doc(hidden)]
pub mod unfold;
