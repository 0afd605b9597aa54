//! `ruleprobe completions`.

use clap::CommandFactory;
use clap_complete::{Generator, Shell};
use ruleprobe::diagnostic::Result;

use super::output::stream_out;
use super::{Command, Status};

/// Print the script by which a shell completes commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ruleprobe completions bash > ruleprobe.bash")]
pub struct Arguments {
    shell: Shell,
}

pub fn run(Arguments { shell }: Arguments) -> Result<Status> {
    let mut command = Command::command().bin_name("ruleprobe");
    command.build();
    stream_out(|out| shell.try_generate(&command, out)).map(|()| Status::Done)
}
