//! The number of threads does not show in a suite.

use rayon::ThreadPoolBuilder;
use ruleprobe::suite::Suite;

use crate::case::{STRATEGIES, for_each_case_of_both};

#[test]
fn suites_are_the_same_on_one_thread_and_on_three() {
    let pools =
        [1, 3].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for_each_case_of_both(0..10, |case| {
        for strategy in STRATEGIES {
            let settings = case.settings(strategy, case.seed % 2 == 0);
            let generate = || Suite::generate(&case.grammar, case.goals.clone(), &settings);
            let suites = pools.each_ref().map(|pool| pool.install(generate));
            let [one, three] = suites.map(|it| format!("{:?}\n{:?}", it.goals, it.tests));
            assert_eq!(one, three);
        }
    });
}
