//! Every verdict and every test of a suite is right.

use clap::ValueEnum;
use itertools::{Itertools, iproduct};
use ruleprobe::criteria::{Criterion, Selection, goals_of};
use ruleprobe::grammar::{Action, Bounds, Clause, Condition, Expr, Goal, Operator, Purpose, Rule};
use ruleprobe::search::{Settings, Strategy, Verdict};
use ruleprobe::suite::Suite;

use crate::case::{Case, STRATEGIES, for_each_case, for_each_case_of, for_each_case_of_both};
use crate::mix::Mix;
use crate::random::rich_case;
use crate::reference::{Limits, TooLarge, replay, smallest_test};

const CLAUSE_KINDS: [&str; 8] =
    ["fires", "times", "feeds", "chain", "reaches", "blocked", "disables", "not"];

type Construct = (&'static str, fn(&Rule) -> bool);

const CONSTRUCTS: [Construct; 19] = [
    ("remove", |rule| rule.as_written().actions.iter().any(|it| matches!(it, Action::Remove(_)))),
    ("relabel", Rule::relabels),
    ("a looped phase", |rule| rule.layer.is_some()),
    ("a real or a function", |rule| {
        computes(rule, |it| {
            matches!(it, Operator::AddReals | Operator::MultiplyReals | Operator::Call(_))
        })
    }),
    ("merge", Rule::merges),
    ("drop", |rule| rule.actions.iter().any(|it| matches!(it, Action::Drop(_)))),
    ("delete", |rule| rule.actions.iter().any(|it| matches!(it, Action::Delete(_)))),
    ("a kept predicate", |rule| !rule.left.calls.is_empty()),
    ("a denied predicate", |rule| rule.nacs.iter().any(|nac| !nac.calls.is_empty())),
    ("an overlapping NAC", |rule| rule.nacs.iter().any(|nac| nac.overlaps)),
    ("a table", |rule| rule.left.conditions.iter().any(|it| matches!(it, Condition::Row(..)))),
    ("or", |rule| computes(rule, |it| it == Operator::Or)),
    ("a comparison as a value", |rule| {
        rule.computed().filter_map(Expr::operator).any(Operator::is_boolean)
    }),
    ("concatenation", |rule| computes(rule, |it| it == Operator::Concatenate)),
    ("a shift", |rule| {
        computes(rule, |it| matches!(it, Operator::ShiftLeft | Operator::ShiftRight))
    }),
    ("a cost", |rule| rule.cost > 1),
    ("a helper", |rule| rule.purpose == Purpose::Helper),
    ("a dead rule", |rule| rule.purpose == Purpose::Dead),
    ("a check", |rule| rule.purpose == Purpose::Check),
];

fn computes(rule: &Rule, is_meant: fn(Operator) -> bool) -> bool {
    let terms = rule.computed().chain(rule.left.conditions.iter().flat_map(Condition::sides));
    terms.flat_map(Expr::parts).filter_map(Expr::operator).any(is_meant)
}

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

#[test]
fn so_are_those_of_grammars_beyond_the_core() {
    let mut mix = Mix::default();
    // Seed 31 is too slow: each of its searches computes costly bounds on the size.
    for seeds in [0..31, 32..42] {
        for_each_case_of(rich_case, seeds, |case| check(case, &mut mix));
    }
    mix.require("decided by the reference", 85);
    mix.require("infeasible", 15);
    for (construct, outcome) in iproduct!(CONSTRUCTS, ["covered", "uncovered"]) {
        mix.require_cases(&format!("{outcome} with {}", construct.0), 2);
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
    for_each_case_of_both(200..206, |case| check_criteria(case, &mut mix));
    mix.require("covered", 15);
    mix.require("infeasible", 15);
}

fn check_criteria(case: &Case, mix: &mut Mix) {
    let goals =
        goals_of(&case.grammar, Criterion::value_variants(), &Selection::default()).unwrap();
    let size = |goal| smallest_test(&case.grammar, goal, case.limits).ok();
    let expected =
        goals.iter().filter_map(|goal| Some(Expected { goal, size: size(goal)? })).collect_vec();
    let settings = case.settings(Strategy::Directed, false);
    for (expected, verdict) in
        expected.iter().zip(checked_verdicts(case, &expected.iter().collect_vec(), &settings))
    {
        let is_infeasible = matches!(verdict, Verdict::Infeasible { .. });
        if is_infeasible {
            assert_no_larger_test(case, expected.goal);
        }
        mix.add(kinds(case, expected, is_infeasible));
    }
}

/// Criteria make a goal only where the labels allow it, which must leave out none that has a test.
#[test]
fn no_feeding_or_conflict_goes_without_a_goal() {
    let mut mix = Mix::default();
    for_each_case_of(rich_case, 300..340, |case| {
        let grammar = &case.grammar;
        let goals =
            goals_of(grammar, &[Criterion::Feeds, Criterion::Conflicts], &Selection::default())
                .unwrap();
        let rules = grammar.rules_under_test().filter(|&it| grammar[it].purpose == Purpose::Tested);
        let clauses = iproduct!(rules.clone(), rules)
            .flat_map(|(a, b)| [Clause::Feeds(vec![a, b]), Clause::Disables(a, b)]);
        for goal in clauses.map(|it| Goal::of(grammar, vec![it])) {
            let is_left_out = !goals.contains(&goal);
            assert!(
                !is_left_out || !matches!(smallest_test(grammar, &goal, case.limits), Ok(Some(_))),
                "{}",
                goal.text
            );
            mix.add(is_left_out.then_some("left out"));
        }
    });
    mix.require("left out", 20);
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
        mix.add(kinds(case, expected, is_infeasible));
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

fn kinds(case: &Case, Expected { goal, size }: &Expected, is_infeasible: bool) -> Vec<String> {
    let outcome = if size.is_some() { "covered" } else { "uncovered" };
    let verdict = match (size, is_infeasible) {
        (Some(_), _) => "covered",
        (None, true) => "infeasible",
        (None, false) => "none-in-bounds",
    };
    let rules = || goal.clauses.iter().flat_map(Clause::rules).map(|rule| &case.grammar[rule]);
    let constructs = CONSTRUCTS.iter().filter(|(_, is_in)| rules().any(is_in)).map(|it| it.0);
    let traits = (goal.clauses.iter().map(clause_kind).unique())
        .chain(constructs)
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
