//! The commands, through the binary.

mod apply;
mod check;
mod checks;
mod constructs;
mod convert;
mod coverage;
mod criteria;
mod declarations;
mod examples;
mod folder;
mod generate;
mod goals;
mod language;
mod limits;
mod losses;
mod manual;
mod reports;
#[cfg(unix)]
mod run;
#[cfg(unix)]
mod run_shrinking;
mod saved;
mod stable;
mod steering;
mod support;
mod texts;
mod translators;
mod unfold;
mod usage;
mod watching;
