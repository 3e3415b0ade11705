//! `--watch`: running scripts again whenever a file that they have read changes.
//!
//! The files are looked at by name, a few times a second. That works for an editor that replaces a
//! file by renaming another, for a file that does not exist yet, and on a network drive.

use super::args::{Args, Input};
use super::console::Console;
use super::{files, interrupt, scripts, status};
use crate::render::style::{Role, paint};
use crate::render::words::harmless;
use crate::session::frontend::Stop;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, SystemTime};

/// The time between two looks at the files.
const INTERVAL: Duration = Duration::from_millis(100);

/// What tells one version of a file from another.
#[derive(Clone, PartialEq, Eq)]
struct FileVersion {
    modified: Option<SystemTime>,
    length: u64,
    inode: u64,
}

/// The version of each file, or `None` where there is no such file.
type Versions = BTreeMap<PathBuf, Option<FileVersion>>;

/// The files that a session has tried to read, as they were then.
#[derive(Default)]
pub struct FilesRead(RefCell<Versions>);

impl FilesRead {
    /// Notes the file at `path`, which is about to be read.
    pub fn note_reading(&self, path: &Path) {
        self.0.borrow_mut().entry(absolute(path)).or_insert_with(|| version(path));
    }

    /// Notes that the session itself has written `path`, which is no reason to run it again.
    pub fn note_written(&self, path: &Path) {
        self.0.borrow_mut().entry(absolute(path)).and_modify(|known| *known = version(path));
    }
}

/// Runs `inputs` in a fresh session after each change, until Ctrl-C.
pub fn run(args: &Args, inputs: &[Input], console: &mut Console) -> Result<u8, Stop> {
    loop {
        let files_read = Rc::new(FilesRead::default());
        let mut session = super::new_session(args, console, Some(files_read.clone()));
        if scripts::run(inputs, &mut session, console)? == status::INTERRUPTED {
            return Ok(status::INTERRUPTED);
        }
        drop(session);
        console.remark(&paint(Role::Faint, "waiting for a change; Ctrl-C ends"));
        let Some(changed) = wait_for_change(&files_read.0.take()) else {
            return Ok(status::INTERRUPTED);
        };
        let name = harmless(&changed.file_name().unwrap_or_default().to_string_lossy());
        console.remark(&paint(Role::Strong, format!("{name} has changed")));
    }
}

/// The first file that differs from its version in `read`, or `None` after Ctrl-C. An editor may
/// save in several steps, so the files must be the same at two looks in a row.
fn wait_for_change(read: &Versions) -> Option<PathBuf> {
    let mut last_seen = read.clone();
    while !interrupt::take() {
        std::thread::sleep(INTERVAL);
        let seen: Versions = read.keys().map(|path| (path.clone(), version(path))).collect();
        if seen == last_seen
            && let Some(changed) = read.keys().find(|path| read[*path] != seen[*path])
        {
            return Some(changed.clone());
        }
        last_seen = seen;
    }
    None
}

fn absolute(path: &Path) -> PathBuf {
    let path = files::expanded(path);
    std::path::absolute(&path).unwrap_or(path)
}

fn version(path: &Path) -> Option<FileVersion> {
    let file = files::expanded(path).metadata().ok()?;
    Some(FileVersion { modified: file.modified().ok(), length: file.len(), inode: inode(&file) })
}

#[cfg(unix)]
fn inode(file: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(file)
}

#[cfg(not(unix))]
fn inode(_file: &Metadata) -> u64 {
    0
}
