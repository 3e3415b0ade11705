//! Writing files, whole or not at all.

use super::files::reason;
use crate::render;
use crate::report::Figure;
use crate::tree::Fault;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// More links in a row than any system follows.
const LINKS: usize = 64;

pub fn figure(figure: &Figure) -> Result<(), Fault> {
    write(&figure.file, render::figure::document(figure)?, true)
}

/// Puts `contents` in the file at `path`, or in the one that a link there leads to. After a failure
/// all is as it was. A file that exists keeps its permissions, and is an error unless `overwrites`.
pub fn write(
    path: impl AsRef<Path>,
    contents: impl AsRef<[u8]>,
    overwrites: bool,
) -> Result<(), Fault> {
    let path = path.as_ref();
    replace(&followed(path), contents.as_ref(), overwrites).map_err(|error| {
        let fault = |why: &str| Fault::new(format!("cannot write `{}`: {why}", path.display()));
        match error.kind() {
            ErrorKind::NotFound => fault("its folder does not exist").hint("make the folder first"),
            ErrorKind::AlreadyExists => fault("it exists").hint("remove it, or give another name"),
            ErrorKind::IsADirectory => fault(&reason(&error)).hint("give another name"),
            // The error's own text would name the temporary file.
            kind if error.raw_os_error().is_none() && kind != ErrorKind::Other => {
                fault(&reason(&kind.into()))
            }
            _ => fault(&reason(&error)),
        }
    })
}

/// Where the links from `path` end, even if nothing is there yet.
fn followed(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(LINKS).last().unwrap_or_default()
}

fn replace(path: &Path, contents: &[u8], overwrites: bool) -> io::Result<()> {
    let permissions = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
        Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(_) if !overwrites => return Err(ErrorKind::AlreadyExists.into()),
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(old) => Some(old.permissions()),
    };
    let mut builder = tempfile::Builder::new();
    // The umask narrows this, as it does for any new file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut draft = builder.prefix(".lazymax").tempfile_in(path.parent().unwrap_or(path))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    if overwrites { draft.persist(path) } else { draft.persist_noclobber(path) }?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_overwritten_only_on_request() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("key.svg");
        write(&path, "first", false).unwrap();
        let fault = write(&path, "second", false).unwrap_err();
        assert!(fault.details().message.ends_with("key.svg`: it exists"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "first");
        write(&path, "third", true).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "third");
    }
}
