//! This process as a session's host.

use super::progress::Progress;
use super::watch::FilesRead;
use super::{files, interrupt};
use crate::render::words::harmless;
use crate::session::Host;
use itertools::Itertools;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub struct ProcessHost {
    pub progress: Rc<Progress>,
    pub is_json: bool,
    /// Where the files that are read are noted, if they are being watched.
    pub files_read: Option<Rc<FilesRead>>,
}

impl ProcessHost {
    fn note_written(&self, path: &Path) {
        if let Some(files_read) = &self.files_read {
            files_read.note_written(path);
        }
    }
}

impl Host for ProcessHost {
    fn take_interrupt(&self) -> bool {
        interrupt::take() || self.files_read.as_deref().is_some_and(FilesRead::cancels_run)
    }

    fn progress(&self, nodes: u64, status: &str) {
        self.progress.tick(nodes, status);
    }

    fn print(&self, text: &str) -> bool {
        if self.is_json {
            // The session then sends the text as an event, which becomes a JSON object.
            return false;
        }
        self.progress.make_way();
        let mut out = io::stdout().lock();
        let text = text.split('\n').map(harmless).join("\n");
        out.write_all(text.as_bytes()).and_then(|()| out.flush()).is_ok()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if let Some(files_read) = &self.files_read {
            files_read.note_reading(path);
        }
        files::read(File::open(files::expanded(path))?)
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        files::write(path, contents).inspect(|()| self.note_written(path))
    }

    fn create(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        files::create(path, contents).inspect(|()| self.note_written(path))
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        files::expanded(path).canonicalize().unwrap_or_else(|_| path.to_owned())
    }
}
