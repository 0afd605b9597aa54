//! Blessed outcomes: a JSON file for each input, named after its content.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::name_for;
use super::process::{End, Outcome};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::stream::stream_file;

const FORMAT: u64 = 1;
/// Not `json`, which `coverage` would take for a graph.
const EXTENSION: &str = "record";

pub struct Records {
    folder: PathBuf,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Record {
    ruleprobe_record: u64,
    input: Lines,
    pub status: End,
    pub stdout: Lines,
    pub stderr: Lines,
}

/// Each with its line end, so that an editor or a checkout that changes the file's does no harm.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Lines(Vec<Line>);

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Line {
    Text(String),
    NotUtf8 { bytes: String },
}

impl Records {
    pub fn at(folder: PathBuf) -> Records {
        Records { folder }
    }

    pub fn are_any(&self) -> Result<bool> {
        let is_record = |path: &Path| path.extension().is_some_and(|it| it == EXTENSION);
        match self.folder.read_dir() {
            Ok(entries) => Ok(entries.flatten().any(|entry| is_record(&entry.path()))),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(false),
            Err(cause) => Err(Error::io("read", &self.folder, cause)),
        }
    }

    pub(super) fn read(&self, input: &[u8]) -> Result<Option<Record>> {
        let file = self.file_for(input);
        let bytes = match fs::read(&file) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(|cause| Error::io("read", &file, cause))?,
        };
        Record::parse(&bytes, input).map(Some).map_err(|why| {
            Diagnostic::unplaced(format!("cannot use {}: {why}", file.display()))
                .help("restore it, or move it away and run with --bless")
                .into()
        })
    }

    /// Whether that changed anything. Only a record that can be read is replaced.
    pub(super) fn write(&self, input: &[u8], outcome: &Outcome) -> Result<bool> {
        let record = Record::new(input, outcome);
        if self.read(input)?.is_some_and(|old| old == record) {
            return Ok(false);
        }
        fs::create_dir_all(&self.folder)
            .map_err(|cause| Error::io("make the folder", &self.folder, cause))?;
        stream_file(&self.file_for(input), |out| {
            serde_json::to_writer_pretty(&mut *out, &record)?;
            writeln!(out)
        })?;
        Ok(true)
    }

    fn file_for(&self, input: &[u8]) -> PathBuf {
        self.folder.join(name_for(input)).with_extension(EXTENSION)
    }
}

impl Record {
    pub fn new(input: &[u8], outcome: &Outcome) -> Record {
        let [input, stdout, stderr] = [input, &outcome.stdout, &outcome.stderr].map(Lines::of);
        Record { ruleprobe_record: FORMAT, input, status: outcome.end, stdout, stderr }
    }

    fn parse(bytes: &[u8], input: &[u8]) -> std::result::Result<Record, String> {
        #[derive(Deserialize)]
        struct Version {
            ruleprobe_record: u64,
        }
        let text = str::from_utf8(bytes).map_err(|_| "it is not UTF-8")?;
        let text = text.trim_start_matches('\u{feff}');
        let foreign = |cause| format!("it is not a record that ruleprobe wrote ({cause})");
        let Version { ruleprobe_record: format } = serde_json::from_str(text).map_err(foreign)?;
        if format != FORMAT {
            return Err(format!("it has format {format}, and this version knows only {FORMAT}"));
        }
        let record: Record = serde_json::from_str(text).map_err(foreign)?;
        match record.input == Lines::of(input) {
            true => Ok(record),
            false => Err("its `input` is not that of the test".into()),
        }
    }
}

impl Lines {
    fn of(text: &[u8]) -> Lines {
        let line = |line: &[u8]| match line.to_str() {
            Ok(text) => Line::Text(text.to_owned()),
            Err(_) => Line::NotUtf8 { bytes: line.escape_ascii().to_string() },
        };
        Lines(text.lines_with_terminator().map(line).collect())
    }

    pub fn text(&self) -> String {
        let text = |line: &Line| match line {
            Line::Text(text) => text.clone(),
            Line::NotUtf8 { bytes } => format!("{bytes}\n"),
        };
        self.0.iter().map(text).collect()
    }
}
