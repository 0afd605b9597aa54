//! Feeds the parser that `PARSER` names. See `docs/architecture.md`.

#![no_main]

#[path = "../../tests/formats/parsers.rs"]
mod parsers;

use std::sync::LazyLock;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("PARSER is set"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| parsers::feed(&PARSER, bytes));
