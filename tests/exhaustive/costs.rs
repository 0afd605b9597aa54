//! A goal that can do without the rules with costs gets a test without them.

use itertools::Itertools;
use ruleprobe::search::{Strategy, Verdict};
use ruleprobe::suite::Suite;

use crate::case::{Case, for_each_case, grammar_of};
use crate::mix::Mix;
use crate::reference::smallest_test;

#[test]
fn a_dear_rule_is_avoided_where_it_can_be() {
    let mut mix = Mix::default();
    for_each_case(421..460, |case| (1..=3).for_each(|rule| check(case, rule, &mut mix)));
    mix.require("avoided", 97);
    mix.require_cases("avoided at a greater size", 1);
}

fn check(case: &Case, number: usize, mix: &mut Mix) {
    let name = format!("r{number}");
    let Some(dear) = case.grammar.rule_named(&name).filter(|&it| case.grammar[it].level == 0)
    else {
        return;
    };
    let grammar =
        grammar_of(&case.text.replace(&format!("rule {name} "), &format!("rule {name} cost 100 ")));
    let suite =
        Suite::generate(&grammar, case.goals.clone(), &case.settings(Strategy::Directed, false));
    let mut without = grammar.clone();
    without.rules[dear].nacs.push(Default::default());
    for (goal, verdict) in suite
        .goals
        .iter()
        .filter(|(goal, _)| !goal.clauses.iter().flat_map(|it| it.rules()).contains(&dear))
    {
        let Ok(Some(size)) = smallest_test(&without, goal, case.limits) else { continue };
        let &Verdict::Covered { test, .. } = verdict else {
            panic!("`{}` is {verdict:?}", goal.text)
        };
        let is_avoided = suite.tests[test].derivation.iter().all(|step| step.rule != name);
        let is_greater =
            smallest_test(&grammar, goal, case.limits).is_ok_and(|least| least < Some(size));
        mix.add(
            [(is_avoided, "avoided"), (is_avoided && is_greater, "avoided at a greater size")]
                .into_iter()
                .filter(|it| it.0)
                .map(|it| it.1),
        );
    }
}
