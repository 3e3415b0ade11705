//! This process as a session's host.

use super::progress::Progress;
use super::{files, interrupt};
use crate::session::Host;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub struct Process(pub Rc<Progress>);

impl Host for Process {
    fn take_interrupt(&self) -> bool {
        interrupt::take()
    }

    fn progress(&self, nodes: u64, status: &str) {
        self.0.tick(nodes, status);
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        files::read(File::open(files::expanded(path))?)
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        files::write(path, contents)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        files::expanded(path).canonicalize().unwrap_or_else(|_| path.to_owned())
    }
}
