//! Explanations, marking and exercises, all read off the reports of real searches.

mod cover;
mod exercise;
mod mark;
mod mistake;
mod span;
mod verify;
mod what_if;
mod why;

pub use exercise::{Exercise, Setter, Wishes};
pub use mark::{Attempt, Mark};
pub use mistake::Mistake;
pub use span::span;
pub use verify::{Family, OwnSearch, Verdict};
pub use what_if::{End, Range, Varied, WhatIf};
pub use why::{Moment, Reason, Source, Why};

use crate::report::Record;
use crate::tree::{Fields, GameTree, Path};

pub enum Lesson {
    Why(Why),
    WhatIf(WhatIf),
    Mark(Mark),
}

impl Lesson {
    pub fn tree(&self) -> &GameTree {
        match self {
            Lesson::Why(Why { report, .. }) | Lesson::Mark(Mark { report, .. }) => &report.tree,
            Lesson::WhatIf(table) => &table.tree,
        }
    }

    pub fn fields(&self) -> Fields {
        match self {
            Lesson::Why(why) => why.fields(),
            Lesson::WhatIf(table) => table.fields(),
            Lesson::Mark(mark) => mark.fields(),
        }
    }
}

/// The last node on the way down `path` that `record` lists.
pub fn nearest(record: &Record, path: &Path) -> usize {
    let nodes = path.0.iter().scan(0, |node, &index| {
        *node = record.child(*node, index)?;
        Some(*node)
    });
    nodes.last().unwrap_or(0)
}
