//! Explanations, marking and exercises, all read off the reports of real searches.

mod best_case;
mod condition;
mod cover;
mod entry;
mod exercise;
mod fewest;
mod judge;
mod mark;
mod mistake;
mod span;
mod term;
pub mod typed;
mod what_if;
mod why;

pub use best_case::best_case;
pub use condition::Condition;
pub use entry::{Checked, Entry, Field};
pub use exercise::{Course, Exercise, Fairness, Plan, Setter, Wishes, check_variety};
pub use fewest::fewest;
pub use judge::{Failure, Family, Finding, OwnSearch, Program, Reply, Specimen, Trial, Verdict};
pub use mark::{Attempt, Mark};
pub use mistake::Mistake;
pub use span::span;
pub use term::Term;
pub use what_if::{End, Range, Varied, WhatIf};
pub use why::{Moment, Reason, Source, Why};

use crate::base::Fields;
use crate::report::Record;
use crate::tree::Path;

pub enum Lesson {
    Why(Why),
    /// `why`, where the answer may depend on unknowns.
    Condition(Condition),
    WhatIf(WhatIf),
    Mark(Mark),
}

impl Lesson {
    pub fn fields(&self) -> Fields {
        match self {
            Lesson::Why(why) => why.fields(),
            Lesson::Condition(condition) => condition.fields(),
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
