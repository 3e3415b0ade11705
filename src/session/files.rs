//! The files that a session names, and the texts that its errors point into.

use super::Host;
use crate::base::{Cause, Fault, Span};
use crate::eval::scope::Texts;
use crate::render::error::Place;
use crate::syntax::{Decoded, decode};
use crate::tree::notation::is_control;
use encoding_rs::{Encoding, UTF_8};
use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// A session's access to files, with every text that it has seen.
pub struct Files {
    pub host: Rc<dyn Host>,
    /// The encoding of files that have no byte-order mark.
    pub encoding: Cell<&'static Encoding>,
    /// A span's `source` counts these from 1.
    sources: RefCell<Vec<Rc<SourceText>>>,
    /// The scripts that have been loaded, which nothing may overwrite.
    scripts: RefCell<HashSet<PathBuf>>,
    trees_read: RefCell<Vec<TreeFile>>,
}

/// A file as `load-tree` has read it.
#[derive(Clone)]
pub struct TreeFile {
    pub path: PathBuf,
    /// The call that has read it, unless that call is within the prelude.
    pub call: Option<Span>,
    text: Rc<String>,
}

/// A text that has been run or read.
struct SourceText {
    name: String,
    /// Where the files that it names are looked for.
    folder: PathBuf,
    text: Rc<String>,
}

/// The file that `name` stands for, in a script in `folder`. A leading `~` is left for the host.
pub fn path(name: &str, folder: &Path) -> Result<PathBuf, Fault> {
    if name.contains(is_control) {
        return Err(Fault::new(format!("the name `{name}` has a control character"))
            .hint("a backslash starts an escape in a string: write / between folders"));
    }
    Ok(if Path::new(name).starts_with("~") { name.into() } else { folder.join(name) })
}

impl Files {
    pub fn new(host: Rc<dyn Host>) -> Files {
        Files {
            host,
            encoding: Cell::new(UTF_8),
            sources: RefCell::default(),
            scripts: RefCell::default(),
            trees_read: RefCell::default(),
        }
    }

    /// Keeps `text`, and gives its number.
    pub fn add(&self, name: &str, folder: &Path, text: Rc<String>) -> u32 {
        let mut all = self.sources.borrow_mut();
        all.push(Rc::new(SourceText { name: name.to_owned(), folder: folder.to_owned(), text }));
        u32::try_from(all.len()).unwrap_or(0)
    }

    fn source_of(&self, span: Span) -> Option<Rc<SourceText>> {
        self.sources.borrow().get((span.source as usize).checked_sub(1)?).cloned()
    }

    /// The file that `name` stands for where it is written at `span`.
    pub fn named(&self, name: &str, span: Span) -> Result<PathBuf, Fault> {
        path(name, &self.folder_at(span))
    }

    /// Where the files that are named at `span` are looked for.
    pub fn folder_at(&self, span: Span) -> PathBuf {
        self.source_of(span).map(|source| source.folder.clone()).unwrap_or_default()
    }

    /// The whole of the text that `span` lies in.
    pub fn text_at(&self, span: Span) -> Rc<String> {
        self.source_of(span).map(|source| source.text.clone()).unwrap_or_default()
    }

    /// What is written at `span`.
    pub fn written_at(&self, span: Span) -> String {
        let text = self.text_at(span);
        text.get(span.start as usize..span.end as usize).unwrap_or_default().to_owned()
    }

    /// Where in the texts a fault lies. An interrupt has no place, since no text is to blame for it.
    pub fn locate(&self, fault: &Fault) -> Option<Place> {
        if fault.is(Cause::Interrupted) {
            return None;
        }
        let span = fault.details().span;
        let source = self.source_of(span)?;
        Place::new(&source.name, &source.text, span.start as usize..span.end as usize)
    }

    /// Keeps [`Files::write`] from writing over the script at `path`.
    pub fn protect(&self, path: &Path) {
        self.scripts.borrow_mut().insert(self.host.canonical(path));
    }

