//! Files as bytes. Text goes to its file while it is written, so that it is never whole in memory.

use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use crate::diagnostic::{Error, Result};

const CHUNK: usize = 1 << 16;

/// Writers append to `text` and call [`Stream::drain`] now and then. An error waits for the end.
pub(crate) struct Stream<W> {
    pub text: String,
    sink: W,
    outcome: io::Result<()>,
}

impl<W: Write> Stream<W> {
    pub fn new(sink: W) -> Stream<W> {
        Stream { text: String::new(), sink, outcome: Ok(()) }
    }

    /// Passes the text on, if there is much of it.
    #[inline]
    pub fn drain(&mut self) {
        if self.text.len() >= CHUNK {
            self.flush();
        }
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.flush();
        self.outcome.map(|()| self.sink)
    }

    fn flush(&mut self) {
        if self.outcome.is_ok() {
            self.outcome = self.sink.write_all(self.text.as_bytes());
        }
        self.text.clear();
    }
}

/// The file keeps its old text until the new one is whole.
pub fn stream_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let replace = || {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().unwrap_or(&path);
        let create = |path: &Path| std::fs::File::create_new(path);
        let mut aside = tempfile::Builder::new().prefix(".ruleprobe-").make_in(folder, create)?;
        let mut out = BufWriter::new(aside.as_file_mut());
        write(&mut out)?;
        out.into_inner()?;
        io::Result::Ok(aside.persist(&path)?)
    };
    replace().map(drop).map_err(|cause| Error::io("write", path, cause))
}

/// Places in a file are counted in 32 bits.
const MAX_FILE_BYTES: u64 = 1 << 30;

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
        // A pipe or a device tells no size.
        let size = file.metadata()?.len();
        if size <= MAX_FILE_BYTES {
            bytes.try_reserve_exact(size as usize)?;
            file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        }
        match size.max(bytes.len() as u64) {
            ..=MAX_FILE_BYTES => Ok(bytes),
            _ => Err(io::Error::other("a file may have 1 GiB at most")),
        }
    };
    read().map_err(|cause| Error::io("read", path, cause))
}

/// What a writer of this crate writes.
pub fn in_memory(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("memory takes any text");
    String::from_utf8(bytes).expect("every format is UTF-8")
}

/// Several times as quick as `write!`, which counts in a file with a hundred million numbers.
pub(crate) fn push_number(text: &mut String, number: impl itoa::Integer) {
    text.push_str(itoa::Buffer::new().format(number));
}

/// Such as `p12`.
pub(crate) fn numbered(stem: &str, number: impl itoa::Integer) -> String {
    let mut text = String::with_capacity(stem.len() + 12);
    text.push_str(stem);
    push_number(&mut text, number);
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_early_error_is_reported_at_the_end() {
        let mut room = [0; CHUNK / 2];
        let mut stream = Stream::new(&mut room[..]);
        stream.text = "x".repeat(CHUNK);
        stream.drain();
        assert!(stream.text.is_empty() && stream.finish().is_err());
    }
}
