//! Writes a suite into its folder, and prints its verdicts.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::ValueEnum;
use itertools::Itertools;
use ruleprobe::diagnostic::{Error, Result};
use ruleprobe::suite::{Artefact, Folder, Suite};

use super::output::print;
use super::verdicts::table;

#[derive(clap::Args)]
pub struct Writing {
    /// The files to write for each test
    #[arg(long, value_delimiter = ',', default_value = "gxl,ps,text")]
    emit: Vec<Emit>,
}

/// A folder that is known to be fit for a suite.
pub struct Destination {
    path: PathBuf,
    folder: Folder,
    artefacts: Vec<Artefact>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Emit {
    Gxl,
    Ps,
    Svg,
    Text,
}

impl Writing {
    pub fn open(&self, path: &Path) -> Result<Destination> {
        Ok(Destination {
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

impl Destination {
    pub fn write(self, suite: &Suite) -> Result<()> {
        let interrupted = hold_interrupts();
        let staged = self.folder.stage(suite, &self.artefacts)?;
        if interrupted.load(Ordering::Relaxed) {
            return Err(Error::io("write", &self.path, "interrupted; the folder is as it was"));
        }
        staged.commit()
    }

    pub fn write_and_print(self, suite: &Suite) -> Result<()> {
        let table = table(suite, &self.path);
        self.write(suite)?;
        print(&table)
    }
}

/// From here on an interrupt only sets the flag, so that none falls between two files of a suite.
fn hold_interrupts() -> Arc<AtomicBool> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&interrupted)).expect("it can be caught");
    }
    interrupted
}
