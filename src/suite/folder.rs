//! Replaces the suite in a folder, and touches nothing else there.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use itertools::Itertools;
use rayon::prelude::*;
use tempfile::TempDir;

use super::staging::{self, Journal, Lock};
use super::texts::Texts;
use super::{Suite, Test, manifest};
use crate::diagnostic::{Error, Result};
use crate::draw::Picture;
use crate::formats::write_gxl;
use crate::rewrite::Rulebook;
use crate::syntax::Syntaxes;

/// A form in which each test's input is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Artefact {
    Gxl,
    PostScript,
    Svg,
}

pub struct Folder {
    path: PathBuf,
    /// The files of the suite that is there, its manifest included.
    owned: IndexSet<String>,
    _lock: Lock,
}

/// A suite that is written, and waits to be moved into its folder.
pub struct Staged {
    /// It goes first, while the folder is still locked.
    aside: TempDir,
    folder: Folder,
    journal: Journal,
    /// Why some texts are missing from it.
    pub unprintable: Option<Error>,
}

impl Folder {
    /// Makes the folder if need be, so that a bad path is known before any search.
    pub fn open(path: &Path) -> Result<Folder> {
        fs::create_dir_all(path).map_err(|cause| Error::io("make the folder", path, cause))?;
        let busy = || Error::io("write in", path, "another ruleprobe is writing a suite there");
        let _lock = staging::lock_and_recover(path)?.ok_or_else(busy)?;
        let file = path.join(manifest::FILE_NAME);
        let mut owned = match fs::read_to_string(&file) {
            Ok(text) => {
                manifest::files_of(&text).map_err(|why| Error::io("replace", &file, why))?
            }
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            Err(cause) => return Err(Error::io("read", &file, cause)),
        };
        owned.retain(|name| staging::is_plain_name(name));
        owned.push(manifest::FILE_NAME.to_owned());
        Ok(Folder { path: path.to_owned(), owned: owned.into_iter().collect(), _lock })
    }

    pub fn has_suite(&self) -> bool {
        self.path.join(manifest::FILE_NAME).exists()
    }

    /// The graphs and pictures of the tests that the suite has kept stay as they are. Texts are
    /// printed anew, since their syntax may have changed.
    pub fn stage(
        self,
        suite: &Suite,
        artefacts: &[Artefact],
        syntaxes: Option<(&Rulebook, &Syntaxes)>,
    ) -> Result<Staged> {
        let aside = tempfile::Builder::new().prefix(staging::PREFIX).tempdir_in(&self.path);
        let aside = aside.map_err(|cause| Error::io("write in", &self.path, cause))?;
        let put = |name: String, text: &str| Ok((self.put(aside.path(), &name, text)?, name));
        let by_test = self.owned.iter().into_group_map_by(|name| Path::new(*name).file_prefix());
        let of_test = |(index, test): (usize, &Test)| {
            let own = by_test.get(&Some(test.name.as_ref())).filter(|_| index < suite.kept);
            let kept = own.into_iter().flatten().filter(|name| self.path.join(name).is_file());
            let is_drawn =
                |name: &&&String| Artefact::ALL.iter().any(|it| ***name == it.file_of(test));
            let kept = kept.filter(is_drawn).map(|name| (false, name.to_string())).collect_vec();
            let lacking = artefacts
                .iter()
                .filter(|it| kept.iter().all(|(_, name)| *name != it.file_of(test)));
            let texts = syntaxes.map(|it| Texts::of(test, it)).unwrap_or_default();
            let new = files(test, lacking)
                .chain(texts.files().cloned().map(Ok))
                .map(|file| file.and_then(|(name, text)| put(name, &text)))
                .collect::<Result<Vec<_>>>()?;
            Ok(([kept, new].concat(), texts))
        };
        let written: Vec<Result<_>> = suite.tests.par_iter().enumerate().map(of_test).collect();
        let (written, texts): (Vec<_>, Vec<_>) = written.into_iter().collect::<Result<_>>()?;
        let mut written: Vec<(bool, String)> = written.concat();
        let names: Vec<_> = written.iter().map(|(_, name)| name.clone()).collect();
        written.push(put(manifest::FILE_NAME.to_owned(), &manifest::write(suite, &texts, &names))?);
        let current: IndexSet<_> = written.iter().map(|(_, name)| name.clone()).collect();
        let stale = self.owned.difference(&current).filter(|it| self.path.join(it).is_file());
        let stale = stale.cloned().collect();
        let changed = written.into_iter().filter_map(|(differs, name)| differs.then_some(name));
        Ok(Staged {
            aside,
            journal: Journal { changed: changed.collect(), stale },
            folder: self,
            unprintable: Texts::faults(texts),
        })
    }

    /// Writes a file aside, unless the folder holds just that already.
    fn put(&self, aside: &Path, name: &str, text: &str) -> Result<bool> {
        let target = self.path.join(name);
        if let Ok(found) = target.symlink_metadata() {
            if fs::read(&target).is_ok_and(|old| old == text.as_bytes()) {
                return Ok(false);
            }
            if found.is_dir() || !self.owned.contains(name) {
                let why = "ruleprobe did not write it; move it away, or choose another folder";
                return Err(Error::io("replace", &target, why));
            }
        }
        fs::write(aside.join(name), text).map_err(|cause| Error::io("write", &target, cause))?;
        Ok(true)
    }
}

impl Artefact {
    const ALL: [Artefact; 3] = [Artefact::Gxl, Artefact::PostScript, Artefact::Svg];

    fn file_of(self, test: &Test) -> String {
        let extension = match self {
            Artefact::Gxl => "gxl",
            Artefact::PostScript => "ps",
            Artefact::Svg => "svg",
        };
        format!("{}.{extension}", test.name)
    }
}

fn files<'a>(
    test: &Test,
    artefacts: impl Iterator<Item = &'a Artefact>,
) -> impl Iterator<Item = Result<(String, String)>> {
    let picture = std::cell::LazyCell::new(|| Picture::of_graph(&test.input, &test.name));
    artefacts.map(move |artefact| {
        let text = match artefact {
            Artefact::Gxl => write_gxl(&test.input)?,
            Artefact::PostScript => picture.postscript(),
            Artefact::Svg => picture.svg(),
        };
        Ok((artefact.file_of(test), text))
    })
}

impl Staged {
    /// Only renames files, so a caller can hold off interrupts for this long.
    pub fn commit(self) -> Result<()> {
        let moved = self.journal.commit(&self.folder.path, self.aside.path());
        moved.map_err(|cause| Error::io("replace the suite in", &self.folder.path, cause))
    }
}
