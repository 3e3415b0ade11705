//! Runs a program with limits on its time and its output, and ends every process that it starts.

use crate::base::{Fault, guard};
use crate::session::files::reason;
use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

/// The limit on standard output and standard error together.
const MAX_OUTPUT_BYTES: usize = 256 << 20;

/// A longer line is read in pieces of this size, so that it cannot fill the memory.
const MAX_LINE_BYTES: u64 = 1 << 16;

/// How many lines of standard error are kept to show to the user, and how much of each.
const KEPT_ERROR_LINES: usize = 12;
const KEPT_CHARACTERS: usize = 200;

/// How long to wait for output before looking at the clock and for Ctrl-C again.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

const LONGEST_COUNTED_GAP: Duration = Duration::from_millis(100);

/// The reason why a program has given no further line.
pub enum NoLine {
    Exited(ExitStatus),
    TimedOut,
    TooMuchOutput,
}

/// A line of a program's output, and the stream that it came from.
enum OutputLine {
    Stdout(String),
    Stderr(String),
}

/// A running program. Dropping it kills the program.
pub struct Subprocess {
    process: Child,
    /// See [`start_reaper`].
    reaper: Option<Child>,
    /// `None` once the input is closed.
    input: Option<Sender<String>>,
    lines: Receiver<OutputLine>,
    age: Duration,
    last_look_at_clock: Instant,
    bytes_read: usize,
    error_lines: VecDeque<String>,
}

impl Subprocess {
    /// Starts `words`, a program and its arguments, in `folder` or else in the current one.
    pub fn start(words: &[OsString], folder: Option<&Path>) -> Result<Subprocess, Fault> {
        let program = &words[0];
        let mut command = Command::new(program);
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        let mut process = in_own_group(command.args(&words[1..]))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| {
                Fault::new(format!("cannot run `{}`: {}", program.display(), reason(&error))).hint(
                    "check that it is installed, and that the same command works in your shell",
                )
            })?;
        let reaper = start_reaper(process.id());
        let (input, texts) = channel::<String>();
        if let Some(mut stdin) = process.stdin.take() {
            // The write fails if the program stops reading. Its output then shows what went wrong.
            spawn(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())).ok());
        }
        let (sender, lines) = sync_channel(1024);
        if let Some(stdout) = process.stdout.take() {
            let sender = sender.clone();
            spawn(move || forward_lines(stdout, OutputLine::Stdout, &sender));
        }
        if let Some(stderr) = process.stderr.take() {
            spawn(move || forward_lines(stderr, OutputLine::Stderr, &sender));
        }
        Ok(Subprocess {
            process,
            reaper,
            input: Some(input),
            lines,
            age: Duration::ZERO,
            last_look_at_clock: Instant::now(),
            bytes_read: 0,
            error_lines: VecDeque::new(),
        })
    }

    pub fn send(&self, text: String) {
        if let Some(input) = &self.input {
            input.send(text).ok();
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// How long lazymax has waited for the program. A long gap between two looks at the clock means
    /// that lazymax was suspended, as by Ctrl-Z, or was busy. It counts as a short one.
    pub fn age(&mut self) -> Duration {
        let now = Instant::now();
        self.age += (now - self.last_look_at_clock).min(LONGEST_COUNTED_GAP);
        self.last_look_at_clock = now;
        self.age
    }

    /// Waits for the next line of standard output, until the program's age is `deadline`. The outer
    /// error is Ctrl-C.
    pub fn next_line(&mut self, deadline: Duration) -> Result<Result<String, NoLine>, Fault> {
        loop {
            guard::poll_now()?;
            let received = self.lines.recv_timeout(POLL_INTERVAL);
            if self.bytes_read > MAX_OUTPUT_BYTES {
                return Ok(Err(NoLine::TooMuchOutput));
            }
            if self.age() > deadline {
                return Ok(Err(NoLine::TimedOut));
            }
            match received {
                Ok(OutputLine::Stdout(line)) => {
                    self.bytes_read += line.len();
                    return Ok(Ok(line));
                }
                Ok(OutputLine::Stderr(line)) => {
                    self.bytes_read += line.len();
                    self.keep_error_line(&line);
                }
                // Both streams are closed, so the program has ended or is about to.
                Err(RecvTimeoutError::Disconnected) => match self.process.try_wait() {
                    Ok(Some(status)) => return Ok(Err(NoLine::Exited(status))),
                    _ => sleep(POLL_INTERVAL),
                },
                // If the program has ended, a process that it started is holding the streams open.
                Err(RecvTimeoutError::Timeout) => {
                    if let Ok(Some(_)) = self.process.try_wait() {
                        self.kill_group();
                    }
                }
            }
        }
    }

    /// The first and the last lines of the program's standard error.
    pub fn error_output(&mut self) -> String {
        self.error_lines.make_contiguous().join("\n")
    }

    /// Drops lines from the middle, since Java names an error at the start of its stack trace and
    /// Python names it at the end.
    fn keep_error_line(&mut self, line: &str) {
        if self.error_lines.len() == KEPT_ERROR_LINES {
            self.error_lines.remove(KEPT_ERROR_LINES / 2);
        }
        self.error_lines.push_back(line.trim_end().chars().take(KEPT_CHARACTERS).collect());
    }

    fn kill_group(&mut self) {
        if let Some(mut reaper) = self.reaper.take() {
            // `wait` closes the reaper's standard input first, which makes it kill the group.
            reaper.wait().ok();
        }
    }
}

impl Drop for Subprocess {
    fn drop(&mut self) {
        self.kill_group();
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

/// Starts a shell that kills the process group `group` as soon as the shell's own input closes.
/// That input closes even if lazymax is killed, so the group cannot outlive lazymax.
fn start_reaper(group: u32) -> Option<Child> {
    if !cfg!(unix) {
        return None;
    }
    let script = format!("read _; kill -s KILL -- -{group}");
    in_own_group(Command::new("sh").args(["-c", &script])).spawn().ok()
}

/// Gives `command` a new process group, a pipe for its input, and no output.
fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null())
}

/// Sends each line of `stream`, until the stream ends or the receiver is gone.
fn forward_lines(
    stream: impl Read,
    wrap: fn(String) -> OutputLine,
    sender: &SyncSender<OutputLine>,
) {
    let mut stream = BufReader::new(stream);
    let mut line = Vec::new();
    while let Ok(1..) = stream.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
        let text = String::from_utf8_lossy(&line).into_owned();
        if sender.send(wrap(text)).is_err() {
            return;
        }
        line.clear();
    }
}
