//! The user's command, in which `{}` stands for the file of a test.

use std::ffi::OsString;
use std::fs::File;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use bstr::ByteSlice;
use itertools::Itertools;

use super::process::{Outcome, spawn, watch};
use crate::diagnostic::{Diagnostic, Error, Result};

const PLACEHOLDER: &str = "{}";

pub struct Command {
    /// The program, and then its arguments.
    pub words: Vec<OsString>,
    pub timeout: Duration,
    /// Once this is raised, running commands are ended and no more start.
    pub interrupted: Arc<AtomicBool>,
}

impl Command {
    pub(super) fn run(&self, file: &Path) -> Result<Outcome> {
        self.check_interrupt()?;
        let words = self.words_for(file);
        let input = match self.names_file() {
            true => Stdio::null(),
            false => File::open(file).map_err(|cause| Error::io("read", file, cause))?.into(),
        };
        let program = Path::new(&words[0]);
        let child = spawn(std::process::Command::new(program).args(&words[1..]).stdin(input))
            .map_err(|cause| {
                let fault = Diagnostic::unplaced(format!("cannot start {program:?}: {cause}"));
                match words[0].as_bytes().contains(&b' ') {
                    true => fault.help("no shell splits the command; write `-- sh -c '...'`"),
                    false => fault,
                }
            })?;
        let outcome = watch(child, self.timeout, &self.interrupted);
        self.check_interrupt()?;
        outcome.map_err(|cause| Error::io("watch", program, cause))
    }

    pub(super) fn check_interrupt(&self) -> Result<()> {
        match self.interrupted.load(Relaxed) {
            true => Err(Diagnostic::unplaced("interrupted").into()),
            false => Ok(()),
        }
    }

    /// What to type in a shell to run it on the file.
    pub fn line_for(&self, file: &Path) -> String {
        let line = shell_words::join(self.words_for(file).iter().map(|it| it.to_string_lossy()));
        match self.names_file() {
            true => line,
            false => format!("{line} < {}", shell_words::quote(&file.to_string_lossy())),
        }
    }

    /// With `{}` wherever the file is named, so that the outcome does not depend on its name.
    pub(super) fn without_name(&self, file: &Path, outcome: &Outcome) -> Outcome {
        let mut outcome = outcome.clone();
        if self.names_file() {
            let full = [std::path::absolute(file), file.canonicalize()];
            let names = full.iter().flatten().map(|it| it.as_os_str());
            let names = names.chain([file.as_os_str()]).chain(file.file_name());
            for name in names.sorted_by_key(|it| it.len()).rev() {
                for stream in [&mut outcome.stdout, &mut outcome.stderr] {
                    *stream = stream.replace(name.as_bytes(), PLACEHOLDER);
                }
            }
        }
        outcome
    }

    fn names_file(&self) -> bool {
        self.words.iter().any(|word| word.as_bytes().contains_str(PLACEHOLDER))
    }

    fn words_for(&self, file: &Path) -> Vec<OsString> {
        let fill =
            |word: &OsString| word.as_bytes().replace(PLACEHOLDER, file.as_os_str().as_bytes());
        self.words.iter().map(fill).map(OsString::from_vec).collect()
    }
}
