//! Tables that are printed row by row, and the figures in them.

use std::fmt::Display;

pub const MISS: &str = "✗";
/// Stands where nothing was run.
pub const NOT_RUN: &str = "–";

pub fn table(title: &str, caption: &str, columns: &[&str]) {
    println!("\n### {title}\n\n{caption}\n");
    row(columns);
    println!("|{}", "---|".repeat(columns.len()));
}

pub fn row(cells: impl IntoIterator<Item: Display>) {
    println!("| {} |", itertools::join(cells, " | "));
}

pub fn judged(figure: impl Display, meets_target: bool) -> String {
    if meets_target { figure.to_string() } else { format!("**{figure}** {MISS}") }
}

pub fn seconds(time: f64) -> String {
    if time < 1.0 { format!("{:.0} ms", time * 1e3) } else { format!("{time:.2} s") }
}

pub fn megabytes(bytes: f64) -> String {
    format!("{:.0} MB", bytes / 1e6)
}

pub fn millions(count: f64) -> String {
    format!("{:.2} M", count / 1e6)
}
