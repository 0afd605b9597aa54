//! What all commands share: help, and bad input that ends in a message, never in a panic.

use crate::support::{Outcome, SUMS, Sandbox};

#[test]
fn every_command_has_help_with_an_example() {
    let sandbox = Sandbox::new();
    sandbox.run("--version").exits(0).prints(env!("CARGO_PKG_VERSION"));
    for command in [
        "generate",
        "merge",
        "check",
        "sample",
        "apply",
        "coverage",
        "unfold",
        "convert",
        "completions",
    ] {
        sandbox.run("--help").exits(0).prints(command);
        sandbox
            .run(&format!("{command} --help"))
            .exits(0)
            .prints(&format!(":\n  ruleprobe {command} "));
        sandbox.run(command).refuses("Usage:");
    }
}

#[test]
fn shells_can_complete_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        Sandbox::new().run(&format!("completions {shell}")).exits(0).prints("max-generate");
    }
}

#[test]
fn no_color_overrules_a_forced_colour() {
    let help = |no_color| {
        let mut command = Sandbox::new().command("--help");
        Outcome::of(command.current_dir(".").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color))
            .stdout
    };
    assert!(help("").contains('\x1b') && !help("1").contains('\x1b'));
}

#[test]
fn the_starter_grammar_gets_a_suite_and_replaces_no_file() {
    let sandbox = Sandbox::new();
    sandbox.run("init").exits(0);
    sandbox.run("generate starter.rules -o suite").exits(0).prints("4 goals, 4 covered");
    sandbox.run("init sums.rules").refuses("sums.rules");
    assert_eq!(sandbox.read("sums.rules"), SUMS);
}

#[test]
fn bad_flags_are_named() {
    let sandbox = Sandbox::new();
    for flag in ["--timeout=-1", "--timeout=nan", "--emit=png", "--cover=all", "--max-generate=x"] {
        let (name, _) = flag.split_once('=').unwrap();
        sandbox.run(&format!("generate sums.rules {flag} -o out")).refuses(name);
    }
}

#[test]
fn unreadable_files_are_named() {
    let sandbox = Sandbox::new().with("folder/x", "").with("bytes", [0xff, 0, 0x80]);
    sandbox.write("bytes.xml", [0xff, 0, 0x80]);
    for file in ["missing.rules", "missing.xml", "folder", "bytes", "bytes.xml"] {
        for command in [
            "check FILE",
            "generate FILE -o out",
            "apply sums.rules --input FILE",
            "unfold FILE --depth 1 --width 1 -o net.gxl",
            "convert FILE -o out.rules",
        ] {
            sandbox.run(&command.replace("FILE", file)).refuses(file);
        }
    }
}

#[test]
fn damaged_files_are_read_or_refused_with_their_name() {
    let sandbox = Sandbox::new();
    sandbox.run("convert sums.rules -o sums.xml").exits(0);
    let mut random = fastrand::Rng::with_seed(1);
    for (file, whole) in [("cut.rules", SUMS), ("cut.xml", &sandbox.read("sums.xml"))] {
        for _ in 0..150 {
            let from = random.usize(..whole.len());
            let to = whole.len().min(from + (1 << random.usize(..11)));
            let filler = random.choice(["", "ä", "{", "}", "\"", ",", "\r", "<"]).unwrap();
            sandbox.write(file, [&whole[..from], filler, &whole[to..]].concat());
            let converted = sandbox.run(&format!("convert {file} -o out.rules"));
            if converted.status != Some(0) {
                converted.refuses(file);
            }
        }
    }
}
