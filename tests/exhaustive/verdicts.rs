//! Every verdict and every test of a suite is right.

use clap::ValueEnum;
use itertools::{Itertools, iproduct};
use ruleprobe::criteria::{Criterion, Selection, goals_of};
use ruleprobe::grammar::{Bounds, Clause, Goal};
use ruleprobe::search::{Settings, Strategy, Verdict};
use ruleprobe::suite::Suite;

use crate::case::{Case, STRATEGIES, for_each_case};
use crate::mix::Mix;
use crate::reference::{Limits, TooLarge, replay, smallest_test};

const CLAUSE_KINDS: [&str; 8] =
    ["fires", "times", "feeds", "chain", "reaches", "blocked", "disables", "not"];

#[test]
fn verdicts_and_sizes_are_those_of_exhaustive_search() {
    let mut mix = Mix::default();
    for_each_case(0..50, |case| check(case, &mut mix));
    mix.require("decided by the reference", 90);
    mix.require("covered", 40);
    mix.require("covered with size 2 or more", 30);
    mix.require("covered with several clauses", 5);
    mix.require("infeasible", 20);
    mix.require("none-in-bounds", 5);
    for (kind, outcome) in iproduct!(CLAUSE_KINDS, ["covered", "uncovered"]) {
        mix.require(&format!("{outcome} with {kind}"), 1);
    }
}

/// The cases above have bounds that keep their unfoldings small.
#[test]
fn bounded_goals_are_decided_however_large_the_unfolding() {
    let mut mix = Mix::default();
    for_each_case(100..130, |case| {
        let goals = case.goals.iter().map(|goal| &goal.text).collect_vec();
        check(
            &Case::new(case.seed, &case.text, &goals, Limits { generate: 4, translate: 4 }),
            &mut mix,
        );
    });
    mix.require("decided by the reference", 70);
}

/// Many goals at once share their parts, and are covered in bulk.
#[test]
fn the_goals_of_all_criteria_get_the_verdicts_of_exhaustive_search() {
    let mut mix = Mix::default();
    for_each_case(200..206, |case| {
        let goals =
            goals_of(&case.grammar, Criterion::value_variants(), &Selection::default()).unwrap();
        let size = |goal| smallest_test(&case.grammar, goal, case.limits).ok();
        let expected = goals
            .iter()
            .filter_map(|goal| Some(Expected { goal, size: size(goal)? }))
            .collect_vec();
        let settings = case.settings(Strategy::Directed, false);
        for (expected, verdict) in
            expected.iter().zip(checked_verdicts(case, &expected.iter().collect_vec(), &settings))
        {
            let is_infeasible = matches!(verdict, Verdict::Infeasible { .. });
            if is_infeasible {
                assert_no_larger_test(case, expected.goal);
            }
            mix.add(kinds(expected, is_infeasible));
        }
    });
    mix.require("covered", 15);
    mix.require("infeasible", 15);
}

/// A goal, and what the reference says about it.
struct Expected<'a> {
    goal: &'a Goal,
    size: Option<usize>,
}

pub fn check(case: &Case, mix: &mut Mix) {
    let mut expected = Vec::new();
    for goal in &case.goals {
        match smallest_test(&case.grammar, goal, case.limits) {
            Ok(size) => expected.push(Expected { goal, size }),
            Err(TooLarge) => mix.add(["too large"]),
        }
    }
    let expected = expected.iter().collect_vec();
    let mut is_infeasible = vec![false; expected.len()];
    for (strategy, smallest) in iproduct!(STRATEGIES, [true, false]) {
        let settings = case.settings(strategy, smallest);
        // One goal's test may hide a fault in the search for another, so some seeds part them.
        let groups = expected.chunks(if case.seed % 3 == 1 { 1 } else { usize::MAX });
        let verdicts = groups.flat_map(|group| checked_verdicts(case, group, &settings));
        for (verdict, is_infeasible) in verdicts.zip(&mut is_infeasible) {
            *is_infeasible |= matches!(verdict, Verdict::Infeasible { .. });
        }
    }
    // With no bounds, only the search for a goal that has a test is sure to end.
    let feasible = expected.iter().copied().filter(|it| it.size.is_some()).collect_vec();
    for strategy in STRATEGIES {
        let settings = Settings { bounds: Bounds::default(), ..case.settings(strategy, false) };
        checked_verdicts(case, &feasible, &settings);
    }
    for (expected, is_infeasible) in expected.into_iter().zip(is_infeasible) {
        if is_infeasible {
            assert_no_larger_test(case, expected.goal);
        }
        mix.add(kinds(expected, is_infeasible));
    }
}

fn checked_verdicts(case: &Case, expected: &[&Expected], settings: &Settings) -> Vec<Verdict> {
    let goals = expected.iter().map(|it| it.goal.clone()).collect();
    let suite = Suite::generate(&case.grammar, goals, settings);
    for (Expected { goal, size }, (_, verdict)) in expected.iter().zip_eq(&suite.goals) {
        let claim = format!("`{}` is {verdict:?} under {settings:?}", goal.text);
        match (verdict, size) {
            (&Verdict::Covered { test, smallest, .. }, _) => {
                let test = &suite.tests[test];
                let steps = replay(&case.grammar, goal, test);
                let steps = steps.unwrap_or_else(|fault| panic!("{claim}, but {fault}: {test:?}"));
                assert!(settings.bounds.admit(test.size(), steps), "{claim}, out of bounds");
                assert!(size.is_some(), "{claim}, by a test that the reference misses: {test:?}");
                assert_eq!(smallest, settings.smallest.then_some(true), "{claim}");
                assert!(!settings.smallest || Some(test.size()) == *size, "{claim}, not {size:?}");
            }
            (Verdict::Infeasible { .. } | Verdict::NoneInBounds, None) => {}
            _ => panic!("{claim}, but its smallest size is {size:?}"),
        }
    }
    suite.goals.into_iter().map(|(_, verdict)| verdict).collect()
}

/// Raises both limits for as long as the reference can follow.
pub fn assert_no_larger_test(case: &Case, goal: &Goal) {
    for extra in [1, 2, 4] {
        let Limits { generate, translate } = case.limits;
        let limits = Limits { generate: generate + extra, translate: translate + 2 * extra };
        let Ok(size) = smallest_test(&case.grammar, goal, limits) else { return };
        assert_eq!(size, None, "`{}` is called infeasible, but not so in {limits:?}", goal.text);
    }
}

fn kinds(Expected { goal, size }: &Expected, is_infeasible: bool) -> Vec<String> {
    let outcome = if size.is_some() { "covered" } else { "uncovered" };
    let verdict = match (size, is_infeasible) {
        (Some(_), _) => "covered",
        (None, true) => "infeasible",
        (None, false) => "none-in-bounds",
    };
    let traits = (goal.clauses.iter().map(clause_kind).unique())
        .chain((goal.clauses.len() > 1).then_some("several clauses"))
        .chain((*size >= Some(2)).then_some("size 2 or more"));
    let traits = traits.map(|it| format!("{outcome} with {it}"));
    traits.chain(["decided by the reference", verdict].map(String::from)).collect()
}

fn clause_kind(clause: &Clause) -> &'static str {
    match clause {
        Clause::Fires { times: 1, .. } => "fires",
        Clause::Fires { .. } => "times",
        Clause::Feeds(chain) if chain.len() == 2 => "feeds",
        Clause::Feeds(_) => "chain",
        Clause::Reaches(..) => "reaches",
        Clause::Blocked { .. } => "blocked",
        Clause::Disables(..) => "disables",
        Clause::Never(_) => "not",
    }
}
