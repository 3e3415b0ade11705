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
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant, SystemTime};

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
pub struct FilesRead {
    read: RefCell<Versions>,
    last_seen: RefCell<Versions>,
    last_look: Cell<Option<Instant>>,
    /// The file whose change has cancelled the run.
    cancelled_by: RefCell<Option<PathBuf>>,
}

impl FilesRead {
    /// Notes the file at `path`, which is about to be read.
    pub fn note_reading(&self, path: &Path) {
        self.read.borrow_mut().entry(absolute(path)).or_insert_with(|| version(path));
    }

    /// Notes that the session itself has written `path`, which is no reason to run it again.
    pub fn note_written(&self, path: &Path) {
        self.read.borrow_mut().entry(absolute(path)).and_modify(|known| *known = version(path));
    }

    /// Whether the run must stop because a file has changed. It is cheap enough to call very often.
    pub fn cancels_run(&self) -> bool {
        if self.last_look.get().is_none_or(|time| time.elapsed() >= INTERVAL) {
            self.last_look.set(Some(Instant::now()));
            if let Some(changed) = self.changed_file() {
                self.cancelled_by.replace(Some(changed));
            }
        }
        self.cancelled_by.borrow().is_some()
    }

    /// The first file that has changed since it was read. An editor may save in several steps, so
    /// the files must be the same at two looks in a row.
    fn changed_file(&self) -> Option<PathBuf> {
        let read = self.read.borrow();
        let seen: Versions = read.keys().map(|path| (path.clone(), version(path))).collect();
        let seen_before = self.last_seen.replace(seen.clone());
        if seen != seen_before {
            return None;
        }
        read.keys().find(|path| read[*path] != seen[*path]).cloned()
    }
}

/// Runs `inputs` in a fresh session after each change, until Ctrl-C.
pub fn run(args: &Args, inputs: &[Input], console: &mut Console) -> Result<u8, Stop> {
    loop {
        let files_read = Rc::new(FilesRead::default());
        let mut session = super::new_session(args, console, Some(files_read.clone()));
        let ending = scripts::run(inputs, &mut session, console)?;
        drop(session);
        let mut changed = files_read.cancelled_by.take();
        if changed.is_none() && ending != status::INTERRUPTED {
            console.remark(&paint(Role::Faint, "waiting for a change; Ctrl-C ends"));
            changed = wait_for_change(&files_read);
        }
        let Some(changed) = changed else { return Ok(status::INTERRUPTED) };
        let name = harmless(&changed.file_name().unwrap_or_default().to_string_lossy());
        console.remark(&paint(Role::Strong, format!("{name} has changed")));
    }
}

/// The first file that changes, or `None` after Ctrl-C.
fn wait_for_change(files_read: &FilesRead) -> Option<PathBuf> {
    while !interrupt::take() {
        std::thread::sleep(INTERVAL);
        if let Some(changed) = files_read.changed_file() {
            return Some(changed);
        }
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
