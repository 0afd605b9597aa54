//! A printed grammar reads back as itself.

use ruleprobe::language::print_grammar;

use crate::case::{for_each_case_of_both, grammar_of};
use crate::reference::smallest_test;

#[test]
fn a_printed_grammar_reads_back_to_the_same_text_and_meaning() {
    for_each_case_of_both(0..30, |case| {
        let printed = print_grammar(&case.grammar);
        let again = grammar_of(&printed);
        assert_eq!(print_grammar(&again), printed);
        let goal = &case.goals[0];
        let [before, after] =
            [&case.grammar, &again].map(|it| smallest_test(it, goal, case.limits));
        assert_eq!(before, after, "`{}` differs in\n{printed}", goal.text);
    });
}
