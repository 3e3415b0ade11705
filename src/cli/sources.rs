//! The texts that have been run, which errors point into.

use crate::render::error::Place;
use crate::tree::Fault;
use std::rc::Rc;

/// Each text with its name. A span's `source` counts them from 1.
#[derive(Default)]
pub struct Sources(Vec<(String, Rc<String>)>);

impl Sources {
    /// Keeps `text`, and gives its number.
    pub fn add(&mut self, name: &str, text: Rc<String>) -> u32 {
        self.0.push((name.to_owned(), text));
        u32::try_from(self.0.len()).unwrap_or(0)
    }

    pub fn locate(&self, fault: &Fault) -> Option<Place> {
        let span = fault.details().span;
        let (name, text) = self.0.get((span.source as usize).checked_sub(1)?)?;
        Place::new(name, text, span.start as usize..span.end as usize)
    }
}
