//! The library against a plain exhaustive search, on small random grammars.
//!
//! `RULEPROBE_SEEDS=0..5000 cargo test --test exhaustive` tries other seeds than the default ones.

mod case;
mod costs;
mod coverage;
mod formula;
mod isomorphism;
mod mix;
mod printing;
mod random;
mod reference;
mod regressions;
mod runs;
#[cfg(unix)]
mod shrinking;
mod stable;
mod surface;
mod threads;
mod translation;
mod verdicts;
