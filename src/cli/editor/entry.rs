//! Knowing when an entry is complete.

use crate::import::Need;
use crate::session::typing::Vocabulary;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What the keys and the hints know about the entry that is being typed.
#[derive(Default)]
pub struct EntryState {
    pub vocabulary: Vocabulary,
    /// What the entry lacked when Enter was last pressed.
    pub awaited: Option<Need>,
}

/// `rustyline` wants its key handlers to be `Sync`, hence the lock.
#[derive(Clone, Default)]
pub struct SharedEntry(Arc<Mutex<EntryState>>);

impl SharedEntry {
    pub fn state(&self) -> MutexGuard<'_, EntryState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts a new entry.
    pub fn begin(&self, vocabulary: Vocabulary) {
        *self.state() = EntryState { vocabulary, awaited: None };
    }
}

impl EntryState {
    /// What `entry` still lacks when Enter is pressed, or `None` if it is complete.
    ///
    /// A tree that is written with a node on each line has no closing bracket. If it is pasted at
    /// once, it is complete. If it arrives line by line, an empty line ends it.
    pub fn on_enter(&mut self, entry: &str) -> Option<Need> {
        let content = entry.trim_end();
        let comes_line_by_line = self.awaited.is_some() || !content.contains('\n');
        let empty_lines = entry[content.len()..].matches('\n').count();
        let need = self.vocabulary.need(entry);
        let waits = match need {
            Need::Nothing => false,
            Need::End => true,
            Need::EmptyLine => comes_line_by_line && empty_lines < 1,
            Need::Nodes => comes_line_by_line && empty_lines < 2,
        };
        let has_command = self.vocabulary.split_at_command(entry).is_some();
        self.awaited = (waits && !has_command).then_some(need);
        self.awaited
    }
}
