//! Every test that is written is read back, and meets its goals again.

use itertools::Itertools;
use ruleprobe::search::{Strategy, Verdict};
use ruleprobe::suite::{Folder, Stored, Suite};

use crate::case::for_each_case_of_both;
use crate::mix::Mix;

#[test]
fn a_suite_that_is_extended_keeps_all_its_tests_and_needs_no_more() {
    let mut mix = Mix::default();
    for_each_case_of_both(0..21, |case| {
        let (folder, settings) =
            (tempfile::tempdir().unwrap(), case.settings(Strategy::Directed, false));
        let first = Suite::generate(&case.grammar, case.goals.clone(), &settings);
        Folder::open(folder.path()).unwrap().stage(&first, &[], None).unwrap().commit().unwrap();
        let stored = Stored::read(folder.path(), &case.grammar).unwrap();
        assert_eq!(stored.stale, []);
        let second = Suite::extend(&case.grammar, stored, case.goals.clone(), &settings);
        assert_eq!((second.kept, second.tests.len()), (first.tests.len(), first.tests.len()));
        // Tests that are there from the start can lead induction to a proof beyond the bounds.
        for ((_, before), (_, after)) in first.goals.iter().zip_eq(&second.goals) {
            if !matches!((before, after), (Verdict::NoneInBounds, Verdict::Infeasible { .. })) {
                assert_eq!(after.word(), before.word());
            }
        }
        mix.add((second.kept > 0).then_some("kept"));
    });
    mix.require("kept", 70);
}
