//! What the fuzzer has found. Each file in `fuzzed/` has the name of its parser as its extension.

use std::path::Path;

use crate::parsers::feed;

#[test]
fn no_finding_panics() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/fuzzed");
    let paths: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        println!("{path:?}");
        feed(path.extension().unwrap().to_str().unwrap(), &std::fs::read(&path).unwrap());
    }
}
