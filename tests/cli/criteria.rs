//! The goals of each criterion, and the choice of rules.

use itertools::Itertools;

use crate::support::Sandbox;

/// Each goal with the first letter of its verdict.
fn verdicts(flags: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate sums.rules {flags} -o out")).exits(0);
    let manifest = sandbox.manifest("out");
    let goals = manifest["goals"].as_array().unwrap().iter();
    goals
        .map(|it| {
            format!("{} {}", it["goal"].as_str().unwrap(), &it["verdict"].as_str().unwrap()[..1])
        })
        .join(", ")
}

#[test]
fn each_criterion_makes_its_goals() {
    for (criterion, expected) in [
        ("pairs", "fold and add_zero c, fold and drop_zero c, add_zero and drop_zero c"),
        ("triples", "fold and add_zero and drop_zero c"),
        ("nacs", "fold blocked 1 c"),
        (
            "feeds --exclude drop_zero",
            "fold feeds fold c, fold feeds add_zero c, add_zero feeds add_zero c",
        ),
        (
            "conflicts --include fold,drop_zero",
            "fold disables fold i, fold disables drop_zero c, drop_zero disables fold c, \
             drop_zero disables drop_zero i",
        ),
        (
            "nesting --include sum,number",
            "number reaches number i, number reaches sum i, sum reaches number c, sum reaches sum c",
        ),
    ] {
        assert_eq!(verdicts(&format!("--cover {criterion}")), expected);
    }
}

#[test]
fn goals_stand_once_and_in_the_order_given() {
    let flags = "--cover nacs,rules,nacs --goal drop_zero";
    assert_eq!(verdicts(flags), "drop_zero c, fold blocked 1 c, fold c, add_zero c");
}

#[test]
fn rules_are_chosen_by_name_glob_or_phase() {
    assert_eq!(verdicts("--include *_zero"), "add_zero c, drop_zero c");
    assert_eq!(verdicts("--include simplify --exclude ???_zero --exclude fold"), "drop_zero c");
}

#[test]
fn a_name_that_fits_nothing_is_refused() {
    let refused = Sandbox::new().run("generate sums.rules --exclude flod -o out");
    refused.refuses("no rule or phase is named `flod`").notes("did you mean `fold`?");
}

#[test]
fn a_choice_of_rules_that_leaves_no_goal_is_refused() {
    for flags in ["--exclude *", "--include sum", "--goal fold --include fold"] {
        Sandbox::new()
            .run(&format!("generate sums.rules {flags} -o out"))
            .refuses("--include and --exclude");
    }
}
