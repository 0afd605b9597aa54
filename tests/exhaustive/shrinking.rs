//! What an input shrinks to is an input, still fails, and is no larger.

use ruleprobe::graph::Graph;
use ruleprobe::harness::{Candidate, reduce};
use ruleprobe::rewrite::{Rulebook, StepWriter};
use ruleprobe::search::{Strategy, find_tests};
use ruleprobe::suite::Test;

use crate::case::{Case, for_each_case_of_both};
use crate::mix::Mix;
use crate::reference::replay;

#[test]
fn a_shrunk_input_is_derivable_fails_and_is_no_larger() {
    let mut mix = Mix::default();
    for_each_case_of_both(0..25, |case| {
        let (book, mut random) =
            (Rulebook::new(&case.grammar), fastrand::Rng::with_seed(case.seed));
        let settings = case.settings(Strategy::Directed, false);
        for found in find_tests(&book, &case.goals, Vec::new(), &settings).tests {
            let (trace, input) = (found.run.trace.clone(), found.run.trace.input(&book));
            let (size, culprit) =
                (trace.size(&book), random.choice(&input.edges).map(|it| it.label));
            let fails = |input: &Graph| {
                culprit.is_none_or(|label| input.edges.iter().any(|edge| edge.label == label))
            };
            let first = Candidate { text: input.to_string().into(), trace, input };
            let best = reduce(&book, first, |it| Some(it.to_string()), |it| Ok(fails(&it.input)));
            let best = best.unwrap();
            assert!(fails(&best.input) && best.trace.steps.len() <= size);
            assert_eq!(best.text, best.input.to_string().as_bytes());
            assert_derivable(case, &book, &best);
            mix.add((best.trace.steps.len() < size).then_some("smaller"));
        }
    });
    mix.require("smaller", 20);
}

fn assert_derivable(case: &Case, book: &Rulebook, Candidate { trace, input, .. }: &Candidate) {
    let start = &case.grammar.starts[trace.start];
    let mut writer = StepWriter::new(book, &start.graph);
    let test = Test {
        start: Some(start.name.clone()),
        derivation: trace.steps.iter().map(|step| writer.write(step)).collect(),
        run: Vec::new(),
        output: None,
        ..Test::of_input(book, String::new(), input)
    };
    let mut no_goal = case.goals[0].clone();
    no_goal.clauses.clear();
    replay(&case.grammar, &no_goal, &test).unwrap();
}
