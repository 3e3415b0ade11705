//! Reading scripts.

use crate::syntax::{MAX_SCRIPT, decode};
use crate::tree::Fault;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

/// The text of a file, however an editor saved it.
pub fn read(path: &Path) -> Result<String, Fault> {
    let name = format!("`{}`", path.display());
    let file = File::open(path).map_err(|error| match path.to_str() {
        Some(text) if text.starts_with(['(', '[']) => {
            unreadable(&name, &error).hint("to run text, put -e before it")
        }
        _ => unreadable(&name, &error),
    })?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    read_from(file, &name, usize::try_from(size).unwrap_or(0))
}

pub fn read_standard_input() -> Result<String, Fault> {
    read_from(io::stdin().lock(), "standard input", 0)
}

fn read_from(source: impl Read, name: &str, size: usize) -> Result<String, Fault> {
    let mut bytes = Vec::with_capacity(size.min(MAX_SCRIPT) + 1);
    let read = source.take(MAX_SCRIPT as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| unreadable(name, &error))?;
    decode(bytes).map_err(|fault| {
        let details = fault.details();
        Fault::new(format!("cannot read {name}: {}", details.message))
            .hint(details.hint.clone().unwrap_or_default())
    })
}

pub fn unreadable(name: &str, error: &io::Error) -> Fault {
    let fault = Fault::new(format!("cannot read {name}: {}", reason(error)));
    match error.kind() {
        ErrorKind::NotFound => fault.hint("check the name, and the folder that it is relative to"),
        ErrorKind::IsADirectory => fault.hint("name a file in it"),
        _ => fault,
    }
}

/// What went wrong, without the system's number for it.
pub fn reason(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        ErrorKind::IsADirectory => "it is a folder".to_owned(),
        ErrorKind::StorageFull => "the disk is full".to_owned(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}
