//! The DIMACS formula of a prefix is satisfiable exactly if the prefix holds a test.

use itertools::Itertools;
use ruleprobe::grammar::{Goal, Grammar};
use ruleprobe::rewrite::Rulebook;
use ruleprobe::solve::dimacs;
use ruleprobe::unfold::unfold;
use varisat::{Lit, Solver};

use crate::case::{Case, for_each_case};
use crate::mix::Mix;
use crate::reference::{Limits, smallest_test};
use crate::verdicts::assert_no_larger_test;

const MAX_EVENTS: usize = 30;
const MAX_REACH: usize = 6;

#[test]
fn formulas_agree_with_exhaustive_search() {
    let mut mix = Mix::default();
    for_each_case(0..50, |case| check(case, &mut mix));
    mix.require("satisfiable", 20);
    mix.require("unsatisfiable over a part", 20);
    mix.require("unsatisfiable over the whole unfolding", 1);
}

fn check(case: &Case, mix: &mut Mix) {
    for start in &case.grammar.starts {
        let grammar = Grammar { starts: vec![start.clone()], ..case.grammar.clone() };
        let case = Case { grammar, text: case.text.clone(), goals: case.goals.clone(), ..*case };
        check_only_start(&case, mix);
    }
}

fn check_only_start(case: &Case, mix: &mut Mix) {
    let book = Rulebook::new(&case.grammar);
    // Such a prefix holds every test of at most `reach` steps in all.
    let prefix = |reach| Some((reach, unfold(&book, 0, reach, reach, MAX_EVENTS).ok()?));
    let (reach, net) = (0..=MAX_REACH).map_while(prefix).last().expect("no events are few enough");
    let is_whole = prefix(reach + 1).is_some_and(|(_, it)| it.event_count() == net.event_count());
    for goal in &case.goals {
        match steps_of_model(&case.grammar, &dimacs(&net, goal)) {
            Some(limits) => {
                let size = smallest_test(&case.grammar, goal, limits);
                assert_ne!(size, Ok(None), "`{}` has a false model at {reach}", goal.text);
                mix.add(["satisfiable"]);
            }
            None if is_whole => {
                assert_no_short_test(&case.grammar, goal, reach);
                assert_no_larger_test(case, goal);
                mix.add(["unsatisfiable over the whole unfolding"]);
            }
            None => {
                assert_no_short_test(&case.grammar, goal, reach);
                mix.add(["unsatisfiable over a part"]);
            }
        }
    }
}

fn assert_no_short_test(grammar: &Grammar, goal: &Goal, steps: usize) {
    for generate in 0..=steps {
        let limits = Limits { generate, translate: steps - generate };
        let size = smallest_test(grammar, goal, limits).ok().flatten();
        assert_eq!(size, None, "`{}` has no model, but a test in {limits:?}", goal.text);
    }
}

/// How many events of each kind fire in a model, as the formula's comments name them.
fn steps_of_model(grammar: &Grammar, formula: &str) -> Option<Limits> {
    let mut solver = Solver::new();
    solver.add_dimacs_cnf(formula.as_bytes()).unwrap();
    solver.solve().unwrap();
    let model = solver.model()?;
    let is_generating = |legend: &str| {
        let (variable, rule) =
            (legend.split_once(':').unwrap().0, legend.rsplit(' ').next().unwrap());
        let fires = model.contains(&Lit::from_dimacs(variable.parse().unwrap()));
        fires.then(|| grammar[grammar.rule_named(rule).unwrap()].level == 0)
    };
    let legend = formula.lines().filter_map(|line| line.strip_prefix("c variable "));
    let fired = legend.filter_map(is_generating).collect_vec();
    let generate = fired.iter().filter(|&&it| it).count();
    Some(Limits { generate, translate: fired.len() - generate })
}
