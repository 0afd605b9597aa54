//! The validator reports each planted error once, and nothing in a sound program.

use ruleprobe::diagnostic::Source;
use ruleprobe::grammar::Grammar;
use ruleprobe::graph::Graph;
use ruleprobe::rewrite::{Rulebook, apply};
use ruleprobe::search::random_inputs;
use ruleprobe::syntax::Syntaxes;

use crate::load;

const MAX_GENERATE: usize = 80;
const MAX_STEPS: usize = 100_000;

fn samples(grammar: &Grammar, count: usize) -> Vec<Graph> {
    let inputs = random_inputs(&Rulebook::new(grammar), count, MAX_GENERATE, 0);
    assert_eq!(inputs.len(), count);
    inputs
}

/// Each program goes through its text, so the validator sees no more of it than a user would give.
#[track_caller]
fn each_gets_diagnostics(count: usize, programs: impl IntoIterator<Item = Graph>) {
    let validator = load("validate.rules");
    let syntaxes = Syntaxes::of(&validator).unwrap();
    let (cfil, diagnostics) = (syntaxes.input().unwrap(), syntaxes.output().unwrap());
    for program in programs {
        let text = cfil.print(&program, "the program").unwrap();
        let read = cfil.read(&Source::new("text", text.as_str())).unwrap();
        let output = apply(&validator, read, MAX_STEPS).unwrap();
        let report = diagnostics.print(&output, "the diagnostics").unwrap();
        assert_eq!(report.trim().lines().count(), count, "{text}gets\n{report}");
    }
}

#[test]
fn a_program_with_a_planted_error_gets_one_diagnostic() {
    each_gets_diagnostics(1, samples(&load("validate.rules"), 500));
}

#[test]
fn a_generated_program_gets_none() {
    each_gets_diagnostics(0, samples(&load("cfil/generator.rules"), 1000));
}

#[test]
fn a_compiled_automaton_gets_none() {
    let compiler = load("automata-cfil.rules");
    let automata = samples(&compiler, 300).into_iter();
    each_gets_diagnostics(0, automata.map(|it| apply(&compiler, it, MAX_STEPS).unwrap()));
}
