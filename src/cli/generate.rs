//! `ruleprobe generate`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::ValueEnum;
use itertools::Itertools;
use ruleprobe::diagnostic::{Error, Result};
use ruleprobe::formats::load_grammar;
use ruleprobe::grammar::{Bounds, Goal};

use ruleprobe::search::{self, Progress, Settings, Verdict, label_warnings};
use ruleprobe::suite::{Artefact, Folder, Suite};

use super::Status;
use super::goals::Goals;
use super::output::{counted, print, warn};
use super::progress::with_progress;

/// Find a test for each goal, or prove that there is none
#[derive(clap::Args)]
pub struct Arguments {
    /// `.rules` or GTXL files
    #[arg(required = true)]
    grammar: Vec<PathBuf>,
    #[command(flatten)]
    goals: Goals,
    /// The folder of the suite
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The most generating steps of a test
    #[arg(long, value_name = "N")]
    max_generate: Option<usize>,
    /// The most translating steps until a test has met its goal
    #[arg(long, value_name = "N")]
    max_translate: Option<usize>,
    /// Give each goal a test with the fewest generating steps
    #[arg(long)]
    smallest: bool,
    /// The time for all goals together
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
    /// The most memory to use [default: 2048, or a third of the process's limit if that is less]
    #[arg(long, value_name = "MEGABYTES")]
    max_memory: Option<usize>,
    /// Another seed may lead to other tests
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The files to write for each test
    #[arg(long, value_delimiter = ',', default_value = "gxl,ps,text")]
    emit: Vec<Emit>,
    /// How the unfolding grows
    #[arg(long, default_value = "directed")]
    strategy: Strategy,
    /// Give a test no output if its run has not ended after this many steps
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_run_steps)]
    max_steps: usize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Emit {
    Gxl,
    Ps,
    Svg,
    Text,
}

#[derive(Clone, Copy, ValueEnum)]
enum Strategy {
    /// Toward each goal
    Directed,
    /// By size: the complete prefix
    Breadth,
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let number = text.parse().map_err(|_| "it is not a number")?;
    Duration::try_from_secs_f64(number).map_err(|_| "it is negative or too large")
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let started = Instant::now();
    let grammar = load_grammar(&arguments.grammar)?;
    let goals = arguments.goals.resolve(&grammar)?;
    let folder = Folder::open(&arguments.output)?;
    warn(&label_warnings(&grammar));
    let (settings, count) = (arguments.settings(started), goals.len());
    let suite = with_progress(&settings, count, || Suite::generate(&grammar, goals, &settings));
    let interrupted = hold_interrupts();
    let staged = folder.stage(&suite, &arguments.artefacts())?;
    if interrupted.load(Ordering::Relaxed) {
        return Err(Error::io("write", &arguments.output, "interrupted; the folder is as it was"));
    }
    staged.commit()?;
    print(&report(&suite, &arguments))?;
    let is_settled = |(index, (_, verdict)): (usize, &(Goal, Verdict))| match verdict {
        Verdict::Covered { .. } => true,
        Verdict::Infeasible { .. } => index >= arguments.goals.goal.len(),
        Verdict::NoneInBounds | Verdict::Unknown { .. } => false,
    };
    Ok(if suite.goals.iter().enumerate().all(is_settled) { Status::Done } else { Status::LeftOpen })
}

impl Arguments {
    fn settings(&self, started: Instant) -> Settings {
        Settings {
            bounds: Bounds { generate: self.max_generate, translate: self.max_translate },
            smallest: self.smallest,
            timeout: self.timeout.saturating_sub(started.elapsed()),
            max_memory: Some(
                self.max_memory.map_or_else(default_memory, |it| it.saturating_mul(MEGABYTE)),
            ),
            progress: Progress::default(),
            seed: self.seed,
            strategy: match self.strategy {
                Strategy::Directed => search::Strategy::Directed,
                Strategy::Breadth => search::Strategy::Breadth,
            },
            max_run_steps: self.max_steps,
        }
    }

    fn artefacts(&self) -> Vec<Artefact> {
        let artefact = |emit: &Emit| match emit {
            Emit::Gxl => Some(Artefact::Gxl),
            Emit::Ps => Some(Artefact::PostScript),
            Emit::Svg => Some(Artefact::Svg),
            Emit::Text => None,
        };
        self.emit.iter().filter_map(artefact).sorted().dedup().collect()
    }
}

const MEGABYTE: usize = 1 << 20;

/// Tables double as they grow, so the search must stop well short of a hard limit.
fn default_memory() -> usize {
    #[cfg(unix)]
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(unix))]
    let limit: Option<u64> = None;
    limit.map_or(usize::MAX, |bytes| (bytes / 3) as usize).min(2048 * MEGABYTE)
}

/// From here on an interrupt only sets the flag, so that none falls between two files of a suite.
fn hold_interrupts() -> Arc<AtomicBool> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&interrupted)).expect("it can be caught");
    }
    interrupted
}

fn report(suite: &Suite, arguments: &Arguments) -> String {
    const WIDEST_GOAL: usize = 40;
    let widths = suite.goals.iter().map(|(goal, _)| goal.text.chars().count());
    let width = widths.max().unwrap_or(0).min(WIDEST_GOAL);
    let lines = suite.goals.iter().map(|(goal, verdict)| {
        let detail = match verdict {
            &Verdict::Covered { test, smallest, .. } => {
                let doubt = if smallest == Some(false) { ", not proved smallest" } else { "" };
                format!("{}, size {}{doubt}", suite.tests[test].name, suite.tests[test].size())
            }
            Verdict::Infeasible { reason } => reason.clone(),
            Verdict::NoneInBounds => "no test within the bounds".to_owned(),
            Verdict::Unknown { .. } if suite.is_out_of_memory => "the memory ran out".to_owned(),
            Verdict::Unknown { .. } => "the time ran out".to_owned(),
        };
        format!("{:<14}  {:<width$}  {detail}\n", verdict.word(), goal.text)
    });
    let words = suite.goals.iter().map(|(_, verdict)| verdict.word()).sorted().dedup_with_count();
    let tally = words.map(|(count, word)| format!(", {count} {word}")).join("");
    let (goals, tests) = (counted(suite.goals.len(), "goal"), counted(suite.tests.len(), "test"));
    lines.chain([format!("{goals}{tally}; {tests} in {}\n", arguments.output.display())]).collect()
}
