//! Moves a suite that was written aside into its folder: all of it, or none.
//!
//! A journal lists the moves before the first is made, and the manifest moves last. So whoever opens
//! the folder after a kill can put the earlier suite back.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::manifest::FILE_NAME as MANIFEST;
use crate::diagnostic::{Error, Result};

/// That of the folders in which suites are written aside.
pub const PREFIX: &str = ".ruleprobe-suite-";
const JOURNAL: &str = "journal";

#[derive(Serialize, Deserialize)]
pub struct Journal {
    /// The files that differ from those in the folder, with the manifest last.
    pub changed: Vec<String>,
    pub stale: Vec<String>,
}

/// While it lives, no other process writes a suite into the folder.
pub struct Lock {
    _held: Option<File>,
}

/// `None` if another process has the lock. Where there are no locks, none is needed.
pub fn lock_and_recover(folder: &Path) -> Result<Option<Lock>> {
    let held = File::open(folder).ok();
    if let Some(Err(TryLockError::WouldBlock)) = held.as_ref().map(File::try_lock) {
        return Ok(None);
    }
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(|it| it.file_name().to_string_lossy().starts_with(PREFIX)) {
        let aside = entry.path();
        let journal = fs::read(aside.join(JOURNAL)).ok();
        let journal = journal.and_then(|it| serde_json::from_slice::<Journal>(&it).ok());
        let settled = journal.map_or(Ok(()), |it| it.settle(folder, &aside));
        let removed = settled.and_then(|()| fs::remove_dir_all(&aside));
        removed.map_err(|cause| Error::io("restore the suite in", folder, cause))?;
    }
    Ok(Some(Lock { _held: held }))
}

/// Whether a name in a manifest or a journal is that of a file in the folder itself.
pub fn is_plain_name(name: &str) -> bool {
    Path::new(name).file_name() == Some(name.as_ref())
}

impl Journal {
    pub fn commit(&self, folder: &Path, aside: &Path) -> io::Result<()> {
        fs::write(aside.join(JOURNAL), serde_json::to_vec(self)?)?;
        let moved = self.changed.iter().try_for_each(|name| move_in(folder, aside, name));
        moved.and(self.settle(folder, aside))
    }

    /// Takes the moves back, unless the manifest has moved.
    fn settle(&self, folder: &Path, aside: &Path) -> io::Result<()> {
        if !aside.join(MANIFEST).exists() {
            let stale = self.stale.iter().filter(|it| is_plain_name(it)).map(|it| folder.join(it));
            return stale.filter(|it| it.is_file()).try_for_each(fs::remove_file);
        }
        for name in self.changed.iter().filter(|it| is_plain_name(it)) {
            let (new, old) = (aside.join(name), aside.join(format!("{name}.old")));
            if !new.exists() {
                fs::rename(folder.join(name), new)?;
            }
            if old.exists() {
                fs::rename(old, folder.join(name))?;
            }
        }
        Ok(())
    }
}

fn move_in(folder: &Path, aside: &Path, name: &str) -> io::Result<()> {
    // The manifest is replaced in one move, so that there always is one.
    if name != MANIFEST && folder.join(name).exists() {
        fs::rename(folder.join(name), aside.join(format!("{name}.old")))?;
    }
    fs::rename(aside.join(name), folder.join(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_kill_at_any_move_one_suite_is_whole() {
        let (old, new) = (["a", "stale", MANIFEST], ["a", "b", MANIFEST]);
        for moves in 0..=new.len() {
            let folder = tempfile::tempdir().unwrap();
            let (folder, aside) = (folder.path(), &folder.path().join(format!("{PREFIX}x")));
            fs::create_dir(aside).unwrap();
            old.iter().for_each(|it| fs::write(folder.join(it), "old").unwrap());
            new.iter().for_each(|it| fs::write(aside.join(it), "new").unwrap());
            let journal =
                Journal { changed: new.map(Into::into).into(), stale: vec!["stale".into()] };
            fs::write(aside.join(JOURNAL), serde_json::to_vec(&journal).unwrap()).unwrap();
            new[..moves].iter().for_each(|it| move_in(folder, aside, it).unwrap());

            let lock = lock_and_recover(folder).unwrap();
            assert!(
                lock.is_some() && (cfg!(windows) || lock_and_recover(folder).unwrap().is_none())
            );
            let (names, text) = if moves == new.len() { (new, "new") } else { (old, "old") };
            assert_eq!(fs::read_dir(folder).unwrap().count(), names.len());
            assert!(names.iter().all(|it| fs::read_to_string(folder.join(it)).unwrap() == text));
        }
    }
}
