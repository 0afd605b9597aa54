//! Runs a whole process under GNU `time` and `timeout`.

use std::ffi::OsStr;
use std::process::Command;
use std::time::Instant;

use crate::markdown::seconds;

pub struct Process {
    command: Command,
    limit: f64,
}

/// How a process went.
pub struct Run {
    /// By the wall clock.
    pub seconds: f64,
    /// The peak of its resident memory.
    pub bytes: f64,
    pub stdout: String,
    pub succeeded: bool,
    pub timed_out: bool,
}

impl Process {
    /// It is killed after `limit` seconds.
    pub fn new(program: impl AsRef<OsStr>, limit: f64) -> Process {
        let mut command = Command::new("time");
        command.args(["--quiet", "--format=\n%M", "timeout", "--foreground", "--signal=KILL"]);
        command.arg(limit.to_string()).arg(program);
        Process { command, limit }
    }

    pub fn ruleprobe(command: &str, limit: f64) -> Process {
        Process::new(env!("CARGO_BIN_EXE_ruleprobe"), limit).arg(command)
    }

    /// One of the [`Job`](crate::jobs::Job)s of this program.
    pub fn job(name: &str, limit: f64) -> Process {
        let program = std::env::current_exe().expect("the benchmark's own path");
        Process::new(program, limit).args(["--bench", name])
    }

    pub fn python(limit: f64) -> Process {
        Process::new("python3", limit).arg("-B")
    }

    pub fn arg(self, argument: impl AsRef<OsStr>) -> Process {
        self.args([argument])
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Process {
        self.command.args(arguments);
        self
    }

    pub fn threads(mut self, count: usize) -> Process {
        self.command.env("RAYON_NUM_THREADS", count.to_string());
        self
    }

    pub fn run(mut self) -> Run {
        let started = Instant::now();
        let output = self.command.output().expect("GNU time is on the path");
        let seconds = started.elapsed().as_secs_f64();
        let stderr = String::from_utf8_lossy(&output.stderr);
        let kibibytes = stderr.lines().last().and_then(|line| line.parse::<f64>().ok());
        let timed_out = seconds >= self.limit;
        // Status 1 only says that a goal is left open.
        if !timed_out && !matches!(output.status.code(), Some(0 | 1)) {
            eprintln!("{:?} failed:\n{stderr}", self.command);
        }
        Run {
            seconds,
            bytes: 1024.0 * kibibytes.expect("GNU time reports the peak memory"),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            succeeded: output.status.success(),
            timed_out,
        }
    }
}

impl Run {
    /// Its time, or why it has none.
    pub fn time(&self) -> String {
        match self {
            Run { succeeded: true, .. } => seconds(self.seconds),
            Run { timed_out: true, .. } => format!("> {:.1} s", self.seconds),
            Run { .. } => format!("failed in {}", seconds(self.seconds)),
        }
    }
}
