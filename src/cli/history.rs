//! The entries of earlier sessions: one JSON string a line.
//!
//! The file is only ever appended to, which `rustyline`'s own is not. So a crash, a full disk or a
//! second REPL cannot cost an entry that was written, and a damaged line costs only itself.

use super::console::warn;
use crate::session::files::reason;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// Only so many bytes at the end of the file are read back.
const RECALLED_BYTES: u64 = 16 << 20;

pub struct HistoryFile {
    /// `None` once the file has turned out to be unusable.
    path: Option<PathBuf>,
}

impl HistoryFile {
    /// The history, and the entries in it.
    pub fn open() -> (HistoryFile, Vec<String>) {
        let path = state_folder().map(|folder| folder.join("lazymax/history"));
        if path.is_none() {
            warn("note: history is not kept, since there is no home folder");
        }
        let mut history = HistoryFile { path };
        let entries = history.attempt(read).unwrap_or_default();
        (history, entries)
    }

    pub fn add(&mut self, entry: &str) {
        self.attempt(|path| append(path, entry));
    }

    /// Runs `work` on the file. If it fails, the user is told once and the file is not used again.
    fn attempt<T>(&mut self, work: impl FnOnce(&Path) -> io::Result<T>) -> Option<T> {
        let path = self.path.as_ref()?;
        let result = work(path);
        if let Err(error) = &result {
            warn(&format!("note: history is not kept in {}: {}", path.display(), reason(error)));
            self.path = None;
        }
        result.ok()
    }
}

/// The folder for the state of programs, by the XDG convention.
fn state_folder() -> Option<PathBuf> {
    match std::env::var_os("XDG_STATE_HOME").map(PathBuf::from) {
        Some(folder) if folder.is_absolute() => Some(folder),
        _ => Some(std::env::home_dir()?.join(".local/state")),
    }
}

fn read(path: &Path) -> io::Result<Vec<String>> {
    let mut file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        file => file?,
    };
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(RECALLED_BYTES)))?;
    let mut bytes = Vec::new();
    file.take(RECALLED_BYTES).read_to_end(&mut bytes)?;
    let lines = bytes.split(|byte| *byte == b'\n');
    Ok(lines.filter_map(|line| serde_json::from_slice(line).ok()).collect())
}

fn append(path: &Path, entry: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.read(true).append(true).create(true).open(path)?;
    let mut last = [b'\n'];
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    // A line that a crash left unfinished must not swallow this one.
    let start = if last == [b'\n'] { "" } else { "\n" };
    file.write_all(format!("{start}{}\n", serde_json::to_string(entry)?).as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_line_costs_only_itself() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("history");
        fs::write(&path, b"\"(max 1 2)\"\n\xff\x00junk\n\"(min 3\\n 4)\"\n\"(torn").unwrap();
        append(&path, "(max \"a\\b\": 5)").unwrap();
        assert_eq!(read(&path).unwrap(), ["(max 1 2)", "(min 3\n 4)", "(max \"a\\b\": 5)"]);
    }
}
