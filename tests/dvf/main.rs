//! The compilers of `grammars/dvf`, as far as they can be judged without SPIN and javac.

mod validate;

use std::path::Path;

use ruleprobe::formats::load_grammar;
use ruleprobe::grammar::Grammar;

fn load(entry: &str) -> Grammar {
    load_grammar(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("grammars/dvf").join(entry)]).unwrap()
}
