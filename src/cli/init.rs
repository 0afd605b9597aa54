//! `ruleprobe init`.

use std::io::Write;
use std::path::PathBuf;

use ruleprobe::diagnostic::{Error, Result};

use super::Status;
use super::output::print;

/// Write a small grammar to begin with
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ruleprobe init my.rules")]
pub struct Arguments {
    /// It must not exist yet
    #[arg(default_value = "starter.rules")]
    file: PathBuf,
}

pub fn run(Arguments { file }: Arguments) -> Result<Status> {
    let created = std::fs::File::create_new(&file);
    let written = created.and_then(|mut it| it.write_all(include_bytes!("starter.rules")));
    written.map_err(|cause| Error::io("write", &file, cause))?;
    let name = shell_words::quote(&file.to_string_lossy()).into_owned();
    print(&format!("wrote {name}; next: ruleprobe generate {name} -o suite\n"))?;
    Ok(Status::Done)
}
