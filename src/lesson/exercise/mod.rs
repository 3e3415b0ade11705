//! Exercises: different trees of one shape, each with as much pruning as the others.

mod build;
mod counts;
mod course;
mod plan;
mod restore;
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
use crate::tree::{Path, notation};
use itertools::Itertools;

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
    fn new(
        number: usize,
        seed: u64,
        course: Course,
        leaves: Vec<(String, Path)>,
        search: Report,
    ) -> Result<Exercise, Fault> {
        let notation = notation::write(&search.tree, usize::MAX)?.text;
        let report = search.without_record();
        Ok(Exercise { number, seed, course, notation, leaves, report })
    }

    /// The search once more, with its steps.
    pub fn recorded(&self) -> Result<Report, Fault> {
        self.course.search(&self.report.tree)
    }

    /// The letters of the leaves that the search never reads.
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        let pruned = self.report.pruned().unwrap_or_default();
        self.leaves
            .iter()
            .filter(move |(_, leaf)| pruned.iter().any(|path| path.covers(leaf)))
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

/// The letter and the path of each leaf of a uniform tree, from the left.
fn lettered_leaves(branching: usize, depth: u32) -> Vec<(String, Path)> {
    let paths = (0..depth).map(|_| 0..branching).multi_cartesian_product().map(Path);
    (0..).map(letter).zip(paths).collect()
}

/// A to Z, then AA, AB and so on.
fn letter(index: usize) -> String {
    let start = (index / LETTERS.len()).checked_sub(1).map(letter).unwrap_or_default();
    format!("{start}{}", char::from(LETTERS[index % LETTERS.len()]))
}
