//! The commands, through the binary.

mod apply;
mod check;
mod convert;
mod coverage;
mod criteria;
mod examples;
mod folder;
mod generate;
mod goals;
mod language;
mod manual;
mod reports;
mod stable;
mod support;
mod unfold;
mod usage;
