//! Writes test inputs for rule-based translators, or proves that there are none.
//!
//! ```
//! use ruleprobe::language::{parse_goal, parse_grammar};
//! use ruleprobe::search::Settings;
//! use ruleprobe::suite::Suite;
//!
//! let grammar = parse_grammar(
//!     "start { Expr(root) }
//!      nonterminal Expr
//!      generate {
//!        rule one { take Expr(e) make Num(e, 1) }
//!        rule sum { take Expr(e) make Add(e, l, r), Expr(l), Expr(r) }
//!      }
//!      phase simplify {
//!        rule fold { take Add(e, l, r), Num(l, a), Num(r, b) make Num(e, a + b) }
//!      }",
//! )?;
//! let goal = parse_goal("fold feeds fold", &grammar)?;
//! let suite = Suite::generate(&grammar, vec![goal], &Settings::default());
//!
//! let test = &suite.tests[0];
//! assert_eq!(test.size(), 5);
//! assert_eq!(test.output.as_ref().unwrap().to_string(), "Num(root, 3)\n");
//! # Ok::<(), ruleprobe::diagnostic::Error>(())
//! ```

mod analysis;
pub mod budget;
pub mod coverage;
pub mod criteria;
pub mod diagnostic;
pub mod draw;
mod explore;
pub mod formats;
pub mod grammar;
pub mod graph;
#[cfg(unix)]
pub mod harness;
pub mod language;
pub mod petri;
mod plan;
mod refute;
pub mod report;
pub mod rewrite;
pub mod runs;
pub mod search;
pub mod solve;
pub mod stream;
pub mod suite;
pub mod syntax;
pub mod unfold;
