//! Reading files, and writing them whole or not at all.

use super::interrupt;
use crate::syntax::MAX_SCRIPT;
use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// The most symbolic links that are followed in a row. No operating system follows as many.
const LINKS: usize = 64;

/// `path`, with the home folder for a `~` that no shell has replaced.
pub fn expanded(path: &Path) -> PathBuf {
    let home = path.strip_prefix("~").ok().zip(std::env::home_dir());
    home.map_or_else(|| path.to_owned(), |(rest, home)| home.join(rest))
}

/// All of `source`, or enough to show that it is too long.
pub fn read(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_SCRIPT as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// Puts `contents` in the file at `path`, or in the one that a link there leads to. After a failure
/// all is as it was.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = followed(path);
    interrupt::undisturbed(|| Ok(draft(&path, contents)?.persist(&path)?))
}

/// As [`write()`], but it fails if the file exists.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = followed(path);
    interrupt::undisturbed(|| Ok(draft(&path, contents)?.persist_noclobber(&path)?))
}

/// Where the links from `path` end, even if nothing is there yet.
fn followed(path: &Path) -> PathBuf {
    std::iter::successors(Some(expanded(path)), |link| link_target(link))
        .take(LINKS)
        .last()
        .unwrap_or_default()
}

/// A file beside `path` that is ready to take its place, with the same permissions.
pub fn draft(path: &Path, contents: &[u8]) -> io::Result<TempPath> {
    let permissions = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
        Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(old) => Some(old.permissions()),
    };
    let mut builder = tempfile::Builder::new();
    // The umask narrows this, as it does for any new file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let draft = builder.prefix(".lazymax").tempfile_in(path.parent().unwrap_or(path));
    // The error's own text would name the temporary file.
    let mut draft = draft.map_err(|error| error.kind())?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(draft.into_temp_path())
}

fn link_target(link: &Path) -> Option<PathBuf> {
    Some(link.parent()?.join(link.read_link().ok()?))
}
