//! A line on the terminal that shows how a long task is getting on.

use std::io::{IsTerminal, Write, stderr};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use ruleprobe::search::Settings;

const TICK: Duration = Duration::from_millis(500);
const CLEAR_LINE: &str = "\r\x1b[K";

pub fn with_progress<T>(settings: &Settings, goals: usize, search: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let line = || {
        let (decided, seconds) = (settings.progress.goals_decided(), started.elapsed().as_secs());
        let limit = settings.timeout.as_secs_f64().round();
        format!("{decided} of {goals} goals decided, {seconds} of {limit} s")
    };
    with_status_line(line, search)
}

pub fn with_status_line<T>(line: impl Fn() -> String + Send, task: impl FnOnce() -> T) -> T {
    if !stderr().is_terminal() {
        return task();
    }
    let (working, done) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let _ = write!(stderr(), "{CLEAR_LINE}{}", line());
            }
            let _ = write!(stderr(), "{CLEAR_LINE}");
        });
        let _working = working;
        task()
    })
}
