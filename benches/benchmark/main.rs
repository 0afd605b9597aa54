//! The benchmark: `cargo bench` prints its tables as Markdown. See `docs/benchmark.md`.

mod families;
mod inputs;
mod jobs;
mod markdown;
mod process;
mod programs;
mod random;
mod solvers;
mod tables;

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::{Parser, ValueEnum};
use tables::Table;

/// Measures ruleprobe and its peers
#[derive(Parser)]
#[command(bin_name = "cargo bench --")]
struct Arguments {
    /// The tables to print [default: all]
    tables: Vec<Table>,
    /// The time that a peer gets for one case
    #[arg(long, value_name = "SECONDS", default_value_t = 10.0)]
    limit: f64,
    /// Only the rows whose family, compiler or shape has this in its name
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
    /// The folder of families.py, clingo_baseline.py and mini.rules
    #[arg(long, value_name = "DIR", default_value = "../shared/bench")]
    outside: PathBuf,
    /// Cargo passes this under `cargo bench`, and not under `cargo test`.
    #[arg(long, hide = true)]
    bench: bool,
    #[command(subcommand)]
    job: Option<jobs::Job>,
}

/// What every table needs.
struct Bench {
    limit: f64,
    only: String,
    outside: PathBuf,
    scratch: tempfile::TempDir,
}

impl Bench {
    fn wants(&self, name: &str) -> bool {
        name.contains(&self.only)
    }

    fn outside(&self, file: &str) -> Option<PathBuf> {
        Some(self.outside.join(file)).filter(|path| path.exists())
    }

    fn scratch(&self, file: impl AsRef<Path>) -> PathBuf {
        self.scratch.path().join(file)
    }
}

fn main() {
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let Arguments { mut tables, limit, only, outside, job, .. } = Arguments::parse();
    if let Some(job) = job {
        return job.run();
    }
    if tables.is_empty() {
        tables = Table::value_variants().to_vec();
    }
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a scratch folder");
    let (bench, started) = (Bench { limit, only, outside, scratch }, Instant::now());
    println!(
        "Measured on {}. {} marks a figure that misses its target.",
        hardware(),
        markdown::MISS
    );
    tables.iter().for_each(|table| table.print(&bench));
    println!("\nThis took {:.0} s.", started.elapsed().as_secs_f64());
}

fn hardware() -> String {
    let field = |file: &str, name: &str| {
        let text = std::fs::read_to_string(file).ok()?;
        let (_, value) = text.lines().find(|line| line.starts_with(name))?.split_once(':')?;
        Some(value.trim().to_owned())
    };
    let processor = field("/proc/cpuinfo", "model name").unwrap_or("an unknown processor".into());
    let memory = field("/proc/meminfo", "MemTotal")
        .and_then(|text| text.strip_suffix(" kB")?.parse::<u64>().ok())
        .map_or(String::new(), |kibibytes| format!(", {} GiB", kibibytes >> 20));
    let (cores, system) = (rayon::current_num_threads(), std::env::consts::OS);
    format!("{processor}, {cores} cores{memory}, {system}")
}
