//! JUnit XML, as CI servers read it.

use std::io::{self, Write};
use std::time::Duration;

use super::xml::{Writer, holdable};

pub struct JunitCase<'a> {
    pub name: &'a str,
    pub time: Duration,
    pub remark: Option<JunitRemark>,
}

/// Why a test did not pass.
pub struct JunitRemark {
    /// Or else it counts as skipped.
    pub is_failure: bool,
    pub message: String,
    pub details: String,
}

pub fn write_junit(suite: &str, cases: &[JunitCase], out: &mut dyn Write) -> io::Result<()> {
    let seconds = |time: Duration| format!("{:.3}", time.as_secs_f64());
    let remarks = || cases.iter().flat_map(|case| &case.remark);
    let failures = remarks().filter(|remark| remark.is_failure).count();
    let suite = holdable(suite);
    let totals: [(&str, &str); 6] = [
        ("name", &suite),
        ("tests", &cases.len().to_string()),
        ("failures", &failures.to_string()),
        ("errors", "0"),
        ("skipped", &(remarks().count() - failures).to_string()),
        ("time", &seconds(cases.iter().map(|case| case.time).sum())),
    ];
    Writer::document(out, "testsuites", &[], |xml| {
        xml.element("testsuite", &totals, |xml| {
            for JunitCase { name, time, remark } in cases {
                let (name, time) = (holdable(name), seconds(*time));
                let attributes = [("name", &*name), ("classname", &suite), ("time", &time)];
                xml.element("testcase", &attributes, |xml| {
                    if let Some(JunitRemark { is_failure, message, details }) = remark {
                        let tag = if *is_failure { "failure" } else { "skipped" };
                        xml.line(tag, &[("message", &holdable(message))], |xml| xml.text(details));
                    }
                });
            }
        });
    })
}
