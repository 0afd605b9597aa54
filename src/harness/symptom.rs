//! What is kept of an outcome, to tell whether two inputs fail in the same way.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use super::excerpt::excerpt;
use super::judging::trimmed;
use super::name_for;
use super::process::{End, Outcome};

const MOST_WORDS: usize = 10_000;

#[derive(Clone)]
pub struct Symptom {
    pub end: End,
    /// An excerpt of standard error.
    pub message: String,
    words: BTreeSet<String>,
    output_digest: String,
}

impl Symptom {
    pub(super) fn of(outcome: &Outcome) -> Symptom {
        let Outcome { end, stdout, stderr } = outcome;
        Symptom {
            end: *end,
            message: excerpt(stderr),
            words: words(stderr),
            output_digest: digest(stdout),
        }
    }

    pub(super) fn has_output(&self, text: &str) -> bool {
        self.output_digest == digest(text.as_bytes())
    }

    /// Whether its message has no word that is new to `earlier`, but for those of its own input.
    /// So it may quote the input and lose frames of a stack, but not turn into another error.
    pub(super) fn repeats(&self, earlier: &Symptom, input: &str) -> bool {
        let (now, before) = (&self.words, &earlier.words);
        let is_known = |word: &String| before.contains(word) || input.contains(word);
        now.iter().all(is_known) && (before.is_empty() || !now.is_empty())
    }
}

fn digest(output: &[u8]) -> String {
    name_for(trimmed(output).as_bytes())
}

/// Paths and anything with a digit are left out, as they vary from run to run.
fn words(message: &[u8]) -> BTreeSet<String> {
    let message = message.to_str_lossy();
    let is_steady = |part: &&str| part.as_bytes().find_byteset("0123456789/").is_none();
    let parts = message.split_whitespace().filter(is_steady);
    let words = parts.flat_map(|part| part.split(|letter: char| !letter.is_alphabetic()));
    words.filter(|word| !word.is_empty()).take(MOST_WORDS).map(str::to_owned).collect()
}
