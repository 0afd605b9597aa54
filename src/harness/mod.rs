//! Feeds a suite to a real compiler, and says what went wrong.

mod cases;
mod command;
mod excerpt;
mod judging;
mod process;
mod records;
mod reducing;
mod shrinking;
mod suspects;
mod symptom;

pub use cases::{Case, Choice, read_cases};
pub use command::Command;
pub use excerpt::excerpt;
pub use judging::{Failure, Fault, Standard, Trial, Verdict};
pub use process::End;
pub use records::Records;
pub use reducing::{Candidate, reduce};
pub use shrinking::{Shrinker, Shrunk, Unshrunk};
pub use suspects::{Suspect, suspects};
pub use symptom::Symptom;

use sha2::{Digest, Sha256};

/// A file name that depends on the content alone. Records are found by it, so it must never change.
fn name_for(content: &[u8]) -> String {
    Sha256::digest(content)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
