//! What the page shows of a rule.

use std::borrow::Cow;

use serde::Serialize;

use super::drawing::Drawing;
use super::test_set::TestSet;
use crate::grammar::{Purpose, Rule};
use crate::language::print_rule;
use crate::report::firings::Firings;

#[derive(Serialize)]
pub struct ShownRule<'a> {
    /// As steps name it.
    name: &'a str,
    spelled: Cow<'a, str>,
    /// `None` for a rule like any other.
    purpose: Option<&'static str>,
    level: usize,
    file: &'a str,
    line: usize,
    source: String,
    /// In the rule language, where the source is not.
    printed: Option<String>,
    drawing: Drawing,
    standing: &'static str,
    tests: TestSet,
}

impl<'a> ShownRule<'a> {
    pub fn new(rule: &'a Rule, firings: Firings) -> ShownRule<'a> {
        let (file, bytes) = (&rule.extent.source, rule.extent.bytes.clone());
        let before = file.text[..bytes.start].rsplit('\n').next().unwrap_or("");
        let indent = &before[..before.len() - before.trim_start().len()];
        let source = &file.text[bytes];
        let (standing, tests) = match firings {
            Firings::In(tests) => (if tests.is_empty() { "missed" } else { "fires" }, tests),
            Firings::Infeasible => ("infeasible", Vec::new()),
            Firings::Unmeasured => ("unmeasured", Vec::new()),
            Firings::Unneeded => ("unneeded", Vec::new()),
            Firings::Denied(status, tests) => (status.word(), tests),
        };
        let printed = || unindented(&print_rule(rule), "  ");
        ShownRule {
            name: &rule.name,
            spelled: rule.spelled(),
            purpose: match rule.purpose {
                _ if rule.is_implied() => Some("implied"),
                Purpose::Helper => Some("helper"),
                Purpose::Dead => Some("dead"),
                Purpose::Check => Some("check"),
                Purpose::Probe => Some("probe"),
                Purpose::Tested | Purpose::Shadow => None,
            },
            level: rule.level,
            file: &file.name,
            line: rule.extent.line(),
            // A check stands in its file as a mere label.
            source: if rule.purpose == Purpose::Check {
                printed()
            } else {
                unindented(source, indent)
            },
            printed: rule.is_from_xml().then(printed),
            drawing: Drawing::of_rule(rule),
            standing,
            tests: TestSet::new(&tests),
        }
    }
}

fn unindented(text: &str, indent: &str) -> String {
    itertools::join(text.lines().map(|line| line.strip_prefix(indent).unwrap_or(line)), "\n")
}
