//! A line on the terminal that shows how a long search is getting on.

use std::io::{IsTerminal, Write, stderr};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use ruleprobe::search::Settings;

const TICK: Duration = Duration::from_millis(500);
const CLEAR_LINE: &str = "\r\x1b[K";

pub fn with_progress<T>(settings: &Settings, goals: usize, search: impl FnOnce() -> T) -> T {
    if !stderr().is_terminal() {
        return search();
    }
    let (started, (searching, done)) = (Instant::now(), channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let (decided, seconds) =
                    (settings.progress.goals_decided(), started.elapsed().as_secs());
                let limit = settings.timeout.as_secs_f64().round();
                let _ = write!(
                    stderr(),
                    "{CLEAR_LINE}{decided} of {goals} goals decided, {seconds} of {limit} s"
                );
            }
            let _ = write!(stderr(), "{CLEAR_LINE}");
        });
        let _searching = searching;
        search()
    })
}
