//! Writes a suite into its folder, and prints its verdicts.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::ValueEnum;
use itertools::Itertools;
use ruleprobe::diagnostic::{Error, Result};
use ruleprobe::grammar::Grammar;
use ruleprobe::rewrite::Rulebook;
use ruleprobe::suite::{Artefact, Folder, Suite};
use ruleprobe::syntax::Syntaxes;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::output::{print, warn};
use super::verdicts::table;

#[derive(clap::Args)]
pub struct Writing {
    /// The files to write for each test
    #[arg(long, value_delimiter = ',', default_value = "gxl,ps,text")]
    emit: Vec<Emit>,
}

/// A folder that is known to be fit for a suite.
pub struct Destination<'g> {
    grammar: &'g Grammar,
    path: PathBuf,
    folder: Folder,
    artefacts: Vec<Artefact>,
    /// If texts are wanted.
    syntaxes: Option<Syntaxes>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Emit {
    Gxl,
    Ps,
    Svg,
    Text,
}

impl Writing {
    pub fn open<'g>(&self, path: &Path, grammar: &'g Grammar) -> Result<Destination<'g>> {
        let syntaxes =
            self.emit.contains(&Emit::Text).then(|| Syntaxes::of(grammar)).transpose()?;
        syntaxes.iter().for_each(|it| warn(&it.plain_warnings(grammar)));
        Ok(Destination {
            grammar,
            syntaxes,
            path: path.to_owned(),
            folder: Folder::open(path)?,
            artefacts: self.artefacts(),
        })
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

impl Destination<'_> {
    /// Where no suite can be lost, the first interrupt only ends the search. The second ends the command.
    pub fn interrupted(&self) -> Arc<AtomicBool> {
        let interrupted = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM].into_iter().filter(|_| !self.folder.has_suite()) {
            let caught = flag::register_conditional_default(signal, Arc::clone(&interrupted));
            caught
                .and_then(|_| flag::register(signal, Arc::clone(&interrupted)))
                .expect("it can be caught");
        }
        interrupted
    }

    pub fn write(self, suite: &Suite) -> Result<()> {
        self.write_and_say(suite, "")
    }

    pub fn write_and_print(self, suite: &Suite) -> Result<()> {
        let table = table(suite, &self.path);
        self.write_and_say(suite, &table)
    }

    /// A text that cannot be printed is an error, but does not cost the user the search.
    fn write_and_say(self, suite: &Suite, result: &str) -> Result<()> {
        let interrupted = hold_interrupts();
        let book = Rulebook::new(self.grammar);
        let syntaxes = self.syntaxes.as_ref().map(|it| (&book, it));
        let has_suite = self.folder.has_suite();
        let mut staged = self.folder.stage(suite, &self.artefacts, syntaxes)?;
        if has_suite && interrupted.load(Ordering::Relaxed) {
            return Err(Error::io("write", &self.path, "interrupted; the folder is as it was"));
        }
        let unprintable = staged.unprintable.take();
        staged.commit()?;
        print(result)?;
        unprintable.map_or(Ok(()), Err)
    }
}

/// From here on an interrupt only sets the flag, so that the command can end in good order.
pub fn hold_interrupts() -> Arc<AtomicBool> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register(signal, Arc::clone(&interrupted)).expect("it can be caught");
    }
    interrupted
}
