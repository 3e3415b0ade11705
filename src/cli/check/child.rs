//! A program that runs for a limited time and output, and takes all that it has started with it.

use crate::base::{Fault, guard};
use crate::session::files::reason;
use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

/// The most bytes of each stream, and of one line.
const OUTPUT: usize = 256 << 20;
const LINE: u64 = 1 << 16;

/// The last lines that are kept to be shown.
const KEPT: usize = 12;

const TICK: Duration = Duration::from_millis(20);

pub enum End {
    Exited(ExitStatus),
    Late,
    Flooded,
}

pub struct Child {
    process: process::Child,
    /// Ends the program's whole group once its own input closes, however this process ends.
    reaper: Option<process::Child>,
    /// Each line, and whether it is from standard error.
    lines: Receiver<(bool, String)>,
    bytes: usize,
    errors: VecDeque<String>,
}

impl Child {
    pub fn start(words: &[OsString], input: String) -> Result<Child, Fault> {
        let mut process = in_own_group(Command::new(&words[0]).args(&words[1..]))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| {
                Fault::new(format!("cannot run `{}`: {}", words[0].display(), reason(&error))).hint(
                    "check that it is installed, and that the same command works in your shell",
                )
            })?;
        let reap = format!("read _; kill -s KILL -- -{}", process.id());
        let reaper = cfg!(unix)
            .then(|| in_own_group(Command::new("sh").args(["-c", &reap])).spawn().ok())
            .flatten();
        // A program that stops reading has failed in a way that its output shows.
        process.stdin.take().map(|mut stdin| spawn(move || stdin.write_all(input.as_bytes()).ok()));
        let (sender, lines) = sync_channel(1024);
        let streams: [Option<Box<dyn Read + Send>>; 2] = [
            process.stdout.take().map(|out| Box::new(out) as _),
            process.stderr.take().map(|err| Box::new(err) as _),
        ];
        for (stream, is_error) in streams.into_iter().flatten().zip([false, true]) {
            let (sender, mut stream) = (sender.clone(), BufReader::new(stream));
            spawn(move || {
                let mut line = Vec::new();
                while stream
                    .by_ref()
                    .take(LINE)
                    .read_until(b'\n', &mut line)
                    .is_ok_and(|bytes| bytes > 0)
                    && sender.send((is_error, String::from_utf8_lossy(&line).into_owned())).is_ok()
                {
                    line.clear();
                }
            });
        }
        Ok(Child { process, reaper, lines, bytes: 0, errors: VecDeque::new() })
    }

    /// The next line of standard output, or why there is none by the `deadline`.
    pub fn line(&mut self, deadline: Instant) -> Result<Result<String, End>, Fault> {
        loop {
            guard::poll_now()?;
            match self.lines.recv_timeout(TICK) {
                _ if self.bytes > OUTPUT => return Ok(Err(End::Flooded)),
                _ if Instant::now() > deadline => return Ok(Err(End::Late)),
                Ok((is_error, line)) => {
                    self.bytes += line.len();
                    if !is_error {
                        return Ok(Ok(line));
                    }
                    // The first lines of a trace say what has happened in Java, and the last in Python.
                    if self.errors.len() == KEPT {
                        self.errors.remove(KEPT / 2);
                    }
                    self.errors.push_back(line.trim_end().chars().take(200).collect());
                }
                Err(silence) => match self.process.try_wait() {
                    Ok(Some(status)) if silence == RecvTimeoutError::Disconnected => {
                        return Ok(Err(End::Exited(status)));
                    }
                    // What it has started may hold the streams open.
                    Ok(Some(_)) => self.reap(),
                    _ if silence == RecvTimeoutError::Disconnected => sleep(TICK),
                    _ => {}
                },
            }
        }
    }

    /// The start and the end of its standard error.
    pub fn errors(&mut self) -> String {
        self.errors.make_contiguous().join("\n")
    }

    fn reap(&mut self) {
        // Waiting closes the reaper's input.
        self.reaper.take().map(|mut reaper| reaper.wait());
    }
}

fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null())
}

impl Drop for Child {
    fn drop(&mut self) {
        self.reap();
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
