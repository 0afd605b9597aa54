//! The flags that ask for reports as files.

use std::path::PathBuf;

use ruleprobe::diagnostic::Result;
use ruleprobe::report::Report;

use super::output::stream_file;

#[derive(clap::Args)]
pub struct Reports {
    /// Write one page with the verdicts, the rules and the tests
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the coverage of the rules' lines, for genhtml and editors
    #[arg(long, value_name = "FILE")]
    lcov: Option<PathBuf>,
}

impl Reports {
    pub fn are_wanted(&self) -> bool {
        self.html.is_some() || self.lcov.is_some()
    }

    /// Writes those that were asked for.
    pub fn write(&self, report: &Report) -> Result<()> {
        if let Some(path) = &self.html {
            stream_file(path, |out| report.write_html(out))?;
        }
        if let Some(path) = &self.lcov {
            stream_file(path, |out| report.write_lcov(out))?;
        }
        Ok(())
    }
}
