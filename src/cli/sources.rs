//! The texts that have been run, which errors point into.

use super::files;
use crate::eval::Texts;
use crate::render::error::Place;
use crate::tree::{Fault, Span};
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// A span's `source` counts these from 1.
#[derive(Default)]
pub struct Sources(RefCell<Vec<Rc<Source>>>);

struct Source {
    name: String,
    /// Where the files that it names are looked for.
    folder: PathBuf,
    text: Rc<String>,
}

impl Sources {
    /// Keeps `text`, and gives its number.
    pub fn add(&self, name: &str, folder: Option<&Path>, text: Rc<String>) -> u32 {
        let (mut all, folder) =
            (self.0.borrow_mut(), folder.map(Path::to_owned).unwrap_or_default());
        all.push(Rc::new(Source { name: name.to_owned(), folder, text }));
        u32::try_from(all.len()).unwrap_or(0)
    }

    fn at(&self, span: Span) -> Option<Rc<Source>> {
        self.0.borrow().get((span.source as usize).checked_sub(1)?).cloned()
    }

    pub fn locate(&self, fault: &Fault) -> Option<Place> {
        let (span, source) = (fault.details().span, self.at(fault.details().span)?);
        Place::new(&source.name, &source.text, span.start as usize..span.end as usize)
    }
}

impl Texts for Sources {
    fn keep(&self, name: &str, text: Rc<String>) -> u32 {
        self.add(name, None, text)
    }

    fn load(&self, file: &str, span: Span) -> Result<(u32, Rc<String>), Fault> {
        let path = self.at(span).map_or(file.into(), |source| source.folder.join(file));
        let text = Rc::new(files::read(&path)?);
        Ok((self.add(&path.display().to_string(), path.parent(), text.clone()), text))
    }
}
