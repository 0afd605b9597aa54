//! The families that `families.py` prints.

use std::path::PathBuf;

use itertools::Itertools;

use super::{Case, Family, save};
use crate::Bench;
use crate::process::Process;

/// It has no rule `target`.
const WITHOUT_TARGET: &str = "wide";

pub fn families(bench: &Bench) -> Vec<Family> {
    let listing = ask(bench, &[]).unwrap_or_default();
    let rows = listing.lines().skip(1).map(|line| line.split('\t').collect_vec()).collect_vec();
    let case = |row: &Vec<&str>| {
        let [size, smallest, translating] = [1, 2, 3].map(|at| row[at].parse().expect("a number"));
        let grammar = grammar(bench, row[0], size).expect("a listed case is printed");
        Case { name: row[..2].join(" "), grammar, smallest, translating: Some(translating) }
    };
    rows.chunk_by(|a, b| a[0] == b[0])
        .filter(|rows| rows[0][0] != WITHOUT_TARGET && bench.wants(rows[0][0]))
        .map(|rows| Family { cases: rows.iter().map(case).collect() })
        .collect()
}

pub fn grammar(bench: &Bench, family: &str, size: usize) -> Option<PathBuf> {
    Some(save(bench, family, size, &ask(bench, &[family, &size.to_string()])?))
}

fn ask(bench: &Bench, arguments: &[&str]) -> Option<String> {
    let run = Process::python(60.0).arg(bench.outside("families.py")?).args(arguments).run();
    run.succeeded.then_some(run.stdout)
}
