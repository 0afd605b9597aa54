//! Nothing is lost: not by a full disk, a signal, a closed pipe or a later version.

#![cfg(unix)]

use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Outcome, Sandbox, files_in, project};

/// `easy` is covered at once. `hard` is neither covered nor proved infeasible.
const SLOW: &str = "start { N(1) } generate { rule step { take N(n) make N((n * 48271 + 2) % 2147483647) } }
                    phase p { rule easy { take N(1) } rule hard { take N(n) where n * n == 2 * (n - 1) * (n - 1) } }";

/// No file can grow past 512 bytes. The write fails, or else the process is killed.
fn on_a_full_disk(sandbox: &Sandbox, is_killed: bool, arguments: &str) -> Outcome {
    let trap = if is_killed { "" } else { "trap '' XFSZ;" };
    sandbox.run_under(&format!("{trap} ulimit -c 0; ulimit -f 1"), arguments)
}

#[test]
fn a_full_disk_or_a_kill_leaves_the_earlier_suite_and_records_whole() {
    let sandbox = Sandbox::new();
    sandbox.run("generate sums.rules --goal fold -o out").exits(0);
    sandbox.run("run out --bless -- echo old").exits(0);
    let before = sandbox.files("out");
    for is_killed in [false, true] {
        for command in ["generate sums.rules --goal add_zero -o out", "run out --bless -- cat"] {
            assert_ne!(on_a_full_disk(&sandbox, is_killed, command).status, Some(0));
            sandbox.run("run out -- echo old").exits(0);
            let mut after = sandbox.files("out");
            after.retain(|name, _| !(is_killed && name.contains("/.ruleprobe-")));
            assert_eq!(after, before);
        }
    }
}

#[test]
fn an_interrupt_writes_the_tests_so_far_unless_there_is_a_suite() {
    let sandbox = Sandbox::of(SLOW);
    let interrupted = |seconds| {
        let mut command = sandbox.command("generate g.rules --timeout 600 -o out");
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_secs(seconds));
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        child.wait().unwrap().code()
    };
    assert_eq!(interrupted(4), Some(1));
    let (goals, before) = (&sandbox.manifest("out")["goals"], sandbox.files("out"));
    assert_eq!(
        [&goals[0]["verdict"], &goals[1]["reason"]],
        ["covered", "the search was interrupted"]
    );
    assert_eq!(interrupted(1), None);
    assert_eq!(sandbox.files("out"), before);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let sandbox = Sandbox::new();
    for command in ["sample sums.rules -n 50", "generate sums.rules -o out", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Outcome::of(sandbox.command(command).stdout(writer)).exits(0).stderr, "");
    }
}

/// The folder was written by the first release, and must never be rebuilt.
#[test]
fn a_folder_of_format_1_opens_whole() {
    let (sandbox, files) = (Sandbox::new(), files_in(&project().join("tests/cli/format-1")));
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    sandbox.run("run suite -- cat").exits(0).prints("2 passed");
    sandbox.run("run suite -- echo other").exits(1);
    sandbox.run("generate my.rules --extend -o suite").exits(0).prints("2 kept");
    sandbox.run("merge my.rules --suite suite -o merged").exits(0);
    let after = sandbox.files("");
    assert!(files.iter().all(|(name, text)| name.ends_with(".json") || after[name] == *text));
    sandbox.run("generate my.rules --seed 9 -o suite").exits(0);
    assert!(files.keys().filter(|it| it.ends_with(".record")).all(|it| sandbox.path(it).exists()));
}
