//! A scratch folder in which to run the binary, and assertions on what it said.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// Every [`Sandbox`] starts with this as `sums.rules`.
pub const SUMS: &str = r#"
start { Result(root), Expr(root) }
nonterminal Expr
generate {
  rule number   { take Expr(e) where n in 0..2 make Num(e, n) }
  rule variable { take Expr(e) make Var(e, "x") }
  rule sum      { take Expr(e) make Add(e, l, r), Expr(l), Expr(r) }
  rule volatile { keep Add(e, _, _) unless Volatile(e) make Volatile(e) }
}
phase simplify {
  rule fold      { take Add(e, l, r), Num(l, a), Num(r, b) unless Volatile(e) make Num(e, a + b) }
  rule add_zero  { take Add(e, l, r), Var(l, x), Num(r, 0) make Var(e, x) }
  rule drop_zero { take Add(e, l, r), Num(l, 0), Num(r, b) make Num(e, b) }
}
"#;

/// A grammar with every construct, in which the dead rule `called` and the check both fail.
pub const EVERYTHING: &str = include_str!("everything.rules");

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap()).with("sums.rules", SUMS)
    }

    /// With this grammar as `g.rules`.
    pub fn of(grammar: &str) -> Sandbox {
        Sandbox::new().with("g.rules", grammar)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Sandbox {
        self.write(name, content);
        self
    }

    /// With a copy of the shipped grammars, under the paths that they have in the project.
    pub fn with_examples(self) -> Sandbox {
        for folder in ["grammars", "gtxl-samples"] {
            for (name, text) in files_in(&project().join(folder)) {
                self.write(&format!("{folder}/{name}"), text);
            }
        }
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        write(&self.path(name), content);
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn files(&self, folder: &str) -> BTreeMap<String, String> {
        files_in(&self.path(folder))
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        self.files(folder).into_keys().collect()
    }

    pub fn manifest(&self, folder: &str) -> Value {
        serde_json::from_str(&self.read(&format!("{folder}/suite.json"))).unwrap()
    }

    /// Arguments are split at white space, except between single quotes.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ruleprobe"));
        for (index, part) in arguments.split('\'').enumerate() {
            if index % 2 == 1 {
                command.arg(part)
            } else {
                command.args(part.split_whitespace())
            };
        }
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// Runs in a shell, after commands that set its limits.
    #[cfg(unix)]
    pub fn run_under(&self, limits: &str, arguments: &str) -> Outcome {
        let script = format!("{limits}; exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        Outcome::of(
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_ruleprobe")]).current_dir(self.path("")),
        )
    }
}

pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Outcome {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|it| it.try_into().unwrap());
        Outcome { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Outcome {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, part: &str) -> Outcome {
        assert!(self.stdout.contains(part), "no {part:?} in:\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn notes(self, part: &str) -> Outcome {
        assert!(self.stderr.contains(part), "no {part:?} in:\n{}", self.stderr);
        self
    }

    /// Status 2, this cause, and no result.
    #[track_caller]
    pub fn refuses(self, cause: &str) -> Outcome {
        assert_eq!(self.stdout, "");
        self.exits(2).notes(cause)
    }
}

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn write(path: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// The text of every file at any depth, by its path below the folder.
pub fn files_in(folder: &Path) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if name == "__pycache__" {
            continue;
        }
        if entry.path().is_dir() {
            let below = files_in(&entry.path()).into_iter();
            files.extend(below.map(|(path, text)| (format!("{name}/{path}"), text)));
        } else {
            files.insert(name, fs::read_to_string(entry.path()).unwrap());
        }
    }
    files
}

/// Whether the tests of derived files are to write them anew.
pub fn is_rebuilding() -> bool {
    std::env::var_os("REBUILD").is_some()
}

pub fn replace_files(folder: &Path, files: &BTreeMap<String, String>) {
    files.iter().for_each(|(name, text)| write(&folder.join(name), text));
    let stale = files_in(folder).into_keys().filter(|name| !files.contains_key(name));
    stale.for_each(|name| fs::remove_file(folder.join(name)).unwrap());
}

/// The rules of a test's `derivation` or `run`, with spaces between them.
pub fn rules_of(steps: &Value) -> String {
    let rules = steps.as_array().unwrap().iter().map(|step| step["rule"].as_str().unwrap());
    itertools::join(rules, " ")
}

pub fn sorted_lines(text: &str) -> Vec<&str> {
    itertools::sorted(text.lines()).collect()
}
