//! The folder that `quiz --out` wrote.

use crate::cli::files;
use crate::session::files::{text_of, unreadable};
use crate::session::quiz::key::{self, Key};
use crate::tree::{Fault, excerpt};
use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

/// The script of each exercise, by its number.
pub struct Keys(BTreeMap<usize, PathBuf>);

impl Keys {
    pub fn open(folder: &Path) -> Result<Keys, Fault> {
        let name = format!("`{}`", folder.display());
        let how = "give the folder that `lazymax quiz --out` wrote";
        let unread = |error| unreadable(&name, &error).hint(how);
        let mut scripts = BTreeMap::new();
        for entry in files::expanded(folder).read_dir().map_err(unread)? {
            let path = entry.map_err(unread)?.path();
            let Some(number) = script_number(&path) else { continue };
            if scripts.insert(number, path).is_some() {
                return Err(Fault::new(format!("{name} has two scripts for exercise {number}"))
                    .hint(
                        "they come from two runs of quiz: remove those that were not handed out",
                    ));
            }
        }
        if scripts.is_empty() {
            return Err(Fault::new(format!("{name} has no script like exercise-01.lmx")).hint(how));
        }
        Ok(Keys(scripts))
    }

    /// The exercise that a cell names, and its script.
    pub fn find(&self, cell: &str) -> Result<(usize, &Path), Fault> {
        let found = cell_number(cell).and_then(|number| Some((number, &**self.0.get(&number)?)));
        found.ok_or_else(|| match cell {
            "" => Fault::new("the cell is empty"),
            _ => Fault::new(format!("the key has no exercise `{}`", excerpt(cell))),
        })
    }
}

pub fn read(path: &Path) -> Result<Key, Fault> {
    let name = format!("`{}`", path.display());
    let script = text_of(&name, File::open(path).and_then(files::read))?;
    key::read(&script).map_err(|fault| match fault.is_final() {
        true => fault,
        false => Fault::new(format!("{name} is not a key: {}", fault.details().message))
            .hint("write it again with `lazymax quiz --out`, by the same seed and flags"),
    })
}

/// `3`, `03`, `3.0`, `#3`, `Exercise 3`, or the name of one of its files.
fn cell_number(cell: &str) -> Option<usize> {
    let cell = cell.to_lowercase();
    let named = ["exercise", "variant", "ex", "no"].iter().find_map(|word| cell.strip_prefix(word));
    let start = named.map_or(&*cell, |rest| rest.trim_start_matches(['-', '_', '.']));
    let start = start.trim_start_matches(|c: char| c.is_whitespace() || "#'".contains(c));
    let rest = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_whole = matches!(rest.trim_end_matches('0'), "" | "." | "," | ".lmx")
        || rest.starts_with("-question");
    start.strip_suffix(rest).filter(|_| is_whole)?.parse().ok()
}

fn script_number(path: &Path) -> Option<usize> {
    path.file_name()?.to_str()?.strip_prefix("exercise-")?.strip_suffix(".lmx")?.parse().ok()
}
