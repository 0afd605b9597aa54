//! ruleprobe and its peers, each asked for tests of a grammar.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::Bench;
use crate::process::{Process, Run};

/// The rule that every family asks a test for.
pub const TARGET: &str = "target";

/// As much of a `suite.json` as the tables need.
#[derive(Default, Deserialize)]
pub struct Suite {
    pub goals: Vec<Goal>,
    pub tests: Vec<Test>,
}

#[derive(Deserialize)]
pub struct Goal {
    pub goal: String,
    pub verdict: String,
    pub smallest: Option<bool>,
    pub forced: Option<String>,
    test: Option<String>,
}

#[derive(Deserialize)]
pub struct Test {
    name: String,
    derivation: Vec<Step>,
    run: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    rule: String,
}

/// The length of a test for [`TARGET`].
#[derive(Clone, Copy)]
pub struct Steps {
    pub generating: usize,
    /// Up to and with the target's own.
    pub translating: usize,
}

impl Suite {
    pub fn target(&self) -> Option<Steps> {
        let name = self.goals.iter().find(|it| it.goal == TARGET)?.test.as_ref()?;
        let test = self.tests.iter().find(|test| test.name == *name)?;
        let translating = 1 + test.run.iter().position(|step| step.rule == TARGET)?;
        Some(Steps { generating: test.derivation.len(), translating })
    }
}

/// A `ruleprobe generate` that has yet to run.
pub struct Generate {
    process: Process,
    folder: PathBuf,
}

pub struct Generated {
    pub run: Run,
    /// Empty if none was written.
    pub suite: Suite,
    /// Until the next `generate`.
    pub folder: PathBuf,
}

impl Generate {
    pub fn new(bench: &Bench, grammar: &Path, flags: &[&str], limit: f64) -> Generate {
        let folder = bench.scratch("suite");
        let process = Process::ruleprobe("generate", limit).arg(grammar).args(flags);
        Generate { process: process.args(["--emit", "gxl", "-o"]).arg(&folder), folder }
    }

    pub fn target(bench: &Bench, grammar: &Path, flags: &[&str], limit: f64) -> Generate {
        Generate::new(bench, grammar, &[&["--goal", TARGET], flags].concat(), limit)
    }

    pub fn threads(self, count: usize) -> Generate {
        Generate { process: self.process.threads(count), ..self }
    }

    pub fn run(self) -> Generated {
        let Generate { process, folder } = self;
        let _ = std::fs::remove_dir_all(&folder);
        let run = process.run();
        let read = |text: Vec<u8>| serde_json::from_slice(&text).expect("a valid suite.json");
        let suite = std::fs::read(folder.join("suite.json")).map(read).unwrap_or_default();
        Generated { run, suite, folder }
    }
}

/// Prints each rule that it covers on a line. With no `goal`, it is after all of them.
pub fn random(grammar: &Path, goal: Option<&str>, limit: f64) -> Run {
    Process::job("random", limit).arg(grammar).args(goal).run()
}

pub struct Clingo {
    script: PathBuf,
    pub version: String,
}

impl Clingo {
    pub fn find(bench: &Bench) -> Option<Clingo> {
        let script = bench.outside("clingo_baseline.py")?;
        let asked = Process::python(60.0).args(["-c", "import clingo; print(clingo.__version__)"]);
        let run = asked.run();
        run.succeeded.then(|| Clingo { script, version: run.stdout.trim().to_owned() })
    }

    pub fn run(&self, grammar: &Path, steps: Steps, limit: f64) -> Run {
        let bounds = [steps.generating, steps.translating].map(|count| count.to_string());
        Process::python(limit).arg(&self.script).arg(grammar).arg(TARGET).args(bounds).run()
    }
}