    /// Reads and keeps a file, and gives its number and its text.
    pub fn read(&self, path: &Path) -> Result<(u32, Rc<String>), Fault> {
        let name = path.display().to_string();
        let folder = path.parent().unwrap_or(path);
        let text = Rc::new(self.text_of(&name, &format!("`{name}`"), self.host.read(path))?);
        Ok((self.add(&name, folder, text.clone()), text))
    }

    /// What was `read` from the file `name`, as text. An error calls the file `title`.
    pub fn text_of(
        &self,
        name: &str,
        title: &str,
        read: io::Result<Vec<u8>>,
    ) -> Result<String, Fault> {
        let decoded = decoded(title, read, self.encoding.get())?;
        if decoded.fault(0).is_none() {
            return Ok(decoded.text);
        }
        // The text is kept, so that the error can show its line.
        let source = self.keep(name, Rc::new(decoded.text.clone()));
        decoded.fault(source).map_or(Ok(decoded.text), Err)
    }

    /// The files that `load-tree` has read, and that will hold another text once `replaced` is
    /// written.
    pub fn changed_tree_files(&self, replaced: &Path) -> Vec<TreeFile> {
        let replaced = self.host.canonical(replaced);
        let mut files = self.trees_read.borrow().clone();
        files.retain(|file| self.host.canonical(&file.path) == replaced || self.has_changed(file));
        files
    }

    fn has_changed(&self, file: &TreeFile) -> bool {
        let now = decoded("", self.host.read(&file.path), self.encoding.get());
        !now.is_ok_and(|now| now.text == *file.text)
    }

    pub fn write(&self, name: &str, contents: &str) -> Result<(), Fault> {
        let path = path(name, Path::new(""))?;
        if self.scripts.borrow().contains(&self.host.canonical(&path)) {
            return Err(Fault::new(format!(
                "cannot write `{name}`: it is a script that has been loaded"
            ))
            .hint("give another name"));
        }
        self.host.write(&path, contents.as_bytes()).map_err(|error| unwritable(&path, &error))
    }
}

impl Texts for Files {
    fn keep(&self, name: &str, text: Rc<String>) -> u32 {
        self.add(name, Path::new(""), text)
    }

    fn load(&self, file: &str, span: Span) -> Result<(u32, Rc<String>), Fault> {
        let path = self.named(file, span)?;
        let (source, text) = self.read(&path)?;
        let call = self.source_of(span).map(|_| span);
        self.trees_read.borrow_mut().push(TreeFile { path, call, text: text.clone() });
        Ok((source, text))
    }
}

/// Decodes the bytes that were `read` from a file. Errors call the file `title`.
pub fn decoded(
    title: &str,
    read: io::Result<Vec<u8>>,
    encoding: &'static Encoding,
) -> Result<Decoded, Fault> {
    let bytes = read.map_err(|error| unreadable(title, &error))?;
    decode(&bytes, encoding).map_err(|fault| {
        let details = fault.details();
        Fault::new(format!("cannot read {title}: {}", details.message))
            .hint(details.hint.clone().unwrap_or_default())
    })
}

pub fn unwritable(path: &Path, error: &io::Error) -> Fault {
    let (why, hint) = match error.kind() {
        ErrorKind::NotFound => ("its folder does not exist".into(), Some("make the folder first")),
        ErrorKind::IsADirectory => (reason(error), Some("give another name")),
        _ => (reason(error), None),
    };
    let fault = Fault::new(format!("cannot write `{}`: {why}", path.display()));
    match hint {
        Some(hint) => fault.hint(hint),
        None => fault,
    }
}

/// The error for a file that cannot be read. `name` is already in backticks, if it needs any.
pub fn unreadable(name: &str, error: &io::Error) -> Fault {
    let fault = Fault::new(format!("cannot read {name}: {}", reason(error)));
    match error.kind() {
        _ if name.starts_with("`(") || name.starts_with("`[") => {
            fault.hint("to run text, put -e before it")
        }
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
        ErrorKind::Unsupported => "there are no files here".to_owned(),
        ErrorKind::StorageFull => "the disk is full".to_owned(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}
