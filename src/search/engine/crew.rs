//! How threads keep out of each other's way: each puts off the moves that another is searching,
//! and gives up a node that another has settled (after Weill's ABDADA).

use super::game::Compact;
use super::table::{Hash, Table};
use crate::search::random::pick;
use crate::search::{Side, Window};
use std::iter::repeat_with;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The positions that some thread has been searching for a while. A lost mark costs only time.
pub(super) struct Busy(Vec<AtomicU64>);

impl Busy {
    pub fn new() -> Self {
        Busy(repeat_with(AtomicU64::default).take(1024).collect())
    }

    #[inline]
    fn slot(&self, hash: Hash) -> &AtomicU64 {
        &self.0[pick(hash.0, self.0.len())]
    }

    #[inline]
    pub fn contains(&self, hash: Hash) -> bool {
        self.slot(hash).load(Relaxed) == hash.0
    }
}

/// What is being asked of a node.
pub(super) struct Question<S> {
    pub hash: Hash,
    pub mover: Side,
    pub window: Window<S>,
    pub depth: u32,
}

/// Another thread's answer to a [`Question`].
pub(super) struct Answer<S> {
    pub value: S,
    pub guessed: bool,
}

/// One thread's dealings with the others. They take place only when it looks up from its work, so
/// the many nodes that come and go between two looks touch no shared memory.
pub(super) struct Crew<'a, S> {
    pub busy: &'a Busy,
    /// The open questions, from the root down.
    path: Vec<Question<S>>,
    /// So many of them are marked as busy.
    marked: usize,
    /// The place on the path that the search is unwinding to.
    overtaken: Option<(usize, Answer<S>)>,
}

impl<'a, S: Compact> Crew<'a, S> {
    pub fn new(busy: &'a Busy) -> Self {
        Crew { busy, path: Vec::new(), marked: 0, overtaken: None }
    }

    #[inline]
    pub fn enter(&mut self, question: Question<S>) {
        self.path.push(question);
    }

    /// Closes the last question, and gives the answer if it is the one that was overtaken.
    #[inline]
    pub fn leave(&mut self) -> Option<Answer<S>> {
        let question = self.path.pop()?;
        if self.marked <= self.path.len() {
            return None;
        }
        self.marked = self.path.len();
        self.busy.slot(question.hash).store(0, Relaxed);
        self.overtaken.take_if(|(place, _)| *place == self.marked).map(|(_, answer)| answer)
    }

    /// Marks the path as busy, and says whether the table now answers a question on it.
    pub fn is_overtaken(&mut self, table: &Table) -> bool {
        for question in self.path.iter().filter(|question| !self.busy.contains(question.hash)) {
            self.busy.slot(question.hash).store(question.hash.0, Relaxed);
        }
        self.marked = self.path.len();
        self.overtaken = self.path.iter().enumerate().find_map(|(place, question)| {
            let entry = table.get(question.hash);
            let value = entry.answer(question.mover, &question.window, question.depth)?;
            Some((place, Answer { value, guessed: entry.is_guessed() }))
        });
        self.overtaken.is_some()
    }
}
