//! Exercises: different trees of one shape, each with as much pruning as the others.

mod build;
mod counts;
mod course;
mod plan;
mod setter;
mod source;
mod spread;
mod variety;

pub use course::Course;
pub use plan::{Fairness, Plan, Wishes};
pub use setter::Setter;
pub use variety::check_variety;

use crate::base::{Datum, Fault, Fields};
use crate::report::Report;
use crate::tree::Path;

/// Q is left out, since it ends the drill.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPRSTUVWXYZ";

pub struct Exercise {
    /// Counted from 1.
    pub number: usize,
    pub seed: u64,
    pub course: Course,
    /// The tree in the notation that reads back as it.
    pub notation: String,
    /// The letter and the place of each leaf, from the left.
    pub leaves: Vec<(String, Path)>,
    /// The search of the tree, which is the answer. Its steps are not kept.
    pub report: Report,
}

impl Exercise {
    /// The search once more, with its steps.
    pub fn recorded(&self) -> Result<Report, Fault> {
        self.course.search(&self.report.tree)
    }

    /// The letters of the leaves that the search never reads.
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        let pruned = self.report.pruned().unwrap_or_default();
        let is_unread = move |leaf: &Path| pruned.iter().any(|path| path.covers(leaf));
        self.leaves
            .iter()
            .filter(move |(_, leaf)| is_unread(leaf))
            .map(|(letter, _)| letter.as_str())
    }

    pub fn fields(&self) -> Fields {
        vec![
            ("type", "exercise".into()),
            ("tree", self.notation.as_str().into()),
            ("number", self.number.into()),
            ("seed", self.seed.into()),
            ("value", (&self.report.value).into()),
            ("cutoffs", self.report.counts.cutoffs.into()),
            ("leaves", self.report.counts.leaves.into()),
            ("pruned", self.report.pruned().map(Datum::list).into()),
        ]
    }
}

/// A to Z, then AA, AB and so on.
fn letter(index: usize) -> String {
    let start = (index / LETTERS.len()).checked_sub(1).map(letter).unwrap_or_default();
    format!("{start}{}", char::from(LETTERS[index % LETTERS.len()]))
}
