//! Outputs and their differences, made short and safe for a terminal.

use std::time::Duration;

use bstr::ByteSlice;
use itertools::Itertools;
use similar::TextDiff;

const FIRST_LINES: usize = 20;
const LAST_LINES: usize = 10;
const LONGEST_LINE: usize = 400;
/// After this a diff is still right, but may be longer than it need be.
const TIME_FOR_DIFF: Duration = Duration::from_secs(1);

/// The first and the last lines. Control characters and bytes that are not UTF-8 are escaped.
pub fn excerpt(text: &[u8]) -> String {
    let lines = || text.lines_with_terminator().map(|it| it.strip_suffix(b"\n").unwrap_or(it));
    match lines().count().saturating_sub(FIRST_LINES + LAST_LINES) {
        0 | 1 => lines().map(printable).join("\n"),
        left_out => (lines().take(FIRST_LINES).map(printable))
            .chain([format!("[{left_out} more lines]")])
            .chain(lines().skip(FIRST_LINES + left_out).map(printable))
            .join("\n"),
    }
}

fn printable(line: &[u8]) -> String {
    let (mut shown, mut letters) = (String::new(), line.char_indices());
    for (from, to, letter) in letters.by_ref().take(LONGEST_LINE) {
        match line[from..to].is_utf8() && (letter == '\t' || !letter.is_control()) {
            true => shown.push(letter),
            false => shown += &line[from..to].escape_ascii().to_string(),
        }
    }
    match letters.as_bytes().len() {
        0 => shown,
        left_out => format!("{shown}[{left_out} more bytes]"),
    }
}

/// An excerpt of the unified diff, which is empty if the two are equal.
pub(super) fn diff(wanted: &str, found: &str) -> String {
    let diff = TextDiff::configure().timeout(TIME_FOR_DIFF).diff_lines(wanted, found);
    excerpt(diff.unified_diff().context_radius(2).to_string().as_bytes())
}
