//! The manual's examples. `REBUILD=1 cargo test --test cli derived` rewrites what they print.
//!
//! A fenced block whose first line also names a file is written to that file, or appended if `>>`
//! comes before the name. A `diff` block edits the file. In a `console` block, each line after `$`
//! is run, and is followed by its errors and then its output. On a page that shows a status with
//! `echo $?`, every other command must succeed, also the steps of a CI job.

use std::fs;
use std::process::Command;

use crate::support::{Outcome, Sandbox, files_in, is_rebuilding, project};

const PAGES: [&str; 5] =
    ["README.md", "docs/other-tools.md", "docs/language.md", "docs/syntax.md", "docs/tutorial.md"];
const SHOW_STATUS: &str = "echo $?";

#[test]
fn derived_outputs_in_the_manual_are_current() {
    // The tutorial needs `run`, which needs Unix.
    for page in PAGES.into_iter().filter(|page| cfg!(unix) || !page.contains("tutorial")) {
        let (path, sandbox) = (project().join(page), Sandbox::new().with_examples());
        let text = fs::read_to_string(&path).unwrap();
        let is_strict = text.contains(SHOW_STATUS);
        let fresh = text.split("```").enumerate().map(|(nth, part)| {
            if nth % 2 == 1 { block(&sandbox, part, is_strict) } else { part.to_owned() }
        });
        let fresh = itertools::join(fresh, "```");
        assert!(fresh.contains("\n$ ruleprobe "), "{page} runs nothing");
        if is_rebuilding() {
            fs::write(&path, &fresh).unwrap();
        } else {
            fresh
                .lines()
                .zip(text.lines())
                .for_each(|(fresh, shown)| assert_eq!(fresh, shown, "in {page}"));
            assert_eq!(fresh.len(), text.len(), "{page} is out of date");
        }
    }
}

/// Such blocks sketch a use. They run in order, on the starter grammar and a compiler that is right.
#[cfg(unix)]
#[test]
fn the_commands_in_sh_blocks_and_in_the_help_run() {
    let sandbox = Sandbox::new().with_examples().with("tests/a.calc", "x * 1 + (0 * 1 + 0)");
    sandbox.run("init my.rules").exits(0);
    sandbox.write("mycc.sh", r#"for a; do case $a in *.calc) exec ruleprobe apply my.rules --input "$a" --print calc; esac; done"#);
    sandbox.write("bin/.keep", "");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_ruleprobe"), sandbox.path("bin/ruleprobe"))
        .unwrap();
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    let pages = [
        files_in(&project().join("docs")).into_values().collect(),
        vec![fs::read_to_string(project().join("README.md")).unwrap()],
    ]
    .concat();
    let blocks = pages
        .iter()
        .flat_map(|page| page.split("```sh\n").skip(1))
        .map(|it| it.split("```").next().unwrap().to_owned());
    let commands = [
        "",
        "generate",
        "merge",
        "check",
        "sample",
        "apply",
        "coverage",
        "run",
        "unfold",
        "convert",
        "completions",
    ];
    let help = commands.map(|it| sandbox.run(&format!("{it} --help")).stdout);
    let examples = help.iter().map(|it| it.rsplit_once("Example").unwrap().1.to_owned());
    let mut count = 0;
    for block in blocks.chain(examples) {
        let prepare = "rm -rf suite random shard?; for i in 1 2; do ruleprobe generate my.rules --shard $i/2 -o shard$i; done; \
                       ruleprobe generate my.rules -o suite";
        let lines = block.lines().map(str::trim).filter(|it| it.starts_with("ruleprobe "));
        let script =
            itertools::join(lines.inspect(|_| count += 1), "\n").replace("mycc ", "sh mycc.sh ");
        let script = script.replace("ruleprobe init my", "rm my.rules; ruleprobe init my");
        if !script.is_empty() {
            let mut shell = Command::new("sh");
            shell
                .args(["-exc", &format!("{prepare}\n{script}")])
                .env("PATH", &path)
                .current_dir(sandbox.path(""));
            Outcome::of(&mut shell).exits(0);
        }
    }
    assert!(count > 25, "{count}");
}

#[test]
fn imports_run_as_the_architecture_says() {
    let page = fs::read_to_string(project().join("docs/architecture.md")).unwrap();
    let rows = page.split("\n## ").nth(1).unwrap().lines().filter(|it| it.starts_with("| `"));
    let cells = rows.map(|it| it.split('|').nth(1).unwrap());
    let modules: Vec<_> = cells.flat_map(|it| it.split('`').skip(1).step_by(2)).collect();
    for (path, code) in files_in(&project().join("src")) {
        let module = path.split(['/', '\\', '.']).next().unwrap();
        if !["lib", "main"].contains(&module) {
            let own = modules.iter().position(|it| *it == module).expect(module);
            for later in &modules[own + 1..] {
                assert!(!code.contains(&format!("crate::{later}::")), "{path} imports {later}");
            }
        }
    }
}

/// The block as it should read.
fn block(sandbox: &Sandbox, block: &str, is_strict: bool) -> String {
    let (head, body) = block.split_once('\n').unwrap();
    match Vec::from_iter(head.split(' '))[..] {
        ["console"] => return format!("{head}\n{}", transcript(sandbox, body, is_strict)),
        ["yaml"] => {
            let steps = body.lines().filter_map(|line| line.trim().strip_prefix("- run: "));
            for step in steps.filter(|step| !step.starts_with("cargo install ")) {
                run(sandbox, step).exits(0);
            }
        }
        ["diff", file] => sandbox.write(file, patched(&sandbox.read(file), body)),
        [_, ">>", file] => sandbox.write(file, sandbox.read(file) + body),
        [_, file] => sandbox.write(file, body),
        _ => {}
    }
    block.to_owned()
}

fn transcript(sandbox: &Sandbox, body: &str, is_strict: bool) -> String {
    let mut commands = body.lines().filter_map(|line| line.strip_prefix("$ ")).peekable();
    let mut shown = String::new();
    while let Some(command) = commands.next() {
        let outcome = run(sandbox, command);
        let lines =
            outcome.stderr.lines().chain(outcome.stdout.lines()).filter(|line| !line.is_empty());
        shown += &format!("$ {command}\n");
        shown.extend(lines.map(|line| format!("{}\n", line.trim_end())));
        if commands.next_if_eq(&SHOW_STATUS).is_some() {
            shown += &format!("$ {SHOW_STATUS}\n{}\n", outcome.status.unwrap());
        } else if is_strict {
            outcome.exits(0);
        }
    }
    shown
}

fn run(sandbox: &Sandbox, command: &str) -> Outcome {
    match command.split_once(' ').unwrap() {
        ("ruleprobe", arguments) => sandbox.run(arguments),
        (program, arguments) => Outcome::of(
            Command::new(program).args(arguments.split(' ')).current_dir(sandbox.path("")),
        ),
    }
}

/// The text with one hunk applied, which must fit at one place.
fn patched(text: &str, hunk: &str) -> String {
    let [old, new] = ['-', '+'].map(|side| {
        let lines = hunk.split_inclusive('\n');
        String::from_iter(lines.filter_map(|line| line.strip_prefix([side, ' '])))
    });
    assert_eq!(text.matches(&old).count(), 1, "the places of:\n{old}");
    text.replace(&old, &new)
}
