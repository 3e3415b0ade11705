//! Reading files, and writing them whole or not at all.

use super::interrupt;
use crate::session::files::{reason, unwritable};
use crate::session::quiz::sheets::Sheet;
use crate::syntax::MAX_SCRIPT;
use crate::tree::{Fault, guard};
use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// More links in a row than any system follows.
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

/// Writes all of `sheets` into `folder`, or none of them.
pub fn write_all(folder: &Path, sheets: &[Sheet], overwrites: bool) -> Result<(), Fault> {
    let folder = &expanded(folder);
    sheets.iter().try_for_each(|sheet| check(&folder.join(&sheet.name), overwrites))?;
    let contents = sheets.iter().map(|sheet| guard::poll_now().and_then(|()| (sheet.contents)()));
    let contents: Vec<String> = contents.collect::<Result<_, _>>()?;
    fs::create_dir_all(folder).map_err(|error| {
        let why = if folder.is_file() { "it is a file".to_owned() } else { reason(&error) };
        Fault::new(format!("cannot make the folder `{}`: {why}", folder.display()))
    })?;
    interrupt::undisturbed(|| {
        let drafted = |(sheet, contents): (&Sheet, String)| {
            guard::poll_now()?;
            let path = followed(&folder.join(&sheet.name));
            let draft = draft(&path, contents.as_bytes());
            Ok((draft.map_err(|error| unwritable(&path, &error).hint("nothing is written"))?, path))
        };
        let drafts: Vec<_> =
            sheets.iter().zip(contents).map(drafted).collect::<Result<_, Fault>>()?;
        drafts.into_iter().enumerate().try_for_each(|(done, (draft, path))| {
            draft.persist(&path).map_err(|error| {
                unwritable(&path, &error.error)
                    .hint(format!("the {done} files before it are written"))
            })
        })
    })
}

fn check(path: &Path, overwrites: bool) -> Result<(), Fault> {
    let fault =
        |why: &str| Fault::new(format!("`{}` {why}, so nothing is written", path.display()));
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => {
            Err(fault("is not an ordinary file").hint("give another --out"))
        }
        _ if !overwrites && path.symlink_metadata().is_ok() => {
            Err(fault("exists").hint("give another --out, or --force to overwrite"))
        }
        Ok(old) if old.permissions().readonly() => {
            Err(fault("is read-only").hint("give another --out"))
        }
        _ => Ok(()),
    }
}

/// Where the links from `path` end, even if nothing is there yet.
fn followed(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(expanded(path)), next).take(LINKS).last().unwrap_or_default()
}

/// A file beside `path` that is ready to take its place, with the same permissions.
fn draft(path: &Path, contents: &[u8]) -> io::Result<TempPath> {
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
