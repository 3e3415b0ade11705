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
mod shared_search;
mod slip;
mod span;
mod term;
#[cfg(test)]
mod testing;
pub mod typed;
mod what_if;
mod why;

pub use best_case::best_case;
pub use condition::{Condition, CutoffTest};
pub use entry::{Checked, Entry, NodeField};
pub use exercise::{Course, Exercise, Fairness, Plan, Setter, Wishes, check_variety};
pub use fewest::fewest;
pub use judge::{
    Failure, FailureKind, Family, Finding, OwnSearch, Program, ProgramFacts, Reply, Specimen,
    Trial, Verdict,
};
pub use mark::{Attempt, Mark};
pub use mistake::Mistake;
pub use slip::Slip;
pub use span::span;
pub use term::{Share, Term};
pub use what_if::{Endpoint, LeafRange, Varied, WhatIf};
pub use why::{Reason, Why};

use crate::base::{Fault, Fields};
use crate::report::Record;
use crate::tree::Path;

/// The answer to a question about a search.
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
    let mut node = 0;
    for &index in &path.0 {
        let Some(child) = record.child(node, index) else { break };
        node = child;
    }
    node
}

fn beyond_depth_limit(path: &Path) -> Fault {
    Fault::new(format!("{path} lies beyond the depth limit"))
        .hint("name only nodes that the search could reach")
}
