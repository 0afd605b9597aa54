//! The manual's examples. `REBUILD=1 cargo test --test cli derived` rewrites what they print.
//!
//! A fenced block whose first line also names a file is written to that file. In a `console` block,
//! each line after `$` is run, and is followed by its errors and then its output.

use std::fs;

use crate::support::{Sandbox, project};

const PAGES: [&str; 2] = ["docs/language.md", "docs/syntax.md"];

#[test]
fn derived_outputs_in_the_manual_are_current() {
    for page in PAGES {
        let (path, sandbox) = (project().join(page), Sandbox::new().with_examples());
        let text = fs::read_to_string(&path).unwrap();
        let parts = text.split("```").enumerate();
        let fresh = parts
            .map(|(nth, part)| if nth % 2 == 1 { block(&sandbox, part) } else { part.to_owned() });
        let fresh = itertools::join(fresh, "```");
        assert!(fresh.contains("\n$ ruleprobe "), "{page} runs nothing");
        if std::env::var_os("REBUILD").is_some() {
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

/// The block as it should read.
fn block(sandbox: &Sandbox, block: &str) -> String {
    let (head, body) = block.split_once('\n').unwrap();
    if let Some((_, file)) = head.split_once(' ') {
        sandbox.write(file, body);
    }
    if head != "console" {
        return block.to_owned();
    }
    let transcript = |arguments: &str| {
        let outcome = sandbox.run(arguments);
        let lines =
            outcome.stderr.lines().chain(outcome.stdout.lines()).filter(|line| !line.is_empty());
        format!(
            "$ ruleprobe {arguments}\n{}",
            String::from_iter(lines.map(|line| format!("{}\n", line.trim_end())))
        )
    };
    let commands = body.lines().filter_map(|line| line.strip_prefix("$ ruleprobe "));
    format!("{head}\n{}", String::from_iter(commands.map(transcript)))
}
