//! One thread against all.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;

use super::compilers;
use crate::Bench;
use crate::markdown::{judged, row, seconds, table};
use crate::solvers::Generated;

pub fn print(bench: &Bench) {
    let (threads, limit) = (rayon::current_num_threads(), bench.limit);
    let caption = format!(
        "Target: the same bytes. Each run gets {limit} s, and one that this limit cuts short \
         promises no bytes."
    );
    let all = format!("{threads} threads");
    table("Threads", &caption, &["compiler", "1 thread", &all, "speed-up", "same bytes"]);
    for (name, grammar) in compilers::all(bench) {
        let [(one, expected), (all, written)] = [1, threads].map(|count| {
            let Generated { run, folder, .. } =
                compilers::generate(bench, &grammar, &[], limit).threads(count).run();
            (run, files(&folder))
        });
        let same = match (expected == written, one.succeeded && all.succeeded) {
            (true, true) => "yes",
            (true, false) => "yes, though cut short",
            (false, true) => "no",
            (false, false) => "no, cut short",
        };
        let speed_up = format!("{:.2}", one.seconds / all.seconds);
        let same = judged(same, expected == written && !written.is_empty());
        row([name, &seconds(one.seconds), &seconds(all.seconds), &speed_up, &same]);
    }
}

fn files(folder: &Path) -> BTreeMap<OsString, Vec<u8>> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|it| (it.file_name(), std::fs::read(it.path()).expect("a suite's file"))).collect()
}
