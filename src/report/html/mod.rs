//! A report as one HTML page that needs no other file.
//!
//! The page holds JSON, and its scripts build only the view that is open. So users' text is never
//! markup, and a test costs the browser next to nothing until someone looks at it.

mod drawing;
mod overview;
mod rules;
mod test_detail;
mod test_set;

use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;

use super::Report;
use overview::Overview;
use test_detail::TestDetail;

const PAGE: &str = include_str!("assets/page.html");

const STYLES: &str = concat!(
    include_str!("assets/theme.css"),
    include_str!("assets/base.css"),
    include_str!("assets/goals.css"),
    include_str!("assets/matrix.css"),
    include_str!("assets/browser.css")
);

/// They share one scope, and the last one starts the page.
const SCRIPTS: &str = concat!(
    include_str!("assets/dom.js"),
    include_str!("assets/model.js"),
    include_str!("assets/widgets.js"),
    include_str!("assets/browser.js"),
    include_str!("assets/summary.js"),
    include_str!("assets/goals.js"),
    include_str!("assets/grid.js"),
    include_str!("assets/panel.js"),
    include_str!("assets/matrix.js"),
    include_str!("assets/rules.js"),
    include_str!("assets/tests.js"),
    include_str!("assets/main.js"),
);

/// Bounds the pictures that are in memory at one time.
const TESTS_AT_ONCE: usize = 256;

impl Report<'_> {
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let (head, body) = PAGE.split_once("<!-- styles -->").expect("the page has that mark");
        write!(out, "{head}<style>\n{STYLES}</style>{body}")?;
        out.write_all(data_block("overview", &Overview::new(self)).as_bytes())?;
        // Before the tests, so that the summary shows while they load.
        writeln!(out, "<script>\n\"use strict\";\n{SCRIPTS}</script>")?;
        let has_room = drawing::share_room(self.tests.iter().map(test_detail::graphs_of));
        for first in (0..self.tests.len()).step_by(TESTS_AT_ONCE) {
            let tests = self.tests[first..].par_iter().take(TESTS_AT_ONCE).zip(first..usize::MAX);
            let blocks: Vec<_> = tests
                .map(|(test, id)| (id, TestDetail::new(test, has_room[id])))
                .map(|(id, detail)| data_block(&format!("test-{id}"), &detail))
                .collect();
            blocks.iter().try_for_each(|block| out.write_all(block.as_bytes()))?;
        }
        writeln!(out, "</body>\n</html>")
    }
}

fn data_block(id: &str, data: &impl Serialize) -> String {
    // Only a `<` can end a script early, and in JSON it stands only in strings.
    let json = serde_json::to_string(data).expect("it has no map").replace('<', "\\u003c");
    format!("<script type=\"application/json\" id=\"{id}\">{json}</script>\n")
}
