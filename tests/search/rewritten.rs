//! The shipped compiler does what its form in the core language does.

use std::path::Path;

use ruleprobe::budget::Budget;
use ruleprobe::formats::load_grammar;
use ruleprobe::grammar::{Grammar, Purpose};
use ruleprobe::rewrite::{Rulebook, apply, input_fault};
use ruleprobe::search::random_inputs;

const MAX_STEPS: usize = 100_000;

fn compilers() -> [Grammar; 2] {
    let load = |file| load_grammar(&[Path::new(env!("CARGO_MANIFEST_DIR")).join(file)]).unwrap();
    ["grammars/stackvm/stackvm.rules", "benches/grammars/stackvm-core.rules"].map(load)
}

#[test]
fn it_has_the_same_rules_but_for_the_plumbing() {
    let [rich, core] = compilers();
    let is_plumbing =
        |name: &str| ["move_", "drop_", "look_", "bind_"].iter().any(|it| name.starts_with(it));
    itertools::assert_equal(
        rich.rules.iter().filter(|rule| rule.purpose != Purpose::Check).map(|rule| &rule.name),
        core.rules.iter().map(|rule| &rule.name).filter(|name| !is_plumbing(name)),
    );
}

#[test]
fn it_gives_the_same_outputs_on_a_thousand_random_inputs_of_each() {
    let compilers = compilers();
    let mut differing = Vec::new();
    for generator in &compilers {
        let inputs = random_inputs(&Rulebook::new(generator), 1000, 80, 0);
        assert_eq!(inputs.len(), 1000);
        for input in inputs {
            assert_eq!(input_fault(&compilers[0], &input), None);
            let [rich, core] =
                compilers.each_ref().map(|it| apply(it, input.clone(), MAX_STEPS).unwrap());
            if !rich.is_isomorphic(&core, &mut Budget::unlimited()).unwrap() {
                differing.push([input, rich, core]);
            }
        }
    }
    if let Some([input, rich, core]) = differing.iter().min_by_key(|it| it[0].edges.len()) {
        panic!("{} differ:\n{input}gives\n{rich}and not\n{core}", differing.len());
    }
}
