//! What `generate` does to a folder that is not empty.

use crate::support::Sandbox;

const GENERATE: &str = "generate sums.rules --goal fold -o out";

#[test]
fn stale_files_go_and_foreign_ones_stay() {
    let foreign = ["notes.txt", "sub/t001.ps", "t999.gxl"];
    let sandbox = Sandbox::new();
    foreign.iter().for_each(|name| sandbox.write(&format!("out/{name}"), "mine"));
    sandbox.run(&format!("{GENERATE} --goal 'not fold' --emit gxl,svg")).exits(0).prints("2 tests");
    sandbox.run(&format!("{GENERATE} --emit gxl")).exits(0);
    let expected = ["notes.txt", "sub/t001.ps", "suite.json", "t001.gxl", "t999.gxl"];
    assert_eq!(sandbox.names("out"), expected);
    assert!(foreign.iter().all(|name| sandbox.read(&format!("out/{name}")) == "mine"));
}

#[test]
fn a_failed_run_leaves_the_earlier_suite_whole() {
    let sandbox = Sandbox::new().with("broken.rules", "start {").with("out/t001.svg", "mine");
    sandbox.run(GENERATE).exits(0);
    let before = sandbox.files("out");
    for (arguments, cause) in [
        ("broken.rules", "broken.rules:1:"),
        ("sums.rules --goal nothing", "there is no rule"),
        ("sums.rules --goal add_zero --emit gxl,ps,svg", "t001.svg: ruleprobe did not write it"),
    ] {
        sandbox.run(&format!("generate {arguments} -o out")).refuses(cause);
        assert_eq!(sandbox.files("out"), before);
    }
}

#[test]
fn a_newer_or_foreign_manifest_is_refused() {
    for (manifest, cause) in [
        (r#"{ "format": 2, "files": [] }"#, "it has format 2"),
        (r#"{ "tests": [] }"#, "not a suite that ruleprobe wrote"),
        ("", "not a suite that ruleprobe wrote"),
    ] {
        let sandbox = Sandbox::new().with("out/suite.json", manifest);
        sandbox.run(GENERATE).refuses(cause);
        assert_eq!(sandbox.names("out"), ["suite.json"]);
        assert_eq!(sandbox.read("out/suite.json"), manifest);
    }
}

#[test]
fn a_manifest_cannot_claim_files_outside_its_folder() {
    let manifest = r#"{ "format": 1, "files": ["../sums.rules"] }"#;
    let sandbox = Sandbox::new().with("out/suite.json", manifest);
    sandbox.run(GENERATE).exits(0);
    assert!(sandbox.path("sums.rules").exists());
}

#[test]
fn a_file_is_no_folder() {
    Sandbox::new().with("out", "mine").run(GENERATE).refuses("cannot make the folder out");
}
