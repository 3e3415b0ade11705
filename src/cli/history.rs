//! The entries of earlier sessions: one JSON string a line.
//!
//! The file is only ever appended to, which `rustyline`'s own is not. So a crash, a full disk or a
//! second REPL cannot cost an entry that was written, and a damaged line costs only itself.

use super::console::warn;
use crate::session::files::reason;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// The end of the file that is read back.
const RECALLED: u64 = 16 << 20;

/// The file, for as long as it can be used.
pub struct History(Option<PathBuf>);

impl History {
    /// The history, and the entries in it.
    pub fn open() -> (History, Vec<String>) {
        let state = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from);
        let home = || Some(std::env::home_dir()?.join(".local/state"));
        let folder = state.filter(|path| path.is_absolute()).or_else(home);
        let mut history = History(folder.map(|folder| folder.join("lazymax/history")));
        if history.0.is_none() {
            warn("note: history is not kept, since there is no home folder");
        }
        let entries = history.attempt(read).unwrap_or_default();
        (history, entries)
    }

    pub fn add(&mut self, entry: &str) {
        self.attempt(|path| append(path, entry));
    }

    /// Gives the file up, with one note, if `work` fails on it.
    fn attempt<T>(&mut self, work: impl FnOnce(&Path) -> io::Result<T>) -> Option<T> {
        let path = self.0.take()?;
        let result = work(&path).inspect_err(|error| {
            warn(&format!("note: history is not kept in {}: {}", path.display(), reason(error)));
        });
        self.0 = result.is_ok().then_some(path);
        result.ok()
    }
}

fn read(path: &Path) -> io::Result<Vec<String>> {
    let mut file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        file => file?,
    };
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(RECALLED)))?;
    let mut bytes = Vec::new();
    file.take(RECALLED).read_to_end(&mut bytes)?;
    let lines = bytes.split(|byte| *byte == b'\n');
    Ok(lines.filter_map(|line| serde_json::from_slice(line).ok()).collect())
}

fn append(path: &Path, entry: &str) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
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
