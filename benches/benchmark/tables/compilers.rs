//! All rules of whole compilers.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use ruleprobe::grammar::Purpose;

use crate::Bench;
use crate::jobs::load;
use crate::markdown::{NOT_RUN, judged, megabytes, row, seconds, table};
use crate::solvers::{Generate, Generated, Goal, random};

const SHORT: f64 = 5.0;
const DEFAULT_TIMEOUT: f64 = 60.0;
/// Past its `--timeout`, before a command is killed.
const GRACE: f64 = 10.0;
/// Longer lists of names are cut.
const MAX_NAMES: usize = 12;

/// Each with its name.
pub fn all(bench: &Bench) -> Vec<(&'static str, PathBuf)> {
    let compilers = [
        ("stackvm", Some("grammars/stackvm/stackvm.rules".into())),
        ("stackvm-core", Some("benches/grammars/stackvm-core.rules".into())),
        ("regvm", Some("benches/grammars/regvm.rules".into())),
        ("mini", bench.outside("mini.rules")),
    ];
    let wanted = compilers.into_iter().filter(|(name, _)| bench.wants(name));
    wanted.filter_map(|(name, path)| Some((name, path?))).collect()
}

pub fn generate(bench: &Bench, grammar: &Path, flags: &[&str], timeout: f64) -> Generate {
    let seconds = timeout.to_string();
    Generate::new(bench, grammar, &[flags, &["--timeout", &seconds]].concat(), timeout + GRACE)
}

pub fn print(bench: &Bench) {
    let caption = format!(
        "Target: within {SHORT} s, every rule that can fire is covered and every `dead_` rule is \
         proved infeasible. The default of {DEFAULT_TIMEOUT} s is run only where {SHORT} s leave \
         a goal open."
    );
    let columns = ["compiler", "solver", "time", "memory", "covered", "infeasible", "unknown"];
    table("Compilers", &caption, &columns);
    for (name, path) in all(bench) {
        let grammar = load(&path);
        let rules = grammar.rules[grammar.rules_under_test()]
            .iter()
            .filter(|rule| rule.purpose != Purpose::Check);
        let rules = rules.map(|rule| &*rule.name).collect();
        let compiler = Compiler { name, rules };
        for timeout in [SHORT, DEFAULT_TIMEOUT] {
            let generated = generate(bench, &path, &[], timeout).run();
            compiler.print(&format!("ruleprobe, {timeout} s"), &generated, true);
            if generated.run.succeeded {
                break;
            }
        }
        let breadth = generate(bench, &path, &["--strategy", "breadth"], SHORT).run();
        compiler.print(&format!("breadth, {SHORT} s"), &breadth, false);
        let run = random(&path, None, SHORT);
        let covered = run.stdout.lines().collect_vec();
        let [covered, _, unknown] = compiler.tally(&covered, &[], false);
        let (solver, time) = (format!("random, {SHORT} s"), seconds(run.seconds));
        row([name, &solver, &time, &megabytes(run.bytes), &covered, NOT_RUN, &unknown]);
    }
}

struct Compiler<'a> {
    name: &'a str,
    rules: Vec<&'a str>,
}

impl Compiler<'_> {
    fn print(&self, solver: &str, Generated { run, suite, .. }: &Generated, has_target: bool) {
        let with = |verdict: &str| {
            let goals = suite
                .goals
                .iter()
                .filter(|it| it.verdict == verdict && self.rules.contains(&&*it.goal));
            goals.map(|Goal { goal, .. }| goal.as_str()).collect_vec()
        };
        let [covered, infeasible, unknown] =
            self.tally(&with("covered"), &with("infeasible"), has_target);
        let in_time = run.succeeded && run.seconds <= SHORT;
        let time = judged(seconds(run.seconds), in_time || !has_target);
        row([self.name, solver, &time, &megabytes(run.bytes), &covered, &infeasible, &unknown]);
    }

    /// The cells for covered, infeasible and unknown rules.
    fn tally(&self, covered: &[&str], infeasible: &[&str], has_target: bool) -> [String; 3] {
        let (dead, live): (Vec<&str>, _) =
            self.rules.iter().partition(|it| it.starts_with("dead_"));
        let cell = |found: &[&str], wanted: &[&str]| {
            let is_right = found.iter().sorted().eq(wanted.iter().sorted());
            judged(format!("{} / {}", found.len(), wanted.len()), is_right || !has_target)
        };
        let is_open = |rule: &&&str| !covered.contains(rule) && !infeasible.contains(rule);
        let open = live.iter().chain(&dead).filter(is_open).collect_vec();
        let names = open.iter().take(MAX_NAMES).format(", ");
        let unknown = match open.len() {
            0 => "0".to_owned(),
            count @ ..=MAX_NAMES => format!("{count}: {names}"),
            count => format!("{count}: {names}, …"),
        };
        [cell(covered, &live), cell(infeasible, &dead), unknown]
    }
}
