//! The commands, through the binary.

mod apply;
mod check;
mod convert;
mod examples;
mod folder;
mod generate;
mod goals;
mod language;
mod reports;
mod support;
mod unfold;
mod usage;
