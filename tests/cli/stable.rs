//! `generate --extend`, `--shard` and `merge`.

use itertools::Itertools;
use serde_json::Value;

use crate::support::{SUMS, Sandbox};

const EXTEND: &str = "generate sums.rules --smallest --extend -o out";

fn column(manifest: &Value, list: &str, field: &str) -> Vec<String> {
    manifest[list].as_array().unwrap().iter().map(|it| it[field].as_str().unwrap().into()).collect()
}

#[test]
fn extending_a_whole_suite_changes_no_byte() {
    let sandbox = Sandbox::new().with_examples();
    for grammar in
        ["sums.rules", "gtxl-samples/arithmetic.xml", "gtxl-samples/hidden-generator.xml"]
    {
        let command = format!("generate {grammar} --extend -o out/{grammar}");
        sandbox.run(&command).exits(0);
        let before = sandbox.files("out");
        let again = sandbox.run(&format!("{command} --seed 7")).exits(0).prints(" kept");
        assert!(!again.stdout.contains("stale"));
        assert_eq!(sandbox.files("out"), before);
    }
}

#[test]
fn stale_tests_are_named_and_the_others_keep_their_names_and_bytes() {
    let sandbox = Sandbox::new();
    sandbox.run("generate sums.rules --goal fold --goal add_zero --smallest -o out").exits(0);
    sandbox.write("out/t001.ps", "as an older version drew it");
    let (before, entry) = (sandbox.files("out"), sandbox.manifest("out")["tests"][0].clone());
    let changed = SUMS.replace("Num(r, 0) make Var(e, x)", "Num(r, 0) make Var(e, x), Seen");
    sandbox.write(
        "sums.rules",
        changed.replace("Num(l, a), Num(r, b) unless", "Num(l, a), Num(r, b)\nunless"),
    );
    sandbox.run(EXTEND).exits(0).prints("t002  step 4 (add_zero) has other edges than its rule");
    let (after, manifest) = (sandbox.files("out"), sandbox.manifest("out"));
    assert_eq!(column(&manifest, "tests", "name"), ["t001", "t003", "t004"]);
    assert_eq!(manifest["tests"][0], entry);
    assert!(["t001.gxl", "t001.ps"].iter().all(|&name| after[name] == before[name]));
    assert!(!after.contains_key("t002.gxl"));
}

#[test]
fn each_way_to_go_stale_is_told() {
    for (from, to, why) in [
        ("rule fold ", "rule renamed ", "(fold) names a rule that is gone"),
        ("a + b)", "a + b + 1)", "(fold) no longer fits its rule"),
        ("unless Volatile(e) make Num", "unless Result(e) make Num", "(fold) is blocked"),
        ("nonterminal Expr", "nonterminal Expr forbid Add(_, _, _)", "is blocked, or must wait"),
        (
            "rule drop_zero",
            "rule finish { take Result(_) }\nrule drop_zero",
            "goes on past its output",
        ),
        ("Result(root), ", "Result(root), More, ", "another input"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run("generate sums.rules --goal fold -o out").exits(0);
        sandbox.write("sums.rules", SUMS.replace(from, to));
        sandbox.run(&format!("{EXTEND} --goal number")).exits(0).prints(why);
    }
}

#[test]
fn a_test_name_cannot_lead_out_of_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.run(EXTEND).exits(0);
    sandbox.write("out/suite.json", sandbox.read("out/suite.json").replace("\"t001\"", "\"../t\""));
    sandbox.run(EXTEND).refuses("cannot be that of a file");
}

fn with_shards(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for shard in 1..=3 {
        sandbox.run(&format!("generate sums.rules {flags} --shard {shard}/3 -o s{shard}"));
    }
    sandbox
}

#[test]
fn merged_shards_have_the_verdicts_of_the_whole() {
    let flags = "--cover rules,pairs,feeds,conflicts --max-generate 4";
    let sandbox = with_shards(flags);
    sandbox.run(&format!("generate sums.rules {flags} -o whole")).exits(1);
    sandbox.run("merge sums.rules --suite s3 s1 s2 -o merged").exits(1);
    let [whole, merged] = ["whole", "merged"].map(|it| sandbox.manifest(it));
    for field in ["goal", "verdict"] {
        assert_eq!(column(&merged, "goals", field), column(&whole, "goals", field));
    }
    assert_eq!(column(&whole, "goals", "verdict").iter().unique().count(), 3);
    let named = merged["goals"].as_array().unwrap().iter().filter_map(|it| it["test"].as_str());
    assert_eq!(named.unique().collect_vec(), column(&merged, "tests", "name"));
    let in_shards =
        ["s1", "s2", "s3"].map(|it| sandbox.manifest(it)["goals"].as_array().unwrap().len());
    assert_eq!(in_shards.iter().sum::<usize>(), column(&whole, "goals", "goal").len());
}

#[test]
fn shards_that_do_not_belong_together_are_refused() {
    let sandbox = with_shards("").with("other.rules", SUMS.replace("0..2", "0..3"));
    sandbox.run("merge sums.rules --suite s1 s3 -o out").refuses("shard 2/3 is missing");
    sandbox.run("merge other.rules --suite s1 s2 s3 -o out").refuses("made from other rules");
    sandbox.run("generate sums.rules --shard 2/3 --max-generate 5 -o s2").exits(0);
    sandbox.run("merge sums.rules --suite s1 s2 s3 -o out").refuses("other flags than s1");
    sandbox.run("generate sums.rules --shard 0/3 -o out").refuses("I runs from 1 to N");
    assert!(!sandbox.path("out").exists());
}
