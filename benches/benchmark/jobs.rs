//! What the benchmark runs in child processes of its own, so that each has its own peak of memory.

use std::path::{Path, PathBuf};
use std::time::Instant;

use ruleprobe::formats::{load_grammar, load_graph};
use ruleprobe::grammar::Grammar;
use ruleprobe::rewrite::{Machine, Rulebook, apply};
use ruleprobe::unfold::unfold;

use crate::random;

#[derive(clap::Subcommand)]
pub enum Job {
    /// Prints rules as random inputs fire them, until all have fired.
    #[command(hide = true)]
    Random { grammar: PathBuf, goal: Option<String> },
    /// Prints the events of a prefix and the seconds that they took.
    #[command(hide = true)]
    LibraryUnfold { grammar: PathBuf, depth: usize },
    /// Prints the steps of a translation and the seconds that they took.
    #[command(hide = true)]
    LibraryApply { grammar: PathBuf, input: PathBuf },
}

impl Job {
    pub fn run(self) {
        match self {
            Job::Random { grammar, goal } => random(&load(&grammar), goal),
            Job::LibraryUnfold { grammar, depth } => time_unfold(&load(&grammar), depth),
            Job::LibraryApply { grammar, input } => time_apply(&load(&grammar), &input),
        }
    }
}

pub fn load(grammar: &Path) -> Grammar {
    load_grammar(&[grammar.to_owned()]).unwrap_or_else(|error| panic!("{error}"))
}

fn random(grammar: &Grammar, goal: Option<String>) {
    let goals = match goal {
        Some(name) => vec![grammar.rule_named(&name).expect("the goal is a rule")],
        None => grammar.rules_under_test().collect(),
    };
    random::cover(&Rulebook::new(grammar), goals, |rule| println!("{}", grammar[rule].name));
}

fn time_unfold(grammar: &Grammar, depth: usize) {
    let started = Instant::now();
    let book = Rulebook::new(grammar);
    let net = unfold(&book, 0, depth, 1, usize::MAX).expect("the events have no limit");
    println!("{} {}", net.event_count(), started.elapsed().as_secs_f64());
}

fn time_apply(grammar: &Grammar, input: &Path) {
    let input = load_graph(input).unwrap_or_else(|error| panic!("{error}"));
    // `apply` does not tell how many steps it took.
    let mut steps = 0;
    Machine::new(&Rulebook::new(grammar), &input)
        .run_to_end(usize::MAX, |_, _| steps += 1)
        .expect("it has no limit");
    let started = Instant::now();
    let _output = apply(grammar, input, steps).expect("the same run ends again");
    println!("{steps} {}", started.elapsed().as_secs_f64());
}
