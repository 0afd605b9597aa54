//! One child in a process group of its own, within limits on its time and its output.

use std::fmt;
use std::io::{self, PipeReader};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{read, retry_on_intr};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use serde::{Deserialize, Serialize};

const MAX_OUTPUT_MEGABYTES: usize = 16;
const BETWEEN_LOOKS_FOR_INTERRUPT: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub struct Outcome {
    pub end: End,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    Exit(i32),
    Signal(i32),
    #[serde(skip)]
    Timeout,
    /// It printed too much.
    #[serde(skip)]
    Flood,
}

impl End {
    pub const SUCCESS: End = End::Exit(0);

    pub fn is_cut_short(self) -> bool {
        matches!(self, End::Timeout | End::Flood)
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            End::Exit(status) => write!(f, "exit status {status}"),
            End::Signal(number) => match signal_hook::low_level::signal_name(number) {
                Some(name) => write!(f, "signal {name}"),
                None => write!(f, "signal {number}"),
            },
            End::Timeout => write!(f, "timeout"),
            End::Flood => write!(f, "more than {MAX_OUTPUT_MEGABYTES} MB of output"),
        }
    }
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

/// However it ends, no process of the child's group is left. An interrupt counts as a timeout.
pub fn watch(mut child: Child, timeout: Duration, interrupted: &AtomicBool) -> io::Result<Outcome> {
    let id = Pid::from_child(&child);
    let pipes = [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
    let mut streams = pipes.map(|pipe| Stream { pipe, bytes: Vec::new() });
    let cut_short = std::thread::scope(|scope| {
        let cut_short = io::pipe().and_then(|(exited, running)| {
            // The child is not reaped yet, so that its id stays that of the group until the kill.
            std::thread::Builder::new().spawn_scoped(scope, move || {
                let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
                let _ = retry_on_intr(|| waitid(WaitId::Pid(id), options));
                drop(running);
            })?;
            gather(&mut streams, &exited, timeout, interrupted)
        });
        let _ = kill_process_group(id, Signal::KILL);
        let _ = child.kill();
        cut_short
    });
    let status = child.wait()?;
    let own_end = status.code().map_or(End::Signal(status.signal().unwrap_or(0)), End::Exit);
    let [stdout, stderr] = streams.map(|stream| stream.bytes);
    Ok(Outcome { end: cut_short?.unwrap_or(own_end), stdout, stderr })
}

struct Stream {
    /// `None` once it is closed.
    pipe: Option<OwnedFd>,
    bytes: Vec<u8>,
}

/// Reads until the child has exited and the pipes are empty, or else says which limit was hit.
/// It does not wait for the pipes to close, since a grandchild may hold them.
fn gather(
    streams: &mut [Stream; 2],
    exited: &PipeReader,
    timeout: Duration,
    interrupted: &AtomicBool,
) -> io::Result<Option<End>> {
    let started = Instant::now();
    loop {
        let left = timeout.saturating_sub(started.elapsed());
        if left.is_zero() || interrupted.load(Relaxed) {
            return Ok(Some(End::Timeout));
        }
        // The exit is looked at first, so that all that was written before it shows as ready.
        let mut watched = vec![PollFd::new(exited, PollFlags::IN)];
        let pipes = streams.iter().flat_map(|stream| &stream.pipe);
        watched.extend(pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        let wait = Timespec::try_from(left.min(BETWEEN_LOOKS_FOR_INTERRUPT)).expect("it is short");
        retry_on_intr(|| poll(&mut watched, Some(&wait)))?;
        let ready: Vec<_> = watched.iter().map(|it| !it.revents().is_empty()).collect();
        let (has_exited, has_news) = (ready[0], &ready[1..]);
        if has_exited && !has_news.contains(&true) {
            return Ok(None);
        }
        let open = streams.iter_mut().filter(|stream| stream.pipe.is_some());
        open.zip(has_news).filter(|it| *it.1).try_for_each(|(stream, _)| stream.read_some())?;
        if streams.iter().map(|it| it.bytes.len()).sum::<usize>() > MAX_OUTPUT_MEGABYTES << 20 {
            return Ok(Some(End::Flood));
        }
    }
}

impl Stream {
    fn read_some(&mut self) -> io::Result<()> {
        let Some(pipe) = &self.pipe else { return Ok(()) };
        self.bytes.reserve(4096);
        if retry_on_intr(|| read(pipe, spare_capacity(&mut self.bytes)))? == 0 {
            self.pipe = None;
        }
        Ok(())
    }
}
